#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "game/game.hpp"
#include "replay/probe.hpp"

namespace snake {

// A game as one variant plays it, with what it has cost. A race has one lane for each variant.
class Lane {
 public:
  // Enough to go on from a move, given the body.
  struct Checkpoint {
    GameState state;
    Cost total;
  };

  // The running total when the snake reached a length. A very long snake keeps only some.
  struct TotalAtLength {
    std::int64_t length;
    std::int64_t moves;
    std::uint64_t accesses;
  };

  explicit Lane(const Variant& variant) : variant_(&variant) {}

  void start(const Setup& setup, FoodSource& food);
  void resume(const Setup& setup, FoodSource& food, const Checkpoint& checkpoint,
              std::span<const Cell> body);
  void step(Turn turn, Detail detail);

  std::string_view name() const { return variant_->name; }
  const Game& game() const { return *game_; }
  const Probe& probe() const { return *probe_; }

  // Over the moves so far. Setting up is left out, and so is a fatal move, which is not counted.
  const Cost& total() const { return total_; }
  std::span<const TotalAtLength> totals_by_length() const { return totals_by_length_; }

 private:
  SnakeFactory factory();

  const Variant* variant_;
  std::unique_ptr<Game> game_;
  Probe* probe_ = nullptr;  // the game owns it
  Cost total_;
  std::vector<TotalAtLength> totals_by_length_;
};

}  // namespace snake
