// Tells structures apart that take the same memory, by what that memory holds. A list, a table of
// chains and a tree all have one block per segment, but their links differ.
#include <algorithm>
#include <array>
#include <cstring>
#include <iterator>
#include <map>
#include <set>

#include "core/heap.hpp"
#include "harness/tasks.hpp"
#include "harness/walk.hpp"
#include "harness/watch.hpp"

namespace snake::grader {
namespace {

using Words = std::vector<std::uintptr_t>;

constexpr std::size_t kWordsInLargestNode = 16;

// A copy of the heap of a new snake: the words of each block, by its address.
class Snapshot {
 public:
  explicit Snapshot(Walk& walk) {
    HeapLedger ledger;
    walk.start();
    const HeapLedger::Pause pause(ledger);
    for (const HeapLedger::Block& block : ledger.blocks()) {
      if (Words words(block.size / sizeof(std::uintptr_t)); !words.empty()) {
        std::memcpy(words.data(), block.address, words.size() * sizeof(std::uintptr_t));
        blocks_[reinterpret_cast<std::uintptr_t>(block.address)] = std::move(words);
      }
    }
  }

  // The most nodes that one block links to. Those that no block links to hang from static memory,
  // which counts as one more block.
  std::size_t buckets() const {
    std::set<const Words*> linked{nullptr};
    std::size_t most = 0;
    for (const auto& [address, words] : blocks_) {
      std::set<const Words*> targets{nullptr};
      for (const std::uintptr_t word : words) {
        targets.insert(node_at(word));
      }
      most = std::max(most, targets.size() - 1);
      linked.merge(targets);
    }
    const auto loose = std::ranges::count_if(blocks_, [&](const auto& block) {
      return is_node(block.second) && !linked.contains(&block.second);
    });
    return std::max(most, static_cast<std::size_t>(loose));
  }

  // The nodes with two children in one tree. Any two fields may be the links to them.
  std::size_t forks() const {
    std::size_t most = 0;
    for (std::size_t right = 1; right < kWordsInLargestNode; ++right) {
      for (std::size_t left = 0; left < right; ++left) {
        most = std::max(most, forks_through(left, right));
      }
    }
    return most;
  }

  // How many different values it holds, in pieces of eight bytes whatever the size of a word.
  std::size_t values() const {
    constexpr std::size_t kStep = 8 / sizeof(std::uintptr_t);
    std::set<std::pair<std::uintptr_t, std::uintptr_t>> different;
    for (const auto& [address, words] : blocks_) {
      for (std::size_t i = 0; i + kStep <= words.size(); i += kStep) {
        different.emplace(words[i], words[i + kStep - 1]);
      }
    }
    return different.size();
  }

 private:
  static bool is_node(const Words& block) { return block.size() <= kWordsInLargestNode; }

  // A link may lead into the middle of a node, as a shared_ptr does.
  const Words* node_at(std::uintptr_t address) const {
    const auto after = blocks_.upper_bound(address);
    if (after == blocks_.begin()) {
      return nullptr;
    }
    const auto& [start, words] = *std::prev(after);
    const bool is_inside = address - start < words.size() * sizeof(std::uintptr_t);
    return is_inside && is_node(words) ? &words : nullptr;
  }

  // A child has one parent, and these two links do not lead back to it. So a doubly linked list has
  // no fork, and nor have nodes that are in two lists.
  std::size_t forks_through(std::size_t left, std::size_t right) const {
    std::map<const Words*, int> parents;
    std::map<const Words*, std::array<const Words*, 2>> children;
    for (const auto& [address, words] : blocks_) {
      if (is_node(words) && right < words.size()) {
        for (const Words* child :
             children[&words] = {node_at(words[left]), node_at(words[right])}) {
          ++parents[child];
        }
      }
    }
    std::size_t most = 0;
    for (const auto& entry : children) {
      const Words* const root = entry.first;
      std::size_t forks = 0;
      for (std::vector<const Words*> waiting{root}; !waiting.empty();) {
        const Words* const node = waiting.back();
        waiting.pop_back();
        const std::size_t before = waiting.size();
        std::ranges::copy_if(
            children.at(node), std::back_inserter(waiting), [&](const Words* child) {
              return child != root && children.contains(child) && parents[child] == 1 &&
                     std::ranges::count(children.at(child), node) == 0;
            });
        forks += (waiting.size() - before) / 2;
      }
      most = std::max(most, forks);
    }
    return most;
  }

  std::map<std::uintptr_t, Words> blocks_;
};

void note_ratio(Measure measure, std::size_t count, std::size_t per, bool is_checked) {
  report(
      {.figures = {{measure, static_cast<double>(count) / static_cast<double>(per), is_checked}}});
}

// The snake winds over nine rows, so even a tree that is never balanced forks.
// Links that are broken can look like another structure. So the figures count as checked only once
// at() has found every segment.
void measure_links() {
  Walk walk(12, 100);
  const Snapshot heap(walk);
  const std::size_t buckets = heap.buckets();
  const std::size_t forks = heap.forks();
  const auto note_both = [&](bool is_checked) {
    note_ratio(Measure::buckets, buckets, 1, is_checked);
    note_ratio(Measure::forks, forks, 1, is_checked);
  };
  note_both(false);
  bool is_right = true;
  for (std::size_t i = 0; i < walk.length() && is_right; ++i) {
    is_right = walk.at(walk.segment(i)) == Tile::body;
  }
  note_both(is_right);
}

// Food is ordered for every empty cell at once, so code that ever draws again must do so here.
void measure_empty_cells() {
  Walk walk(32, 1);
  const std::size_t values = Snapshot(walk).values();
  note_ratio(Measure::values_per_cell, values, walk.free_cells(), false);

  const Arena& arena = walk.snake().arena();
  std::vector<Cell> food(walk.free_cells(), Cell{-1, -1});
  Rng rng(1);
  {
    const Calling calling(Call::choose_food, arena, food.size());
    walk.snake().choose_food(food, rng);
  }
  note_ratio(Measure::draws_per_food, static_cast<std::size_t>(rng.draws()), food.size(), true);
  const auto is_on_board = [&](Cell cell) { return arena.contains(cell); };
  note_ratio(Measure::values_per_cell, values, food.size(), std::ranges::all_of(food, is_on_board));
}

}  // namespace

Outcome measure_layout() {
  Walk(2, 1).start();  // a library may keep what it allocates on first use
  (request().function == Call::choose_food ? measure_empty_cells : measure_links)();
  return Outcome::passed;
}

}  // namespace snake::grader
