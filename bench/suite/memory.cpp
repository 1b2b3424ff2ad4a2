// memory/: heap bytes and allocations. start/: the bytes of a short snake on a huge board.
// In both, the time is that of building the structure and freeing it.
#include <algorithm>
#include <array>
#include <cmath>
#include <memory>

#include "core/heap.hpp"
#include "suite/catalogue.hpp"
#include "suite/points.hpp"
#include "suite/track.hpp"

#ifdef __APPLE__
#include <malloc/malloc.h>
#else
#include <malloc.h>
#endif

namespace snake::bench {
namespace {

constexpr std::size_t kLength = 1024;
constexpr Board kBoard{64, 64};
constexpr Board kLargerBoard{128, 128};
constexpr std::size_t kShortLength = 3;
constexpr Board kHugeBoard{1000, 1000};

// The allocator rounds a size up, and glibc also keeps the size in a word before the block.
std::size_t bytes_taken_by(const void* block) {
#ifdef __APPLE__
  return malloc_size(block);
#else
  return malloc_usable_size(const_cast<void*>(block)) + sizeof(std::size_t);
#endif
}

struct Bytes {
  double asked = 0;
  double taken = 0;
};

// What the structure holds on the heap, without the arena.
Bytes heap_bytes(const Variant& variant, Board board, std::size_t length) {
  const Arena arena(board.width, board.height);
  const std::vector<Cell> body = Track(board).body(length);
  HeapLedger ledger;
  const std::unique_ptr<Snake> snake = variant.make(arena, body);
  const HeapLedger::Pause pause(ledger);
  Bytes bytes;
  for (const HeapLedger::Block& block : ledger.blocks()) {
    bytes.asked += static_cast<double>(block.size);
    bytes.taken += static_cast<double>(bytes_taken_by(block.address));
  }
  return bytes;
}

double allocations_per_move(const Variant& variant) {
  constexpr std::int64_t kMoves = 4 * kLength;
  TrackGame game(variant, kLength);
  const std::uint64_t before = allocations_so_far();
  game.repeat(kMoves);
  return static_cast<double>(allocations_so_far() - before) / kMoves;
}

// A meal is growing by one segment and choosing the next food.
double allocations_per_meal(const Variant& variant) {
  const Track track(kBoard);
  const Arena arena = track.arena();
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

// Differences between two sizes leave out what does not grow. A block may get a few spare bytes
// that depend on what was freed before, so the bytes taken per segment are rounded to a quarter.
Counters count_memory(const Variant& variant) {
  const Bytes base = heap_bytes(variant, kBoard, kLength);
  const Bytes longer = heap_bytes(variant, kBoard, 2 * kLength);
  const Bytes larger = heap_bytes(variant, kLargerBoard, kLength);
  const auto more_cells = static_cast<double>(kLargerBoard.cells() - kBoard.cells());
  const double asked = (longer.asked - base.asked) / kLength;
  return {{"bytes_per_segment", asked},
          {"bytes_taken_per_segment",
           std::max(asked, std::round(4 * (longer.taken - base.taken) / kLength) / 4)},
          {"bytes_per_cell", (larger.asked - base.asked) / more_cells},
          {"bytes", base.asked},
          {"bytes_taken", base.taken},
          {"allocations_per_move", allocations_per_move(variant)},
          {"allocations_per_meal", allocations_per_meal(variant)}};
}

Point building(const char* family, const Variant& variant, Board board, std::size_t length) {
  const auto prepare = [=, &variant]() -> Loop {
    return [&variant, arena = Arena(board.width, board.height),
            body = Track(board).body(length)](benchmark::State& state) {
      while (state.KeepRunning()) {
        variant.make(arena, body);
      }
    };
  };
  return {family, std::string(variant.name), board.name(), length, prepare};
}

}  // namespace

void add_memory_points(const Scope& scope, std::vector<Point>& points) {
  std::vector<std::string> more = kOneChoiceChanged;
  more.insert(more.end(), kOtherGrowth.begin(), kOtherGrowth.end());
  for (const std::string& name : scope.structures(more)) {
    const Variant& variant = find_variant(name, Build::plain);
    points.push_back(building("memory", variant, kBoard, kLength));
    points.back().count = [&variant] { return count_memory(variant); };
  }
  const Board board = scope.board.value_or(kHugeBoard);
  for (const std::string& name : scope.variants(more)) {
    const Variant& variant = find_variant(name, Build::plain);
    points.push_back(building("start", variant, board, kShortLength));
    points.back().count = [&variant, board]() -> Counters {
      const Bytes bytes = heap_bytes(variant, board, kShortLength);
      return {{"bytes", bytes.asked}, {"bytes_taken", bytes.taken}};
    };
  }
}

}  // namespace snake::bench
