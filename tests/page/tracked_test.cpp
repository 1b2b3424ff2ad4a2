// Cell, Tile and Tracked, used as students use them.
#include "core/tracked.hpp"

#include <gtest/gtest.h>

#include <memory>
#include <sstream>
#include <vector>

#include "core/cell.hpp"

// A student's own, outside the namespace. Ours must not hide it.
std::ostream& operator<<(std::ostream& out, const std::vector<int>& numbers) {
  return out << numbers.size() << " numbers";
}

namespace snake {
namespace {

struct Node {
  Counted<Cell> cell;
  Counted<Node*> next;
};

TEST(Printing, CellsAndTilesCanBeStreamed) {
  std::ostringstream out;
  out << Cell{4, 1} << ' ' << Tile::food << ' ' << Counted<Cell>({0, 7}) << ' '
      << Counted<Tile>(Tile::wall) << ' ' << std::vector{1, 2};
  EXPECT_EQ(out.str(), "4,1 food 0,7 wall 2 numbers");
}

namespace student {

std::ostream& operator<<(std::ostream& out, const Cell& cell) {
  return out << '(' << cell.x << ')';
}

TEST(Printing, AnOperatorOfTheStudentsOwnIsPreferred) {
  std::ostringstream out;
  out << Cell{4, 1} << Counted<Cell>({5, 1});
  EXPECT_EQ(out.str(), "(4)(5)");
}

}  // namespace student

TEST(Tracked, ANewNodeIsAsUnsetAsAPlainOne) {
  EXPECT_TRUE(std::is_trivially_default_constructible_v<Node>);
  EXPECT_EQ(std::make_unique<Node>()->next, nullptr);  // `new Node()` sets plain members too
}

TEST(Tracked, PlainReferencesAndPointersReachTheStoredValue) {
  Node last{Cell{1, 1}, nullptr};
  Node first{Cell{2, 1}, nullptr};
  Node** plain = &first.next;
  *plain = &last;
  Counted<Node*>* tracked = &first.next;
  Cell& cell = (*tracked)->cell;
  cell.x = 9;
  EXPECT_EQ(last.cell, (Cell{9, 1}));
}

TEST(Tracked, ArithmeticOnAnIndexIsOneReadAndOneWrite) {
  const auto index = std::make_unique<Counted<std::size_t>>(5U);
  Cost cost;
  std::size_t before = 0;
  {
    const Meter meter(cost);
    before = (*index)++;
    *index += 4U;
    --*index;
  }
  EXPECT_EQ(before, 5U);
  EXPECT_EQ(*index, 9U);
  EXPECT_EQ(cost, (Cost{.reads = 3, .writes = 3}));
}

}  // namespace
}  // namespace snake
