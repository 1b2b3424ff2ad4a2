// memory/: heap bytes and allocations. The time is that of building the structure and freeing it.
#include <array>
#include <memory>

#include "core/heap.hpp"
#include "core/variant.hpp"
#include "suite/points.hpp"
#include "suite/track.hpp"

namespace snake::bench {
namespace {

constexpr std::size_t kLength = 1024;
constexpr int kSide = 64;

// What the structure holds on the heap, without the arena.
double heap_bytes(const Variant& variant, int side, std::size_t length) {
  const Arena arena(side, side);
  const std::vector<Cell> body = Track(side).body(length);
  const HeapLedger ledger;
  const std::unique_ptr<Snake> snake = variant.make(arena, body);
  return static_cast<double>(ledger.live_bytes());
}

double allocations_a_move(const Variant& variant) {
  constexpr std::array<char, 4 * kLength> kMoves{};
  TrackGame game(variant.make, kLength);
  const std::uint64_t before = allocations_so_far();
  game.repeat(kMoves);
  return static_cast<double>(allocations_so_far() - before) / kMoves.size();
}

// A meal is growing by one segment and choosing the next food.
double allocations_a_meal(const Variant& variant) {
  const Track track(kSide);
  const Arena arena(kSide, kSide);
  const std::unique_ptr<Snake> snake = variant.make(arena, track.body(kLength));
  std::array<Cell, 1> food{};
  Rng rng;
  const std::uint64_t before = allocations_so_far();
  for (std::size_t i = kLength; i < 2 * kLength; ++i) {
    snake->grow_to(track.cells()[i]);
    snake->choose_food(food, rng);
  }
  return static_cast<double>(allocations_so_far() - before) / kLength;
}

// Differences between two sizes leave out what does not grow.
Counters count_memory(const Variant& variant) {
  const double base = heap_bytes(variant, kSide, kLength);
  return {{"bytes_a_segment", (heap_bytes(variant, kSide, 2 * kLength) - base) / kLength},
          {"bytes_a_cell", (heap_bytes(variant, 2 * kSide, kLength) - base) / (3 * kSide * kSide)},
          {"bytes", base},
          {"allocations_a_move", allocations_a_move(variant)},
          {"allocations_a_meal", allocations_a_meal(variant)}};
}

Loop prepare_building(const Variant& variant) {
  return [&variant, arena = Arena(kSide, kSide),
          body = Track(kSide).body(kLength)](benchmark::State& state) {
    while (state.KeepRunning()) {
      variant.make(arena, body);
    }
  };
}

}  // namespace

void add_memory_points(const Scope& scope, std::vector<Point>& points) {
  const std::string board = board_name(kSide);
  for (const std::string& name : scope.structures()) {
    const Variant& variant = find_variant(name, Build::plain);
    points.push_back({"memory", name, board, kLength,
                      [&variant] { return prepare_building(variant); },
                      [&variant] { return count_memory(variant); }});
  }
}

}  // namespace snake::bench
