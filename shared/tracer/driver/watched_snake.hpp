// Stands between the referee and the variant, and tells the debugger when a call begins and ends.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "game/game.hpp"
#include "tracer/protocol.hpp"

// The debugger has a breakpoint here.
extern "C" void snake_trace_event();

// With -finstrument-functions, GCC calls this where a function's own code begins.
// python/lines.py looks for that call.
extern "C" void __cyg_profile_func_enter(void* function, void* caller);

namespace snake::tracer {

struct Watch {
  Progress& progress;
  std::string_view mode;
  std::int64_t chosen_call;  // traced in any case; 0 for none

  bool traces_this_move = false;
  bool is_comparing = false;  // at() and tail() now come from the referee, and not from the game
  CallName last_choice{};     // the latest choose_food()
  std::optional<std::vector<Cell>> reported{};  // by segments() after this move
};

class WatchedSnake final : public Snake {
 public:
  WatchedSnake(Watch& watch, const SnakeFactory& make, const Arena& arena,
               std::span<const Cell> body);
  ~WatchedSnake() override;

  Tile at(Cell cell) const override;
  Cell tail() const override;
  void move_to(Cell target) override;
  void grow_to(Cell target) override;
  void put_food(Cell cell) override;
  std::vector<Cell> segments() const override;
  void choose_food(std::span<Cell> out, Rng& rng) const override;
  std::string check() const override;

  // Calls segments() as a part of the move, so that it is traced.
  void show_segments() const;

 private:
  Watch& watch_;
  std::unique_ptr<Snake> variant_;
};

}  // namespace snake::tracer
