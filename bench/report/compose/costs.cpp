// Growing, memory, a huge board, caches and drawing.
#include <fmt/format.h>

#include <algorithm>

#include "report/compose/sections.hpp"

namespace snake::report {
namespace {

// The four, and the two that get their memory in another way.
Names growers_of(const Results& results) {
  return with_guests({"array", "singly", "doubly", "doubly-pool", "ring", "ring-doubling"},
                     results);
}

// A row for each subject that was measured, and a column for each counter at one length.
struct CounterColumn {
  const char* heading;
  const char* counter;  // or "" for the time
  Unit unit;
};

Table counters_table(const Results& results, std::string caption, const Series& kind,
                     const Names& subjects, std::size_t length,
                     const std::vector<CounterColumn>& columns) {
  Table table{std::move(caption), {"Name"}};
  for (const CounterColumn& column : columns) {
    table.header.emplace_back(column.heading);
  }
  for (const std::string& name : subjects) {
    if (results.times({kind.family, name, kind.board}).contains(length)) {
      table.rows.push_back({{name}});
      for (const CounterColumn& column : columns) {
        const Curve curve = columns_of(results, kind, {name}, column.counter).front().curve;
        table.rows.back().push_back(entry_of(at(curve, length), column.unit));
      }
    }
  }
  return table;
}

std::string cost_of_a_node(const Results& results, const std::string& board, const char* name) {
  const auto asked = only(results.counts({"memory", name, board}, "bytes_per_segment"));
  const auto taken = only(results.counts({"memory", name, board}, "bytes_taken_per_segment"));
  if (!asked) {
    return "";
  }
  return fmt::format("A node of {} asks for {}{}.", name, show(*asked, Unit::bytes),
                     taken ? " and really takes " + show(*taken, Unit::bytes) : "");
}

Curve per_node(Curve curve) {
  for (auto& [length, figure] : curve) {
    figure = *ratio(figure, Figure::exactly(static_cast<double>(length)));
  }
  return curve;
}

// A list pays for each segment, and the ring for each cell.
std::string list_against_ring(const Results& results, const std::string& board) {
  const auto count = [&](const char* name, const char* counter) {
    return only(results.counts({"memory", name, board}, counter)).value_or(Figure{}).median;
  };
  const double node = count("doubly", "bytes_taken_per_segment");
  const double slot = count("ring", "bytes_per_cell") - count("doubly", "bytes_per_cell");
  if (slot <= 0 || slot >= node) {
    return "";
  }
  return fmt::format(
      "So doubly takes less than the ring until the snake fills {:.0f}% of the board.",
      100 * slot / node);
}

}  // namespace

Section grow_section(const Results& results) {
  Section section{"grow", "What does “amortised” look like?"};
  if (results.lengths("grow").empty()) {
    return section;
  }
  const std::size_t length = results.lengths("grow").back();
  const Series doubling{"grow", "ring-doubling"};
  const auto mean = at(results.times(doubling), length);
  const auto slowest = at(results.counts(doubling, "slowest_ns"), length);
  section.answer = mean && slowest
                       ? fmt::format(
                             "Up to length {}, a ring that doubles grows in {} on average. But its "
                             "slowest call, which copies the whole snake, takes {}.",
                             show(length), show_time(*mean), show_time(*slowest))
                       : "Compare the average call with the slowest one.";
  section.add(
      "The snake grows from half of a length to that length, one segment per call. ring-doubling "
      "starts small, and moves into an array of twice the size when it is full. doubly-pool takes "
      "its nodes from a pool that it made at the start, in place of one new for each.");
  const Names names = growers_of(results);
  section.add(Chart{"grow", "Growing by one segment: the average call",
                    plot_by_length("Time per call", columns_of(results, {"grow", ""}, names))});
  const auto clock = at(results.counts(doubling, "clock_ns"), length);
  section.add(Chart{
      "grow-slowest",
      "Growing by one segment: the slowest call",
      plot_by_length("Time of that call", columns_of(results, {"grow", ""}, names, "slowest_ns")),
      {"A single call's time includes one reading of the clock" +
       (clock ? ", which takes " + show_time(*clock) + "." : ".")}});
  section.add(counters_table(results, "Growing to length " + show(length), {"grow", ""}, names,
                             length,
                             {{"Average time", "", Unit::nanoseconds},
                              {"Slowest call", "slowest_ns", Unit::nanoseconds},
                              {"Average count", "accesses", Unit::count},
                              {"Largest count", "slowest_accesses", Unit::count}}));
  return section;
}

Section memory_section(const Results& results) {
  Section section{"memory", "How much memory does each take?"};
  const Series kind{"memory", "", results.board("memory")};
  if (kind.board.empty()) {
    return section;
  }
  const auto cell = only(results.counts({"memory", "ring", kind.board}, "bytes_per_cell"));
  section.answer = sentences(
      {cost_of_a_node(results, kind.board, "singly"), cost_of_a_node(results, kind.board, "doubly"),
       cell ? fmt::format("The ring has no nodes, but needs {} for every cell of the board.",
                          show(*cell, Unit::bytes))
            : "It depends on the snake's length and the board's size.",
       list_against_ring(results, kind.board)});
  section.add(
      "The allocator adds a header to each request and rounds it up, so it takes more than the "
      "code asks for. The map of walls that all variants share is left out. 1 KiB is 1,024 bytes "
      "(B).");
  const std::size_t length = results.lengths("memory").front();
  Names names = growers_of(results);
  section.add(Chart{
      "memory", fmt::format("A snake of {} segments on a {} board", show(length), kind.board),
      Bars{
          bars_of("Asked for", Unit::memory, columns_of(results, kind, names, "bytes")),
          bars_of("Really taken", Unit::memory, columns_of(results, kind, names, "bytes_taken"))}});
  names =
      bench::names_of(bench::kBaselines, {"array-grid", "singly-grid", "doubly-grid", "ring-scan"});
  std::erase(names, "empty");
  const Names first = growers_of(results);
  names.insert(names.begin(), first.begin(), first.end());
  section.add(counters_table(results, "Bytes", kind, names, length,
                             {{"Asked per segment", "bytes_per_segment", Unit::count},
                              {"Taken per segment", "bytes_taken_per_segment", Unit::count},
                              {"Per board cell", "bytes_per_cell", Unit::count}}),
              counters_table(results, "Allocations", kind, names, length,
                             {{"Per move", "allocations_per_move", Unit::count},
                              {"Per meal, with its food", "allocations_per_meal", Unit::count}}));
  return section;
}

Section start_section(const Results& results) {
  Section section{"start", "What does a short snake cost on a huge board?"};
  const Series kind{"start", "", results.board("start")};
  if (kind.board.empty()) {
    return section;
  }
  const std::size_t length = results.lengths("start").front();
  const auto cost = [&](const char* name) {
    const auto time = only(results.times({"start", name, kind.board}));
    const auto bytes = only(results.counts({"start", name, kind.board}, "bytes"));
    return time && bytes ? fmt::format("{} asks for {} and starts in {}.", name,
                                       show(*bytes, Unit::memory), show_time(*time))
                         : "";
  };
  section.answer = sentences({fmt::format("With {} segments on a {} board:", length, kind.board),
                              cost("ring"), cost("doubly"), cost("ring-doubling")});
  section.add(
      "array, ring and doubly-pool make room for every cell of the board at the start. The others "
      "get memory "
      "as the snake grows. All of them keep one tile for each cell. The time is that of building "
      "the structure and freeing it.");
  const Names names = growers_of(results);
  section.add(Chart{
      "start", fmt::format("A snake of {} segments on a {} board", length, kind.board),
      Bars{bars_of("Time to start", Unit::nanoseconds, columns_of(results, kind, names)),
           bars_of("Memory asked for", Unit::memory, columns_of(results, kind, names, "bytes"))}});
  return section;
}

Section cache_section(const Results& results) {
  Section section{"cache", "Does it matter where a list's nodes lie?"};
  const Curve ordered = per_node(results.times({"cache", "in-order"}));
  const Curve scattered = per_node(results.times({"cache", "scattered"}));
  const std::optional<Crossover> doubled = cache_crossover(results);
  if (!doubled) {
    return section;
  }
  const std::size_t longest = ratios(scattered, ordered).rbegin()->first;
  section.answer = fmt::format(
      "{} Walking {} nodes that are scattered through memory takes {} walking them in order.",
      beats(ordered.at(longest), scattered.at(longest)) ? "Yes, for a long list."
                                                        : "Not in this run.",
      show(longest), times_as_long(scattered.at(longest), ordered.at(longest)));
  section.add(fmt::format(
      "A cache is a small, fast memory in the processor that holds copies of data from main "
      "memory. When nodes lie in order, the processor fetches the next ones into it ahead of time. "
      "When they are scattered, each link may have to wait for a slower cache or for main memory. "
      "Both walks run the same code. This machine's caches, from the fastest: {}.",
      results.fact("snake_caches")));
  Plot plot = plot_by_length("Time per node",
                             {{"in order", {"blue"}, ordered},
                              {"scattered", {"orange", document::Marker::square}, scattered}});
  mark_crossover(plot, "The scattered walk takes twice as long", *doubled);
  section.add(Chart{"cache", "One list, laid out in two ways", plot});
  return section;
}

Section draw_section(const Results& results) {
  Section section{"draw", "What does it save to draw only the changes?"};
  const Curve changes = results.counts({"draw", "changes"}, "bytes");
  const Curve redraw = results.counts({"draw", "redraw"}, "bytes");
  const std::size_t length = results.typical_length("draw");
  if (!changes.contains(length) || !redraw.contains(length)) {
    return section;
  }
  section.answer = fmt::format(
      "At length {}, a step writes {} bytes to the terminal. Redrawing the snake writes {}.",
      show(length), show(changes.at(length), Unit::count), show(redraw.at(length), Unit::count));
  using document::Marker;
  section.add(Chart{
      "draw",
      "What the terminal is sent",
      plot_by_length("Bytes per step",
                     {{"only the changes", {"blue"}, changes},
                      {"the whole snake", {"orange", Marker::square}, redraw},
                      {"clear and draw all",
                       {"faint", Marker::diamond},
                       results.counts({"draw", "clear"}, "bytes")}},
                     Unit::bytes),
      {"The bytes come from the games' own drawing code, in colour, for the board alone. They "
       "include the codes that position the cursor."}});
  return section;
}

}  // namespace snake::report
