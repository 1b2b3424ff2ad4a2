// Shuffling against retrying, as the board fills.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "report/compose/figures.hpp"
#include "report/compose/sections.hpp"

namespace snake::report {
namespace {

// One board's results. Its x axis is the taken cells for each empty one: on a log scale that gives
// the first few per cent and the last few cells room alike.
class FoodBoard {
 public:
  FoodBoard(const Results& results, std::string board)
      : results_(results),
        board_(std::move(board)),
        cells_(static_cast<double>(cells_of(board_))) {}

  const std::string& name() const { return board_; }
  double cells() const { return cells_; }
  Curve means(const std::string& method) const { return results_.times({"food", method, board_}); }
  Curve tails(const std::string& method) const {
    return results_.counts({"food", method, board_}, "p99_ns");
  }

  // From what fill `method` is faster than `rival`, and stays so. Nothing if they share no point.
  std::optional<std::string> crossover(const std::string& method, const std::string& rival) const {
    std::vector<std::pair<double, double>> gaps;  // log crowding, and the log of method / rival
    bool wins_last = false;
    const Curve rivals = means(rival);
    for (const auto& [length, figure] : means(method)) {
      if (const std::optional<Figure> other = at(rivals, length)) {
        gaps.emplace_back(std::log(crowding(length)), std::log(figure.median / other->median));
        wins_last = beats(figure, *other);
      }
    }
    if (!wins_last) {
      return gaps.empty() ? std::nullopt : std::optional("at no fill");
    }
    std::size_t first = gaps.size() - 1;
    while (first > 0 && gaps[first - 1].second < 0) {
      --first;
    }
    if (first == 0) {
      return "at every fill";
    }
    const auto [x0, gap0] = gaps[first - 1];
    const auto [x1, gap1] = gaps[first];
    const double left = cells_ / (1 + std::exp(std::lerp(x0, x1, gap0 / (gap0 - gap1))));
    return is_nearly_full(left) ? fmt::format("only with about {} left", cell_count(left))
                                : fmt::format("from about {} full", percent_full(left));
  }

  // How the mean grows as the last cells go.
  std::optional<double> scarcity_slope(const std::string& method) const {
    std::vector<std::pair<double, double>> points;
    for (const auto& [length, figure] : means(method)) {
      if (left(length) <= 64 && is_nearly_full(left(length))) {
        points.emplace_back(1 / left(length), figure.median);
      }
    }
    return log_slope(points);
  }

  Chart chart(Chart frame, const std::vector<Column>& columns) const {
    frame.x_label = "Fill (taken ÷ empty cells, log scale)";
    for (const Column& column : columns) {
      frame.lines.push_back({column.label, column.style});
      for (const auto& [length, figure] : column.curve) {
        frame.lines.back().dots.push_back({crowding(length), figure, fill(length)});
      }
    }
    frame.x_ticks.push_back({cells_ - 1, "1 left"});
    for (const double percent : {50, 1, 90, 10, 70, 30}) {
      const auto length = static_cast<std::size_t>(std::lround(cells_ * percent / 100));
      frame.x_ticks.push_back({crowding(length), fmt::format("{:.0f}%", percent)});
    }
    for (const double left : {16, 4, 64}) {
      if (is_nearly_full(left)) {
        frame.x_ticks.push_back({(cells_ - left) / left, fmt::format("{:.0f} left", left)});
      }
    }
    return frame;
  }

  Table table(const std::string& what, const std::vector<Column>& columns) const {
    const std::vector<std::size_t> lengths = results_.lengths("food", board_);
    Table table =
        table_by_length(fmt::format("{} on the {} board", what, board_), columns, lengths);
    table.header.front() = "Fill";
    for (std::size_t row = 0; row < lengths.size(); ++row) {
      table.rows[row].front() = {fill(lengths[row])};
      // The first columns are those of kFoodMethods.
      for (std::size_t i = 0; i < bench::kFoodMethods.size(); ++i) {
        if (left(lengths[row]) < bench::kFoodMethods[i].batch) {
          table.rows[row][i + 1] = absent("no room");
        }
      }
    }
    return table;
  }

 private:
  double left(std::size_t length) const { return cells_ - static_cast<double>(length); }
  double crowding(std::size_t length) const { return static_cast<double>(length) / left(length); }
  bool is_nearly_full(double left) const { return left < 0.08 * cells_; }

  std::string percent_full(double left) const {
    return fmt::format("{:.0f}%", 100 * (1 - left / cells_));
  }
  static std::string cell_count(double count) {
    return count < 1.5 ? "1 cell" : fmt::format("{:.0f} cells", count);
  }
  std::string fill(std::size_t length) const {
    return is_nearly_full(left(length)) ? fmt::format("{:.0f} left", left(length))
                                        : percent_full(left(length));
  }

  const Results& results_;
  std::string board_;
  double cells_;
};

using Measure = Curve (FoodBoard::*)(const std::string&) const;

std::vector<Column> method_columns(const Results& results, const FoodBoard& board,
                                   Measure measure) {
  std::vector<Column> columns;
  for (const bench::FoodMethod& method : bench::kFoodMethods) {
    const std::string name(method.name);
    columns.push_back(
        {std::string(method.design), style_of(results, name), (board.*measure)(name)});
  }
  for (const std::string& guest : guests_of(results)) {
    columns.push_back({guest, style_of(results, guest), (board.*measure)(guest)});
  }
  return columns;
}

std::string verdict(const FoodBoard& board) {
  Names parts;
  for (const auto& [rival, words] :
       {std::pair("array", "an array scan"), std::pair("singly", "a list walk"),
        std::pair("deque-grid", "a grid")}) {
    if (const std::optional<std::string> from = board.crossover("ring", rival)) {
      parts.push_back(fmt::format("with {} {}", words, *from));
    }
  }
  return parts.empty() ? kNoAnswer
                       : fmt::format("On the {} board, shuffling beats retrying {}.", board.name(),
                                     listed(parts));
}

Table crossover_table(const std::vector<FoodBoard>& boards) {
  Table table{.caption = "When shuffling wins, read off the lines where they cross",
              .header = {"Board", "Against", "One food a shuffle", "Five foods a shuffle"},
              .prose = true};
  for (const FoodBoard& board : boards) {
    for (const bench::FoodMethod& rival : bench::kFoodMethods) {
      const std::string name(rival.name);
      const std::optional<std::string> one = board.crossover("ring", name);
      const std::optional<std::string> five = board.crossover("ring-x5", name);
      if (one && rival.nearly_full_power > 0) {
        table.rows.push_back(
            {{board.name()}, {std::string(rival.design)}, {*one}, five ? Entry{*five} : absent()});
      }
    }
  }
  return table;
}

Table growth_table(const Results& results, const std::vector<FoodBoard>& boards) {
  Table table{
      "Growth of the time per food, with c cells on the board and e of them empty",
      {"Method", "Predicted", "Slope against 1/e, nearly full", "Slope against c, half full"}};
  const auto add_row = [&](const std::string& name, std::string_view label,
                           const Entry& predicted) {
    std::vector<std::pair<double, double>> by_size;
    for (const FoodBoard& board : boards) {
      if (const auto half = at(board.means(name), static_cast<std::size_t>(board.cells() / 2))) {
        by_size.emplace_back(board.cells(), half->median);
      }
    }
    table.rows.push_back({{std::string(label)},
                          predicted,
                          slope_entry(boards.back().scarcity_slope(name), "1/e"),
                          slope_entry(log_slope(by_size), "c")});
  };
  for (const bench::FoodMethod& method : bench::kFoodMethods) {
    // Half of the board is empty where board_power holds, so there e is a multiple of c.
    const std::string scans = method.board_power + method.nearly_full_power == 2 ? "c²" : "c";
    const std::string predicted = method.nearly_full_power > 0
                                      ? fmt::format("O({}/e)", scans)
                                      : growth_class(method.board_power, "c");
    add_row(std::string(method.name), method.design, {predicted});
  }
  for (const std::string& guest : guests_of(results)) {
    add_row(guest, guest, absent("none"));
  }
  return table;
}

std::string stall(const FoodBoard& board) {
  const auto last = static_cast<std::size_t>(board.cells() - 1);
  const auto mean = at(board.means("singly"), last);
  const auto tail = at(board.tails("singly"), last);
  const auto shuffle = at(board.tails("ring"), last);
  if (!mean || !tail || !shuffle) {
    return "";
  }
  return fmt::format(
      "A player feels the unlucky placement, not the average one. With one cell left on the {} "
      "board, retrying with a list walk takes {} on average, but one placement in a hundred takes "
      "{} or more. For the shuffle, which wastes no try, that slow tail starts at {}.",
      board.name(), show_time(*mean), show_time(*tail), show_time(*shuffle));
}

std::string price_of_index(const Results& results, const FoodBoard& board) {
  constexpr std::size_t kLength = 1024;
  const auto with = at(results.times({"step", "deque-index"}), kLength);
  const auto without = at(results.times({"step", "deque-grid"}), kLength);
  const auto food = at(board.means("deque-index"), static_cast<std::size_t>(board.cells() - 1));
  if (!with || !without || !food) {
    return "";
  }
  const std::string price =
      beats(*without, *with) ? fmt::format("adds {} to every step",
                                           show(with->median - without->median, Unit::nanoseconds))
                             : "adds nothing to a step that this run could measure";
  return fmt::format(
      "An index of the empty cells finds even the last one in {}. Keeping it up to date {}: {} "
      "with "
      "it and {} without (deque-index against deque-grid, at length {}).",
      show_time(*food), price, show_time(*with), show_time(*without), show(kLength));
}

}  // namespace

Section food_section(const Results& results) {
  Section section{"food", "Does shuffling beat retrying, and from what fill?", kNoAnswer};
  std::vector<FoodBoard> boards;
  for (const std::string& name : results.boards("food")) {
    boards.emplace_back(results, name);
  }
  if (boards.empty()) {
    return section;
  }
  section.answer = verdict(boards.front());
  section.add(
      "Retrying draws cells until one is empty, and pays for a collision check each time. "
      "Shuffling, as the ring does it, lists the empty cells and then picks among them.");
  const auto add_chart = [&](const FoodBoard& board) {
    section.add(board.chart({.id = "food-" + board.name(),
                             .title = fmt::format("Placing food on the {} board", board.name()),
                             .y_label = "Mean time per food"},
                            method_columns(results, board, &FoodBoard::means)));
  };
  add_chart(boards.front());
  section.add(crossover_table(boards));
  section.add(price_of_index(results, boards.front()));
  std::for_each(boards.begin() + 1, boards.end(), add_chart);
  section.add(growth_table(results, boards));

  const FoodBoard& largest = boards.back();
  section.add(stall(largest));
  section.add(largest.chart({.id = "food-tail",
                             .title = fmt::format("The slow tail on the {} board", largest.name()),
                             .y_label = "99th percentile of a placement"},
                            method_columns(results, largest, &FoodBoard::tails)));
  for (const FoodBoard& board : boards) {
    section.add(folded(
        board.table("Mean time per food", method_columns(results, board, &FoodBoard::means))));
    section.add(folded(board.table("99th percentile of a placement",
                                   method_columns(results, board, &FoodBoard::tails))));
  }
  return section;
}

}  // namespace snake::report
