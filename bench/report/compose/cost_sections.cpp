// Memory, caches, drawing and a whole game.
#include <fmt/format.h>

#include <algorithm>

#include "report/analysis/conclusions.hpp"
#include "report/analysis/ranking.hpp"
#include "report/analysis/subjects.hpp"
#include "report/compose/charts.hpp"
#include "report/compose/phrases.hpp"
#include "report/compose/sections.hpp"

namespace snake::report {
namespace {

std::optional<Figure> only(const Curve& curve) {
  return curve.empty() ? std::nullopt : std::optional(curve.begin()->second);
}

Curve per_node(Curve curve) {
  for (auto& [length, figure] : curve) {
    figure = ratio(figure, Figure::exactly(static_cast<double>(length)));
  }
  return curve;
}

// "for array and ring, 9 B per board cell and nothing per segment", for each figure that the
// variants have.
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
  Section section{"memory", "How much memory does each take?"};
  const Names boards = results.boards("memory");
  const Names phrases = boards.empty() ? Names{} : memory_phrases(results, boards.front());
  if (phrases.empty()) {
    section.answer("");
    return section;
  }
  const std::string& board = boards.front();
  section.add(
      "Memory is counted in bytes (B), and 1 KiB is 1,024 B. The heap is the memory that a program "
      "asks for while it runs. Each request, such as one use of new, is an allocation.");
  section.answer(fmt::format("On the heap: {}.", joined(phrases, "; ")));

  Names names = structures_of(results);
  std::erase(names, "empty");
  std::vector<Column> totals;
  Table table{"Heap bytes and allocations",
              {"Structure", "Bytes per segment", "Bytes per board cell", "Allocations per step",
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
                 .title = fmt::format("A snake of {} segments on a {} board",
                                      show(results.lengths("memory", board).front()), board),
                 .y_label = "Heap in use",
                 .unit = Unit::memory},
                totals));
  section.add(table);
  section.add(
      "These are the bytes that the code asks for; the system adds a few to every allocation. The "
      "map of walls that all variants share is left out. A meal is growing by one segment and "
      "placing the next food, so it includes any short-lived memory for that.");
  return section;
}

Section cache_section(const Results& results) {
  Section section{"cache", "Does it matter where a list's nodes lie?"};
  const Curve ordered = per_node(results.times({"cache", "in-order"}));
  const Curve scattered = per_node(results.times({"cache", "scattered"}));
  const std::optional<Crossover> doubled = cache_crossover(ordered, scattered);
  if (!doubled) {
    section.answer("");
    return section;
  }
  const std::size_t longest = ratios(scattered, ordered).rbegin()->first;
  section.answer(fmt::format(
      "{} Walking {} nodes that are scattered through memory takes {} walking them in order.",
      beats(ordered.at(longest), scattered.at(longest)) ? "Yes, for a long list."
                                                        : "Not in this run.",
      show(longest), times_as_long(scattered.at(longest), ordered.at(longest))));
  section.add(fmt::format(
      "A cache is a small, fast memory in the processor that holds copies of data from main "
      "memory. "
      "When nodes lie in order, the processor fetches the next ones into it ahead of time. When "
      "they are scattered, each link may have to wait for a slower cache or for main memory. Both "
      "walks run the same code. This machine's caches, from the fastest: {}.",
      results.fact("snake_caches")));
  Chart chart = chart_by_length(
      {.id = "cache", .title = "One list, laid out in two ways", .y_label = "Time per node"},
      {{"in order", {Colour::blue, Marker::circle, Dash::dashes}, ordered},
       {"scattered", {Colour::red, Marker::square}, scattered, true}});
  Crossover on_scattered = *doubled;
  on_scattered.y *= 2;
  mark_crossover(chart, "The scattered walk comes to take twice as long", on_scattered);
  section.add(chart);
  return section;
}

Section draw_section(const Results& results) {
  Section section{"draw", "What does it save to draw only the changes?"};
  const Curve changes = results.counts({"draw", "changes"}, "bytes");
  const Curve redraw = results.counts({"draw", "redraw"}, "bytes");
  constexpr std::size_t kLength = 256;  // the standard board has room for it
  if (!changes.contains(kLength) || !redraw.contains(kLength) || changes.at(kLength).median <= 0) {
    section.answer("");
    return section;
  }
  section.answer(fmt::format(
      "At length {}, a step writes {} bytes to the terminal. Redrawing the snake writes {}, which "
      "is about {} times as many.",
      show(kLength), show(changes.at(kLength).median, Unit::count),
      show(redraw.at(kLength).median, Unit::count),
      rounded(redraw.at(kLength).median / changes.at(kLength).median, 2)));
  section.add(
      chart_by_length({.id = "draw",
                       .title = "What the terminal is sent",
                       .y_label = "Bytes per step",
                       .unit = Unit::bytes},
                      {{"only the changes", {Colour::blue, Marker::circle}, changes, true},
                       {"the whole snake", {Colour::red, Marker::square, Dash::dashes}, redraw},
                       {"clear and draw all",
                        {Colour::grey, Marker::diamond, Dash::dots, true},
                        results.counts({"draw", "clear"}, "bytes")}}));
  section.add(
      "The bytes come from the games' own drawing code, in colour, for the board alone. They "
      "include the codes that position the cursor.");
  return section;
}

Section game_section(const Results& results) {
  Section section{"game", "Who wins over a whole game?"};
  const Names boards = results.boards("game");
  const std::string board = boards.empty() ? "" : boards.front();
  const std::size_t length = boards.empty() ? 0 : results.lengths("game", board).front();
  const std::vector<Rival> rivals = rivals_of(results, "game", variants_of(results), board);
  const auto ranks = ranking(rivals, length);
  if (ranks.empty()) {
    section.answer("");
    return section;
  }
  const auto& [winner, best] = ranks.front();
  const double steps =
      at(results.counts({"game", winner, board}, "moves"), length).value_or(Figure{}).median;
  Table table{"The whole game", {"Variant", "Time", "Time per step", "Compared with " + winner}};
  for (const auto& [name, time] : ranks) {
    table.rows.push_back(
        {{name},
         entry_of(time),
         steps >= 1 ? Entry{show(time.median / steps, Unit::nanoseconds)} : absent(),
         {show(time.median / best.median, Unit::times)}});
  }
  const Names winners = fastest(rivals, length);
  section.answer(sentences({fmt::format("Over a whole game, {}.", winners_in_words(winners)),
                            ranks.size() < 2
                                ? ""
                                : fmt::format("The slowest, {}, takes {} {}.", ranks.back().first,
                                              times_as_long(ranks.back().second, best), winner)}));
  section.add(fmt::format(
      "The autopilot is the project's computer player. It fills the {} board in {} steps, and each "
      "variant replays those same steps without waiting. These times include placing food.",
      board, show(steps, Unit::count)));
  section.add(bar_chart({.id = "game",
                         .title = "One autopilot game, the same on each",
                         .y_label = "Time for the whole game"},
                        time_columns(results, "game", variants_of(results), {}, board)));
  section.add(table);
  return section;
}

}  // namespace snake::report
