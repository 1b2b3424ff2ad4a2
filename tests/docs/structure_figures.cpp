#include "tests/docs/structure_figures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <numeric>
#include <stdexcept>
#include <vector>

#include "core/variant.hpp"
#include "docs/demos/chains.hpp"
#include "docs/demos/removing.hpp"
#include "docs/demos/tree.hpp"
#include "page/document/numbers.hpp"
#include "replay/combination.hpp"

namespace snake {
namespace {

using Count = std::uint64_t;

struct Row {
  std::string label;
  std::function<Count(int)> count;
};

struct Column {
  std::string heading;
  int value;
};

std::string table(const std::string& corner, const std::vector<Column>& columns,
                  const std::vector<Row>& rows) {
  std::string text = fmt::format("| {} |", corner);
  std::string rule = "|---|";
  for (const Column& column : columns) {
    text += fmt::format(" {} |", column.heading);
    rule += "--:|";
  }
  text += "\n" + rule + "\n";
  for (const Row& row : rows) {
    text += fmt::format("| {} |", row.label);
    for (const Column& column : columns) {
      text += fmt::format(" {} |", document::show(row.count(column.value)));
    }
    text += "\n";
  }
  return text;
}

std::vector<Column> sizes(const std::string& word) {
  return {{word + " 4", 4}, {word + " 64", 64}, {word + " 1,024", 1024}};
}

Cost cost_of(const std::function<void()>& work) {
  Cost cost;
  {
    const Meter meter(cost);
    work();
  }
  return cost;
}

// Segment i of a snake that winds to and fro in rows of this width.
Cell winding(int i, int width) {
  return {i / width % 2 == 0 ? i % width : width - 1 - i % width, i / width};
}

Row chain_row(const std::string& shape, Cell (*segment)(int)) {
  return {shape, [segment](int is_mixed) {
            std::vector<Count> lengths(1024);
            for (int i = 0; i < 1024; ++i) {
              ++lengths[(is_mixed != 0 ? chains::mixed_hash : chains::sum_hash)(segment(i)) % 1024];
            }
            return std::ranges::max(lengths);
          }};
}

// For the cell ahead of a straight snake.
Count reads_of_a_miss(int length, int bucket_count) {
  chains::Buckets buckets(static_cast<std::size_t>(bucket_count), nullptr);
  for (int x = 0; x < length; ++x) {
    chains::insert(buckets, {x, 0});
  }
  const Cost cost = cost_of([&] { chains::contains(buckets, {length, 0}); });
  chains::clear(buckets);
  return cost.accesses();
}

enum class Order : std::uint8_t { sorted, shuffled, middle_first };

// The keys are 1 to `count`, which is one less than a power of two.
Count longest_search(Order order, int count) {
  std::vector<int> keys(static_cast<std::size_t>(count));
  std::iota(keys.begin(), keys.end(), 1);
  Rng rng(1);
  for (std::size_t i = 0; order == Order::shuffled && i < keys.size(); ++i) {
    std::swap(keys[i], keys[i + rng.below(keys.size() - i)]);
  }
  if (order == Order::middle_first) {
    std::ranges::stable_sort(keys, std::greater(), [](int key) { return key & -key; });
  }
  auto* const root = new tree::Node{keys.front(), nullptr, nullptr};
  for (const int key : std::span(keys).subspan(1)) {
    tree::insert(root, key);
  }
  Count most = 0;
  for (const int key : keys) {
    most = std::max(most, 1 + cost_of([&] { tree::contains(root, key); }).hops);
  }
  tree::delete_tree(root);
  return most;
}

Row removal_row(const std::string& label, void (*remove)(removing::Cells&, std::size_t)) {
  return {label, [remove](int size) {
            removing::Cells cells(static_cast<std::size_t>(size), Cell{0, 0});
            return cost_of([&] { remove(cells, 0); }).accesses();
          }};
}

// The mean of many foods on a board of 32x32, for a ring with a grid.
Row food_row(const std::string& method) {
  return {method, [method](int empty_cells) {
            constexpr Count kFoods = 2000;
            const Arena arena(32, 32);
            std::vector<Cell> body(arena.cell_count() - static_cast<std::size_t>(empty_cells));
            std::ranges::generate(body, [i = 0]() mutable { return winding(i++, 32); });
            const auto snake =
                find_variant(combination_name("ring", "grid", method), Build::counted)
                    .make(arena, body);
            Rng rng(1);
            Count sum = 0;
            for (Count i = 0; i < kFoods; ++i) {
              Cell food{};
              sum += cost_of([&] { snake->choose_food({&food, 1}, rng); }).accesses();
            }
            return (sum + kFoods / 2) / kFoods;
          }};
}

}  // namespace

std::string make_structure_figure(const std::string& name) {
  if (name == "hashes") {
    return table("the longest chain, for", {{"`sum_hash`", 0}, {"`mixed_hash`", 1}},
                 {chain_row("a row",
                            [](int i) {
                              return Cell{i, 0};
                            }),
                  chain_row("a coil of 32x32", [](int i) { return winding(i, 32); }),
                  chain_row("a diagonal", [](int i) {
                    return Cell{(i + 1) / 2, 512 - i / 2};
                  })});
  }
  if (name == "load") {
    return table(
        "reads of `contains`, with", sizes("length"),
        {{"4 buckets", [](int length) { return reads_of_a_miss(length, 4); }},
         {"a load factor of 1", [](int length) { return reads_of_a_miss(length, length); }}});
  }
  if (name == "heights") {
    return table("nodes in the longest search",
                 {{"7 keys", 7}, {"63 keys", 63}, {"1,023 keys", 1023}},
                 {{"best order", std::bind_front(longest_search, Order::middle_first)},
                  {"one random order", std::bind_front(longest_search, Order::shuffled)},
                  {"sorted order", std::bind_front(longest_search, Order::sorted)}});
  }
  if (name == "removing") {
    return table("reads + writes to remove slot 0", sizes("size"),
                 {removal_row("by shifting", removing::remove_by_shifting),
                  removal_row("by swapping", removing::remove_by_swapping)});
  }
  if (name == "food") {
    return table("reads + writes per food", {{"512 empty", 512}, {"32 empty", 32}, {"1 empty", 1}},
                 {food_row("retry"), food_row("shuffle"), food_row("index")});
  }
  throw std::invalid_argument("no table has the name " + name);
}

}  // namespace snake
