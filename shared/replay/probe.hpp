#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string_view>
#include <unordered_map>

#include "core/variant.hpp"

namespace snake {

// The functions of Snake that a move may call, in the order in which it calls them.
enum class Operation : std::uint8_t { at, tail, move_to, grow_to, choose_food, put_food };

inline constexpr std::array<std::string_view, 6> kOperationNames{
    "at", "tail", "move_to", "grow_to", "choose_food", "put_food"};

// The three jobs of a move. Each has two operations, which stand together above.
inline constexpr std::size_t kParts = 3;  // the collision check, the move itself, and food

// How often each part of one move read and wrote an address, or several added up.
struct Touch {
  std::array<std::uint64_t, kParts> reads{};
  std::array<std::uint64_t, kParts> writes{};

  std::uint64_t all_reads() const { return reads[0] + reads[1] + reads[2]; }
  std::uint64_t all_writes() const { return writes[0] + writes[1] + writes[2]; }

  Touch& operator+=(const Touch& other);
  Touch& operator-=(const Touch& other);
  bool operator==(const Touch&) const = default;
};

struct MoveReport {
  struct Call {
    bool made = false;
    Cost cost{};
  };

  std::array<Call, kOperationNames.size()> calls{};
  std::uint64_t food_tries = 0;

  const Call& operator[](Operation operation) const {
    return calls[static_cast<std::size_t>(operation)];
  }
  Cost cost() const;
};

// How much is noted of a move. Each is several times slower than the one before it.
enum class Detail : std::uint8_t {
  totals,     // only what many moves cost together, for a game that nobody watches
  counts,     // what each call cost
  addresses,  // and where, for a move that will be shown
};

// Stands between Game and a variant, and meters the calls that a move makes. Calls at other times,
// for drawing or by the autopilot, pass through uncounted.
class Probe final : public Snake, private AccessListener {
 public:
  Probe(const Variant& variant, const Arena& arena, std::span<const Cell> body);

  // The runner of a game with a Probe. For Detail::totals it meters the variant's own runner.
  static void run(Snake& probe, stepping::Run& run);

  void begin_move(Detail detail);
  void end_move() { moving_ = false; }

  // False if the variant declares nothing Tracked. Its reads, writes and hops are then unknown.
  bool is_tracked() const { return tracked_; }
  const MoveReport& last_move() const { return report_; }
  const Cost& earlier_moves() const { return earlier_moves_; }  // of a run, with Detail::totals
  const std::unordered_map<const void*, Touch>& touches() const { return touches_; }
  Touch touch(const void* address) const;

  Tile at(Cell cell) const override;
  Cell tail() const override;
  void move_to(Cell target) override;
  void grow_to(Cell target) override;
  void put_food(Cell cell) override;
  void choose_food(std::span<Cell> out, Rng& rng) const override;
  std::vector<Cell> segments() const override { return snake_->segments(); }
  std::string check() const override { return snake_->check(); }
  Diagram diagram() const override { return snake_->diagram(); }

 private:
  template <typename Call>
  auto metered(Operation operation, Call call) const;
  void on_access(const void* address, Access access) override;

  std::unique_ptr<Snake> snake_;
  stepping::Runner runner_;
  Detail detail_ = Detail::counts;
  bool tracked_ = false;
  bool moving_ = false;
  AccessListener* listener_ = nullptr;
  mutable std::size_t part_ = 0;  // of the call that is running
  mutable MoveReport report_;
  Cost earlier_moves_;
  std::unordered_map<const void*, Touch> touches_;
};

}  // namespace snake
