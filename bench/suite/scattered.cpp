// scattered/: the step of the real lists, with their nodes in no order in memory.
//
// In step/ a list is built at once on a fresh heap, so its nodes lie side by side. That is its best
// case. Here the heap is first left as a long-running program may leave it.
#include <cstdint>
#include <memory>
#include <utility>

#include "core/heap.hpp"
#include "suite/points.hpp"
#include "suite/track.hpp"

namespace snake::bench {
namespace {

using Block = std::unique_ptr<char[]>;

constexpr std::uintptr_t kCacheLine = 64;

// A list's last allocation is a node.
std::size_t node_size(const Variant& list) {
  const Arena arena(1, 1);
  const std::vector<Cell> body{{0, 0}};
  HeapLedger ledger;
  const std::unique_ptr<Snake> snake = list.make(arena, body);
  const HeapLedger::Pause pause(ledger);
  return ledger.blocks().back().size;
}

class ScatteredGame {
 public:
  ScatteredGame(const Variant& list, std::size_t length, std::optional<Board> board)
      : play_(
            [&](const Arena& arena, std::span<const Cell> body) {
              leave_holes(length, node_size(list));
              return list.make(arena, body);
            },
            list.runner, length, board) {}

  void repeat(std::int64_t steps) { play_.repeat(steps); }

  // The allocator decides where the nodes go, so the result is measured: the share of the links
  // that lead no further than a cache line.
  double side_by_side() const {
    const std::vector<Diagram::Box> boxes = play_.game().snake().diagram().boxes;
    double near = 0;
    for (std::size_t i = 1; i < boxes.size(); ++i) {
      const auto a = reinterpret_cast<std::uintptr_t>(boxes[i - 1].node);
      const auto b = reinterpret_cast<std::uintptr_t>(boxes[i].node);
      near += (a < b ? b - a : a - b) <= kCacheLine ? 1 : 0;
    }
    return near / static_cast<double>(boxes.size() - 1);
  }

 private:
  // Frees every second block in a random order. The others stay, so the holes cannot be joined.
  void leave_holes(std::size_t count, std::size_t size) {
    blocks_.resize(2 * count);
    for (Block& block : blocks_) {
      block = std::make_unique<char[]>(size);
    }
    Rng rng;
    for (std::size_t i = 0; i < count; ++i) {
      std::swap(blocks_[2 * i], blocks_[2 * (i + rng.below(count - i))]);
      blocks_[2 * i].reset();
    }
  }

  std::vector<Block> blocks_;
  TrackGame play_;
};

}  // namespace

void add_scattered_points(const Scope& scope, std::vector<Point>& points) {
  for (const char* name : {"singly", "doubly"}) {
    for (const std::size_t length : scope.lengths(262'144)) {
      const auto prepare = [=, board = scope.board]() -> Loop {
        auto game =
            std::make_shared<ScatteredGame>(find_variant(name, Build::plain), length, board);
        return [share = game->side_by_side(), loop = repeating(game)](benchmark::State& state) {
          loop(state);
          state.counters["side_by_side"] = share;
        };
      };
      points.push_back({"scattered", name, "", length, prepare});
    }
  }
}

}  // namespace snake::bench
