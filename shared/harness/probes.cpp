// Small experiments that each answer one question about a variant from its behaviour alone.
#include <algorithm>
#include <array>
#include <cmath>
#include <exception>
#include <map>
#include <string>
#include <typeinfo>

#include "core/heap.hpp"
#include "harness/tasks.hpp"
#include "harness/walk.hpp"
#include "harness/watch.hpp"

namespace snake::grader {
namespace {

constexpr int kProbeSide = 256;
constexpr int kGridSide = 512;

// The heap of a snake of one cell, block after block in the order of their allocation.
std::string memory_of_snake_on(Cell cell) {
  Walk walk(kGridSide, kGridSide, {cell}, 1);
  HeapLedger ledger;
  walk.start();
  const HeapLedger::Pause pause(ledger);
  std::string bytes;
  for (const HeapLedger::Block& block : ledger.blocks()) {
    bytes.append(static_cast<const char*>(block.address), block.size);
    bytes.resize((bytes.size() + 7) / 8 * 8);
  }
  return bytes;
}

// In a grid each cell has a word of memory that only a snake on that cell changes, and these words
// lie in the order of the cells. A hash table's slots do not, because it has fewer than the board.
bool has_places_in_order(const std::vector<Cell>& cells) {
  std::vector<std::string> memories;
  std::size_t size = SIZE_MAX;
  for (const Cell cell : cells) {
    size = std::min(size, memories.emplace_back(memory_of_snake_on(cell)).size());
  }
  std::size_t found = 0;
  for (std::size_t at = 0; at < size && found < cells.size(); at += 8) {
    const auto is_usual = [&](const std::string& memory) {
      return memory.compare(at, 8, memories[(found + 1) % cells.size()], at, 8) == 0;
    };
    if (!is_usual(memories[found]) &&
        std::ranges::count_if(memories, is_usual) + 1 == std::ssize(memories)) {
      ++found;
    }
  }
  return found == cells.size();
}

// Calls one function, and returns its answer as cells.
std::vector<Cell> answer_of(Snake& snake, Call function) {
  if (function == Call::at || function == Call::tail) {
    return {function == Call::at ? Cell{static_cast<int>(snake.at({1, 0})), 0} : snake.tail()};
  }
  if (function == Call::segments) {
    return snake.segments();
  }
  (snake.*(function == Call::move_to   ? &Snake::move_to
           : function == Call::grow_to ? &Snake::grow_to
                                       : &Snake::put_food))({2, 0});
  return {};
}

// A function that is still to be written throws at once, or has nothing to do with its object: with
// any rubbish in the members it changes none, and gives the same answer. Any other function most
// likely crashes here, which is an answer too.
bool ignores_its_object(Snake& snake, std::size_t size) {
  constexpr std::int64_t kWorkToThrow = 4;
  constexpr std::int64_t kWorkOfNothing = 20;
  static std::int64_t before = 0;
  std::set_terminate([] {  // a browser cannot catch an exception
    finish(work_so_far() - before <= kWorkToThrow ? Outcome::not_met : Outcome::passed);
  });
  char* const members = reinterpret_cast<char*>(&snake) + sizeof(Snake);
  std::string rubbish(size - sizeof(Snake), '\0');
  std::vector<std::vector<Cell>> answers;
  for (Rng rng(1); answers.size() < 2;) {
    std::ranges::generate(rubbish, [&] { return static_cast<char>(1 + rng.below(127)); });
    rubbish.copy(members, rubbish.size());
    before = work_so_far();
    answers.push_back(answer_of(snake, request().function));
    if (work_so_far() - before > kWorkOfNothing ||
        rubbish != std::string_view(members, rubbish.size())) {
      return false;
    }
  }
  return answers[0] == answers[1];
}

HeapLedger* object_ledger = nullptr;

// The constructor may be the very thing that crashes. So this looks as soon as the object, which is
// the first block, has become one of the student's class. It has a type once its first word is set,
// which UBSan first sets to null.
void look_at_object(const void* /*instruction*/) {
  const HeapLedger::Pause pause(*object_ledger);
  const std::vector<HeapLedger::Block> blocks = object_ledger->blocks();
  if (blocks.empty()) {
    return;
  }
  const void* const first_word = *static_cast<const void* const*>(blocks[0].address);
  static const void* const unset = first_word;
  Snake& snake = *static_cast<Snake*>(const_cast<void*>(blocks[0].address));
  if (first_word != unset && first_word != nullptr && typeid(snake) != typeid(Snake)) {
    listen_to_blocks(nullptr);
    finish(ignores_its_object(snake, blocks[0].size) ? Outcome::not_met : Outcome::passed);
  }
}

}  // namespace

// An array that grows by a large constant step copies O(n) bytes per segment, but too few to show
// in a count of work. A step that comes three times shows as three evenly spaced sizes. A larger
// one shows as far more bytes allocated per segment, at some length, than a segment needs.
bool copies_linear_bytes() {
  constexpr int kLongest = 1 << 17;
  constexpr int kLongestList = 1 << 13;
  constexpr double kMostCopies = 24;  // growth by a factor of 1.05 needs 22
  Walk walk(384, 1);
  const HeapLedger ledger;
  walk.start();
  const auto first_bytes = static_cast<double>(ledger.live_bytes());
  std::array<std::size_t, 3> sizes{};
  double allocated = 0;
  double most_allocated = 0;
  double least_needed = HUGE_VAL;
  for (int grown = 1; grown <= kLongest && ledger.live_blocks() < kLongestList; ++grown) {
    const std::size_t live = ledger.live_bytes();
    const std::size_t before = ledger.bytes_so_far();
    walk.grow();
    if (const std::size_t size = ledger.bytes_so_far() - before; ledger.live_bytes() != live) {
      allocated += static_cast<double>(size);
      sizes = {sizes[1], sizes[2], size};
      if (grown > 1024 && sizes[0] > 0 && sizes[2] > sizes[1] + 1 && sizes[1] > sizes[0] &&
          sizes[2] - sizes[1] == sizes[1] - sizes[0] && ledger.live_bytes() < live + size) {
        return true;
      }
    }
    if (grown >= 64) {
      const double held = static_cast<double>(ledger.live_bytes()) - first_bytes;
      most_allocated = std::max(most_allocated, allocated / grown);
      least_needed =
          grown >= 4096 && held > 0 ? std::min(least_needed, (held + 1024) / grown) : least_needed;
    }
    if (most_allocated > kMostCopies * least_needed) {
      return true;
    }
  }
  return false;
}

// The cells are at least 64 apart, so that no two share a word even in a grid of bits. Each has
// less than twice the number of the one before, so a remainder must fall somewhere among them.
bool marks_a_grid() {
  Walk(2, 1).start();  // a library may keep what it allocates on first use
  std::vector<Cell> cells;
  for (int number = 100; number < kGridSide * kGridSide; number = number * 7 / 4) {
    cells.push_back({number % kGridSide, number / kGridSide});
  }
  const bool by_rows = has_places_in_order(cells);
  for (Cell& cell : cells) {
    std::swap(cell.x, cell.y);
  }
  return by_rows || has_places_in_order(cells);
}

void look_for_empty_function() {
  Walk walk(4, 1);
  HeapLedger ledger;
  object_ledger = &ledger;
  listen_to_blocks(look_at_object);
  walk.start();
  look_at_object(nullptr);
}

// The body is in the blocks that growth allocates. If there are none, it is in the constructor's.
void describe_holders() {
  constexpr std::size_t kPerSize = 3;  // two containers may have nodes of one size
  Walk walk(kProbeSide, 1);
  HeapLedger ledger;
  walk.start();
  const std::uint64_t built = ledger.blocks_so_far();
  while (walk.length() <= 2048) {
    walk.grow();
  }
  const HeapLedger::Pause pause(ledger);
  const std::vector<HeapLedger::Block> blocks = ledger.blocks();
  const bool has_grown = ledger.live_blocks_since(built) > 0;
  std::map<std::size_t, std::size_t> described;
  for (auto block = blocks.rbegin(); block != blocks.rend(); ++block) {
    if ((!has_grown || block->number >= built) && ++described[block->size] <= kPerSize) {
      sanitizer().describe_block(block->address);
    }
  }
}

}  // namespace snake::grader
