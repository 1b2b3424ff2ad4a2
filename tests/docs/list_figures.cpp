#include "tests/docs/list_figures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "docs/demos/doubly.hpp"
#include "docs/demos/singly.hpp"
#include "page/document/numbers.hpp"

namespace snake {
namespace {

template <typename Work>
std::uint64_t accesses_in(const Work& work) {
  Cost cost;
  {
    const Meter meter(cost);
    work();
  }
  return cost.accesses();
}

// In the order of the table's rows.
std::array<std::uint64_t, 6> list_costs(int length) {
  std::vector<Tracked<int>> array(static_cast<std::size_t>(length), 0);
  array.reserve(array.size() + 1);
  doubly::Node* const sentinel = doubly::make_sentinel();
  doubly::Node* middle = sentinel;
  for (int i = 0; i < length; ++i) {
    doubly::Node* const node = doubly::insert_before(sentinel, i);
    middle = i == length / 2 ? node : middle;
  }
  singly::Node* first = singly::make_list(length);

  const std::array costs{accesses_in([&] { array.insert(array.begin() + length / 2, 0); }),
                         accesses_in([&] { middle = doubly::insert_before(middle, 0); }),
                         accesses_in([&] { array.erase(array.begin() + length / 2); }),
                         accesses_in([&] { doubly::remove(middle); }),
                         accesses_in([&] { std::reverse(array.begin(), array.end()); }),
                         accesses_in([&] { first = singly::reverse(first); })};
  doubly::delete_list(sentinel);
  singly::delete_list(first);
  return costs;
}

}  // namespace

std::string make_list_figure() {
  const std::array rows{"insert in the middle: array",
                        "insert at a known node: list",
                        "remove from the middle: array",
                        "remove a known node: list",
                        "reverse: array",
                        "reverse: singly linked list"};
  const std::array columns{list_costs(4), list_costs(64), list_costs(1024)};
  std::string text =
      "| reads + writes to | length 4 | length 64 | length 1,024 |\n|---|--:|--:|--:|\n";
  for (std::size_t row = 0; row < rows.size(); ++row) {
    text += fmt::format("| {} | {} | {} | {} |\n", rows[row], document::show(columns[0][row]),
                        document::show(columns[1][row]), document::show(columns[2][row]));
  }
  return text;
}

}  // namespace snake
