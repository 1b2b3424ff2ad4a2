// Memory, caches, drawing and a whole game.
#include <fmt/format.h>

#include <algorithm>

#include "report/compose/figures.hpp"
#include "report/compose/sections.hpp"

namespace snake::report {
namespace {

std::optional<Figure> only(const Curve& curve) {
  return curve.empty() ? std::nullopt : std::optional(curve.begin()->second);
}

// The greatest length that both curves have, or 0.
std::size_t longest_shared(const Curve& a, const Curve& b) {
  const auto found = std::find_if(a.rbegin(), a.rend(),
                                  [&](const auto& entry) { return b.contains(entry.first); });
  return found == a.rend() ? 0 : found->first;
}

Curve per_node(Curve curve) {
  for (auto& [length, figure] : curve) {
    figure = ratio(figure, Figure::exactly(static_cast<double>(length)));
  }
  return curve;
}

// "9 B a board cell for array and ring", for each figure that the variants have.
Names memory_phrases(const Results& results, const std::string& board) {
  std::vector<std::pair<std::string, Names>> groups;
  for (const std::string& name : variants_of(results)) {
    const auto segment = only(results.counts({"memory", name, board}, "bytes_a_segment"));
    const auto cell = only(results.counts({"memory", name, board}, "bytes_a_cell"));
    if (!segment || !cell) {
      continue;
    }
    const std::string cost =
        fmt::format("{} per board cell and {} per segment", show(cell->median, Unit::bytes),
                    segment->median == 0 ? "nothing" : show(segment->median, Unit::bytes));
    const auto same = std::find_if(groups.begin(), groups.end(),
                                   [&](const auto& group) { return group.first == cost; });
    (same == groups.end() ? groups.emplace_back(cost, Names{}) : *same).second.push_back(name);
  }
  Names phrases;
  for (const auto& [cost, names] : groups) {
    phrases.push_back(fmt::format("for {}, {}", listed(names), cost));
  }
  return phrases;
}

}  // namespace

Section memory_section(const Results& results) {
  Section section{"memory", "How much memory does each take?", kNoAnswer};
  const Names boards = results.boards("memory");
  const Names phrases = boards.empty() ? Names{} : memory_phrases(results, boards.front());
  if (phrases.empty()) {
    return section;
  }
  const std::string& board = boards.front();
  section.answer = fmt::format("On the heap: {}.", join(phrases, "; "));

  Names names = structures_of(results);
  std::erase(names, "empty");
  std::vector<Column> totals;
  Table table{"Heap bytes and allocations",
              {"Structure", "Bytes per segment", "Bytes per board cell", "Allocations per move",
               "Allocations per meal"}};
  for (const std::string& name : names) {
    const Series series{"memory", name, board};
    totals.push_back({name, style_of(results, name), results.counts(series, "bytes")});
    table.rows.push_back({{name}});
    for (const char* counter :
         {"bytes_a_segment", "bytes_a_cell", "allocations_a_move", "allocations_a_meal"}) {
      table.rows.back().push_back(entry_of(only(results.counts(series, counter)), Unit::count));
    }
  }
  section.add(
      bar_chart({.id = "memory",
                 .title = fmt::format("A snake of {} on a {} board",
                                      show(results.lengths("memory", board).front()), board),
                 .y_label = "Heap in use",
                 .unit = Unit::memory},
                totals));
  section.add(table);
  section.add(
      "These are the bytes asked of operator new; the allocator adds its own to every block. The "
      "arena, which all share, is left out. A meal is growing by one segment and choosing the next "
      "food, so it includes any scratch space for that.");
  return section;
}

Section cache_section(const Results& results) {
  Section section{"cache", "Does it matter where a list's nodes lie?", kNoAnswer};
  const Curve ordered = per_node(results.times({"cache", "in-order"}));
  const Curve scattered = per_node(results.times({"cache", "scattered"}));
  const std::size_t longest = longest_shared(ordered, scattered);
  if (longest == 0) {
    return section;
  }
  std::size_t from = 0;
  for (const auto& [length, figure] : scattered) {
    if (ordered.contains(length) && !beats(ordered.at(length), figure)) {
      from = 0;
    } else if (from == 0) {
      from = length;
    }
  }
  section.answer = fmt::format(
      "{} With {} nodes, walking them scattered takes {} walking them in order: {} against {} per "
      "node.",
      from == 0 ? "Not in this run." : fmt::format("Yes, from {} nodes on.", show(from)),
      show(longest), times_as_long(scattered.at(longest), ordered.at(longest)),
      show_time(scattered.at(longest)), show_time(ordered.at(longest)));
  const std::vector<Column> columns{{"in order", {"#0072b2", Marker::circle}, ordered},
                                    {"scattered", {"#d55e00", Marker::square}, scattered}};
  section.add(chart_by_length(
      {.id = "cache", .title = "One list, laid out in two ways", .y_label = "Time per node"},
      columns));
  section.add(fmt::format(
      "Both walks run the same code over the same number of nodes. In order, the processor can "
      "fetch ahead. Scattered, each hop waits for whichever cache holds the node, or for main "
      "memory. This machine's data caches: {}.",
      results.fact("caches")));
  section.add(folded(table_by_length("Time per node", columns, results.lengths("cache"))));
  return section;
}

Section draw_section(const Results& results) {
  Section section{"draw", "What does it save to draw only the changes?", kNoAnswer};
  const Curve changes = results.counts({"draw", "changes"}, "bytes");
  const Curve redraw = results.counts({"draw", "redraw"}, "bytes");
  constexpr std::size_t kLength = 256;  // the standard board has room for it
  if (!changes.contains(kLength) || !redraw.contains(kLength) || changes.at(kLength).median <= 0) {
    return section;
  }
  section.answer = fmt::format(
      "At length {}, a move writes {} bytes to the terminal. Redrawing the snake writes {}, which "
      "is "
      "{} as many.",
      show(kLength), show(changes.at(kLength).median, Unit::count),
      show(redraw.at(kLength).median, Unit::count),
      show(ratio(redraw.at(kLength), changes.at(kLength)).median, Unit::times));
  const std::vector<Column> columns{{"only the changes", {"#0072b2", Marker::circle}, changes},
                                    {"the whole snake", {"#d55e00", Marker::square}, redraw},
                                    {"clear and draw all",
                                     {"#3b4452", Marker::diamond, true},
                                     results.counts({"draw", "clear"}, "bytes")}};
  section.add(chart_by_length({.id = "draw",
                               .title = "What the terminal is sent",
                               .y_label = "Bytes per move",
                               .unit = Unit::bytes},
                              columns));
  section.add(
      "The bytes come from the games' own drawing code, in colour, for the board alone. They "
      "include the codes that move the cursor.");
  section.add(
      folded(table_by_length("Bytes per move", columns, results.lengths("draw"), Unit::bytes)));
  return section;
}

Section game_section(const Results& results) {
  Section section{"game", "Who wins over a whole game?", kNoAnswer};
  const Names boards = results.boards("game");
  if (boards.empty()) {
    return section;
  }
  const std::string& board = boards.front();
  const std::size_t length = results.lengths("game", board).front();
  const std::vector<Column> columns = time_columns(results, "game", variants_of(results), board);
  const Names winners = fastest(columns, length);
  if (winners.empty()) {
    return section;
  }
  const Series winner{"game", winners.front(), board};
  const Figure best = results.times(winner).at(length);
  const double moves = at(results.counts(winner, "moves"), length).value_or(Figure{}).median;
  Table table{"The whole game", {"Variant", "Time", "Time per move", "Against " + winner.subject}};
  Names others;
  for (const Column& column : columns) {
    const std::optional<Figure> time = at(column.curve, length);
    if (!time) {
      table.rows.push_back({{column.label}, absent(), absent(), absent()});
      continue;
    }
    table.rows.push_back(
        {{column.label},
         entry_of(time),
         moves >= 1 ? Entry{show(time->median / moves, Unit::nanoseconds)} : absent(),
         {show(time->median / best.median, Unit::times)}});
    if (column.label != winner.subject) {
      others.push_back(fmt::format("{} on {}", show_time(*time), column.label));
    }
  }
  others.insert(others.begin(), fmt::format("{} on {}", show_time(best), winner.subject));
  section.answer = fmt::format(
      "The {} {}. The autopilot fills the {} board in {} moves, and replaying them takes {}.",
      winners.size() == 1 ? "winner is" : "game is a tie between", listed(winners), board,
      show(moves, Unit::count), listed(others));
  section.add(bar_chart({.id = "game",
                         .title = "One autopilot game, the same on each",
                         .y_label = "Time for every move and every food"},
                        columns));
  section.add(table);
  return section;
}

}  // namespace snake::report
