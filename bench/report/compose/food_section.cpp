// Shuffling against retrying, as the board fills.
#include <fmt/format.h>

#include <algorithm>

#include "report/analysis/conclusions.hpp"
#include "report/analysis/subjects.hpp"
#include "report/compose/charts.hpp"
#include "report/compose/phrases.hpp"
#include "report/compose/sections.hpp"

namespace snake::report {
namespace {

constexpr const char* kShuffle = "ring";
constexpr const char* kShuffleForFive = "ring-x5";

// One board's results.
class FoodBoard {
 public:
  FoodBoard(const Results& results, std::string board)
      : results_(results), board_(std::move(board)), scale_{static_cast<double>(cells())} {}

  const std::string& name() const { return board_; }
  std::size_t cells() const { return cells_of(board_); }
  Curve means(const std::string& method) const { return results_.times({"food", method, board_}); }
  Curve slowest(const std::string& method) const {
    return results_.counts({"food", method, board_}, "p99_ns");
  }

  // "retrying with a grid at 9 to 5 cells left", for each rival
  std::string overtaken_by(const std::string& shuffle) const {
    Names parts;
    for (const FoodCrossover& found : food_crossovers(results_, board_, shuffle)) {
      const std::string rival =
          parts.empty() ? found.words : found.words.substr(found.words.find(' ') + 1);
      parts.push_back(rival + ' ' + crossover_in_words(found.crossover, scale_));
    }
    return listed(parts);
  }

  // How the mean grows as the last cells go.
  std::optional<double> nearly_full_slope(const std::string& method) const {
    std::vector<std::pair<double, double>> points;
    for (const auto& [length, figure] : means(method)) {
      if (cells() - length <= 64 && scale_.is_nearly_full(scale_.x_of(length))) {
        points.emplace_back(1 / static_cast<double>(cells() - length), figure.median);
      }
    }
    return log_slope(points);
  }

  // One of the two shuffles against the other methods.
  Chart chart_of_means(const std::string& shuffle, bool folded) const {
    const bool for_five = shuffle == kShuffleForFive;
    Chart chart =
        chart_by_fill({.id = "food-" + board_ + (for_five ? "-five" : ""),
                       .title = fmt::format("Placing {} on the {} board",
                                            for_five ? "five foods at a time" : "food", board_),
                       .y_label = "Average time per food",
                       .folded = folded},
                      columns(&FoodBoard::means, shuffle), scale_);
    for (const FoodCrossover& found : food_crossovers(results_, board_, shuffle)) {
      mark_crossover(chart, "Shuffling overtakes " + found.words, found.crossover, scale_);
    }
    return chart;
  }

  Chart chart_of_slowest() const {
    return chart_by_fill({.id = "food-tail",
                          .title = fmt::format("An unlucky placement on the {} board", board_),
                          .y_label = "1 placement in 100 takes this long or longer"},
                         columns(&FoodBoard::slowest, kShuffle), scale_);
  }

 private:
  std::vector<Column> columns(Curve (FoodBoard::*curve_of)(const std::string&) const,
                              const std::string& shuffle) const {
    std::vector<Column> all;
    for (const bench::FoodMethod& method : bench::kFoodMethods) {
      const std::string name(method.name);
      if (name == shuffle || method.structure != kShuffle) {
        all.push_back({std::string(method.design), style_of(results_, name),
                       (this->*curve_of)(name), name == shuffle});
      }
    }
    for (const std::string& student : students_of(results_)) {
      all.push_back({student, style_of(results_, student), (this->*curve_of)(student)});
    }
    return all;
  }

  const Results& results_;
  std::string board_;
  Scale scale_;
};

Table growth_by_fill(const Results& results, const std::vector<FoodBoard>& boards) {
  Table table{"How the time per food grows, on a board of c cells of which e are empty",
              {"Method", "Theory", "Slope against 1/e, nearly full", "Slope against c, half full"}};
  const auto add_row = [&](const std::string& name, std::string_view label, const Entry& theory) {
    std::vector<std::pair<double, double>> by_size;
    for (const FoodBoard& board : boards) {
      if (const auto half = at(board.means(name), board.cells() / 2)) {
        by_size.emplace_back(board.cells(), half->median);
      }
    }
    table.rows.push_back({{std::string(label)},
                          theory,
                          slope_entry(boards.back().nearly_full_slope(name), "1/e"),
                          slope_entry(log_slope(by_size), "c")});
  };
  for (const bench::FoodMethod& method : bench::kFoodMethods) {
    // Half of the board is empty where board_power holds, so there e is a multiple of c.
    const std::string scans = method.board_power + method.nearly_full_power == 2 ? "c²" : "c";
    add_row(std::string(method.name), method.design,
            {method.nearly_full_power > 0 ? fmt::format("O({}/e)", scans)
                                          : growth_class(method.board_power, "c")});
  }
  for (const std::string& student : students_of(results)) {
    add_row(student, student, absent("none"));
  }
  return table;
}

std::string unlucky_placement(const FoodBoard& board) {
  const std::size_t last = board.cells() - 1;
  const auto mean = at(board.means("singly"), last);
  const auto walk = at(board.slowest("singly"), last);
  const auto shuffle = at(board.slowest(kShuffle), last);
  if (!mean || !walk || !shuffle) {
    return "";
  }
  return fmt::format(
      "A player notices an unlucky placement more than the average one. With one cell left on the "
      "{} board, retrying with a list walk takes {} on average, but one placement in a hundred "
      "takes {} or more. A shuffle needs no luck, and its slowest one in a hundred takes {} or "
      "more.",
      board.name(), show_time(*mean), show_time(*walk), show_time(*shuffle));
}

std::string cost_of_index(const Results& results, const FoodBoard& board) {
  const std::size_t length = typical_length(results);
  const auto with = at(results.times({"step", "deque-index"}), length);
  const auto without = at(results.times({"step", "deque-grid"}), length);
  const auto food = at(board.means("deque-index"), board.cells() - 1);
  if (!with || !without || !food) {
    return "";
  }
  return fmt::format(
      "A third way keeps an index: a list of the empty cells that is always up to date. It finds "
      "even the last cell in {}, but every move must update it. At length {}, a step with the "
      "index takes {} one without.",
      show_time(*food), show(length), times_as_long(*with, *without));
}

}  // namespace

Section food_section(const Results& results) {
  Section section{"food", "Does shuffling beat retrying, and from what fill?"};
  std::vector<FoodBoard> boards;
  for (const std::string& name : results.boards("food")) {
    boards.emplace_back(results, name);
  }
  if (boards.empty()) {
    section.answer("");
    return section;
  }
  const FoodBoard& first = boards.front();
  section.add(
      "There are two usual ways to find an empty cell for food. Retrying picks random cells until "
      "one is empty, and needs a collision check for each try: a scan along the array, a walk "
      "along a list, or one look at a grid. Shuffling, as the ring does it, lists all the empty "
      "cells and then picks one. The fill is the share of the board that the snake covers.");
  const std::string overtaken = first.overtaken_by(kShuffle);
  section.answer(overtaken.empty() ? ""
                                   : fmt::format("As the {} board fills, shuffling overtakes {}.",
                                                 first.name(), overtaken));
  section.add(
      "The place where one line overtakes another is a crossover. Times vary, so it is given as a "
      "range, inside which the two methods tie.");
  section.add(cost_of_index(results, first));
  section.add(first.chart_of_means(kShuffle, false));

  if (const std::string by_five = first.overtaken_by(kShuffleForFive); !by_five.empty()) {
    section.add(fmt::format(
        "One list of the empty cells can serve several foods. With five foods at a time, shuffling "
        "overtakes {}.",
        by_five));
  }
  for (const FoodBoard& board : boards) {
    if (&board != &first) {
      section.add(board.chart_of_means(kShuffle, true));
    }
    if (!board.means(kShuffleForFive).empty()) {
      section.add(board.chart_of_means(kShuffleForFive, &board != &first));
    }
  }
  section.add(growth_by_fill(results, boards));
  section.add(unlucky_placement(boards.back()));
  section.add(boards.back().chart_of_slowest());
  return section;
}

}  // namespace snake::report
