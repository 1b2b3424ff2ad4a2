// The ways to place food, as the board fills.
#include <fmt/format.h>

#include "report/compose/sections.hpp"

namespace snake::report {
namespace {

struct Method {
  std::string subject;
  std::string label;
  Style style;
  std::string theory;  // on a board of c cells, of which e are empty
};

std::vector<Method> methods_of(const Results& results) {
  using document::Marker;
  std::vector<Method> methods{
      {"array", "retry, array scan", style_of(results, "array"), "O(c²/e)"},
      {"singly", "retry, singly walk", style_of(results, "singly"), "O(c²/e)"},
      {"doubly", "retry, doubly walk", style_of(results, "doubly"), "O(c²/e)"},
      {food_subject(results, "retry"), "retry, grid", {"gold", Marker::wedge}, "O(c/e)"},
      {"ring", "shuffle", style_of(results, "ring"), "O(c)"},
      {"ring-x5", "shuffle, 5 at a time", style_of(results, "ring-x5"), "O(c)"},
      {food_subject(results, "index"), "index", {"purple", Marker::cross}, "O(1)"}};
  for (const std::string& guest : guests_of(results)) {
    methods.push_back({guest, guest, style_of(results, guest), ""});
  }
  return methods;
}

Scale scale_of(const std::string& board) { return {static_cast<double>(cells_of(board))}; }

Plot food_plot(const Results& results, const std::string& board, const std::string& y_label,
               const std::string& counter) {
  std::vector<Column> columns;
  for (const Method& method : methods_of(results)) {
    const Series series{"food", method.subject, board};
    columns.push_back({method.label, method.style,
                       counter.empty() ? results.times(series) : results.counts(series, counter)});
  }
  return plot_by_fill(y_label, columns, scale_of(board));
}

Table growth_by_fill(const Results& results, const Names& boards) {
  Table table{"How the time per food grows, on a board of c cells of which e are empty",
              {"Method", "Theory", "As e falls", "As c grows"}};
  table.notes = {
      "Both are measured, with the slope of the line. As e falls, the board is nearly full and c "
      "stays the same. As c grows, the board is half full."};
  const std::size_t cells = cells_of(boards.back());
  const Scale scale = scale_of(boards.back());
  for (const Method& method : methods_of(results)) {
    std::vector<std::pair<double, double>> by_cells_left;
    for (const auto& [length, figure] : results.times({"food", method.subject, boards.back()})) {
      if (cells - length <= 64 && scale.is_nearly_full(scale.x_of(length))) {
        by_cells_left.emplace_back(1 / static_cast<double>(cells - length), figure.median);
      }
    }
    std::vector<std::pair<double, double>> by_size;
    for (const std::string& board : boards) {
      if (const auto half =
              at(results.times({"food", method.subject, board}), cells_of(board) / 2)) {
        by_size.emplace_back(cells_of(board), half->median);
      }
    }
    if (!by_cells_left.empty() || !by_size.empty()) {
      table.rows.push_back({{method.label},
                            method.theory.empty() ? absent("none") : Entry{method.theory},
                            slope_entry(log_slope(by_cells_left), "1/e"),
                            slope_entry(log_slope(by_size), "c")});
    }
  }
  return table;
}

std::string unlucky_placement(const Results& results, const std::string& board) {
  const std::size_t last = cells_of(board) - 1;
  const Series retry{"food", food_subject(results, "retry"), board};
  const auto mean = at(results.times(retry), last);
  const auto unlucky = at(results.counts(retry, "p99_ns"), last);
  const auto shuffle = at(results.counts({"food", "ring", board}, "p99_ns"), last);
  if (!mean || !unlucky || !shuffle) {
    return "";
  }
  return fmt::format(
      "Retrying depends on luck. With one cell left on the {} board, retrying with a grid takes {} "
      "on average, but one placement in a hundred takes {} or more. A shuffle needs no luck, and "
      "its slowest one in a hundred takes {} or more.",
      board, show_time(*mean), show_time(*unlucky), show_time(*shuffle));
}

}  // namespace

Section food_section(const Results& results) {
  Section section{"food", "When does shuffling beat retrying?"};
  const Names boards = results.boards("food");
  if (boards.empty()) {
    return section;
  }
  const std::optional<Crossover> first = food_crossover(results, boards.front());
  section.answer =
      first ? fmt::format("On the {} board, when both ask a grid, shuffling overtakes retrying {}.",
                          boards.front(), crossover_in_words(*first, scale_of(boards.front())))
            : "This run has too few methods to compare them.";
  section.add(
      "Retrying picks random cells until one is empty, and needs a collision check for each try. "
      "Shuffling lists all the empty cells and then picks one, or several from the same list. An "
      "index is such a list that is always up to date, so every move pays for it.");
  section.add(
      "The dashed lines retry with no grid, as array, singly and doubly do. What separates them "
      "from “retry, grid” is the check, not the food. A grey band is where shuffling and retrying "
      "tie. Both ends of the axis are stretched.");
  for (const std::string& board : boards) {
    Plot plot = food_plot(results, board, "Average time per food", "");
    if (const std::optional<Crossover> crossover = food_crossover(results, board)) {
      mark_crossover(plot, "Shuffling overtakes retrying with a grid", *crossover, scale_of(board));
    }
    section.add(Chart{"food-" + board, fmt::format("Placing food on the {} board", board), plot});
  }
  section.add(growth_by_fill(results, boards));
  section.add(unlucky_placement(results, boards.back()));
  section.add(Chart{"food-tail", fmt::format("An unlucky placement on the {} board", boards.back()),
                    food_plot(results, boards.back(), "1 in 100 takes this or longer", "p99_ns")});
  return section;
}

}  // namespace snake::report
