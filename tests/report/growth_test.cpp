// Each variant's costs grow as its file says. These are exact counts, so no machine can upset them.
#include <gtest/gtest.h>

#include <array>
#include <ostream>

#include "core/heap.hpp"
#include "core/variant.hpp"
#include "game/game.hpp"

namespace snake {
namespace {

// The reads and writes that each further segment adds to an operation. 0 is O(1).
struct Design {
  const char* name;
  std::uint64_t move;
  std::uint64_t grow;
  std::uint64_t collision;
  std::uint64_t tail;
  std::size_t bytes_a_segment;
  std::size_t bytes_a_cell;
};

std::ostream& operator<<(std::ostream& out, const Design& design) { return out << design.name; }

constexpr std::array<Design, 4> kDesigns{{
    {"array", 2, 2, 1, 0, 0, 9},
    {"singly", 3, 4, 2, 1, sizeof(Cell) + sizeof(void*), 1},
    {"doubly", 0, 0, 2, 0, sizeof(Cell) + 2 * sizeof(void*), 1},
    {"ring", 0, 0, 0, 0, 0, 9},
}};

// A straight snake in the top row, with its head at length - 1 and the food out of its way.
Setup straight(int length, int width = 4096) {
  Setup setup = make_setup({rule_sets().front().rules, width, 2, {length - 1, 0}, length});
  setup.food = {{0, 1}};
  return setup;
}

class Growth : public testing::TestWithParam<Design> {
 protected:
  static const Variant& variant() { return find_variant(GetParam().name, Build::counted); }

  // The operation gets the snake and the empty cell ahead of it.
  template <typename Operation>
  static Cost cost_of(Operation operation, int length, int width = 4096) {
    const snake::Setup setup = straight(length, width);
    const std::unique_ptr<Snake> snake = variant().make(setup.arena, setup.body);
    Cost cost;
    {
      const Meter meter(cost);
      operation(*snake, Cell{length, 0});
    }
    return cost;
  }

  template <typename Operation>
  static void expect_growth(Operation operation, std::uint64_t a_segment) {
    const std::uint64_t base = cost_of(operation, 2).accesses();
    EXPECT_GT(base, 0U);
    for (const unsigned added : {1U, 254U, 1022U, 4000U}) {
      EXPECT_EQ(cost_of(operation, static_cast<int>(2 + added)).accesses(),
                base + added * a_segment)
          << "at length " << 2 + added;
    }
  }

  static std::size_t heap_bytes(int length, int width) {
    const snake::Setup setup = straight(length, width);
    const HeapLedger ledger;
    const std::unique_ptr<Snake> snake = variant().make(setup.arena, setup.body);
    return ledger.live_bytes();
  }
};

TEST_P(Growth, Move) {
  expect_growth([](Snake& snake, Cell next) { snake.move_to(next); }, GetParam().move);
}

TEST_P(Growth, Grow) {
  expect_growth([](Snake& snake, Cell next) { snake.grow_to(next); }, GetParam().grow);
}

TEST_P(Growth, CollisionCheck) {
  expect_growth([](Snake& snake, Cell next) { snake.at(next); }, GetParam().collision);
}

TEST_P(Growth, Tail) {
  expect_growth([](Snake& snake, Cell /*next*/) { snake.tail(); }, GetParam().tail);
}

TEST_P(Growth, AStepIsOneCheckAndOneMoveAndAllocatesNothing) {
  for (const int length : {4, 256, 4000}) {
    PlannedFood food;
    Game game(straight(length), variant().make, food);
    Cost step;
    {
      const Meter meter(step);
      game.step();
    }
    Cost parts = cost_of([](Snake& snake, Cell next) { snake.at(next); }, length);
    parts += cost_of([](Snake& snake, Cell next) { snake.move_to(next); }, length);
    EXPECT_EQ(step, parts);
    EXPECT_EQ(step.allocations, 0U);
  }
}

TEST_P(Growth, OnlyAShuffleReadsTheWholeBoardForFood) {
  const auto choose = [](Snake& snake, Cell /*next*/) {
    std::array<Cell, 1> food{};
    Rng rng;
    snake.choose_food(food, rng);
  };
  const bool shuffles = GetParam().name == std::string_view("ring");
  EXPECT_EQ(cost_of(choose, 2, 4000).reads - cost_of(choose, 2, 1000).reads, shuffles ? 6000U : 0U);
}

TEST_P(Growth, Memory) {
  const std::size_t base = heap_bytes(100, 1000);
  EXPECT_EQ(heap_bytes(600, 1000), base + 500 * GetParam().bytes_a_segment);
  EXPECT_EQ(heap_bytes(100, 2000), base + 2000 * GetParam().bytes_a_cell);
}

INSTANTIATE_TEST_SUITE_P(Variants, Growth, testing::ValuesIn(kDesigns),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace snake
