// A step as a whole, and taken apart.
#include <fmt/format.h>

#include <algorithm>

#include "game/rules.hpp"
#include "report/compose/figures.hpp"
#include "report/compose/sections.hpp"

namespace snake::report {
namespace {

// Long enough for the algorithm to show, and short enough to stay in the cache.
constexpr std::size_t kTypicalLength = 1024;

// "At length 4, doubly and ring tie. From length 16 to 1,024, ring is fastest."
std::string winners_by_length(const std::vector<Column>& columns,
                              const std::vector<std::size_t>& lengths) {
  struct Stretch {
    Names winners;
    std::size_t first;
    std::size_t last;
  };
  std::vector<Stretch> stretches;
  for (const std::size_t length : lengths) {
    const Names winners = fastest(columns, length);
    if (!stretches.empty() && stretches.back().winners == winners) {
      stretches.back().last = length;
    } else if (!winners.empty()) {
      stretches.push_back({winners, length, length});
    }
  }
  Names sentences;
  for (const auto& [winners, first, last] : stretches) {
    const std::string where = first == last
                                  ? "At length " + show(first)
                                  : fmt::format("From length {} to {}", show(first), show(last));
    sentences.push_back(fmt::format("{}, {} {}.", where, listed(winners),
                                    winners.size() == 1 ? "is fastest" : "tie"));
  }
  return join(sentences, " ");
}

// The columns that have this length, fastest first.
std::vector<std::pair<std::string, Figure>> ranking(const std::vector<Column>& columns,
                                                    std::size_t length) {
  std::vector<std::pair<std::string, Figure>> ranks;
  for (const Column& column : columns) {
    if (column.curve.contains(length)) {
      ranks.emplace_back(column.label, column.curve.at(length));
    }
  }
  std::sort(ranks.begin(), ranks.end(),
            [](const auto& a, const auto& b) { return a.second.median < b.second.median; });
  return ranks;
}

std::string step_times(const std::vector<Column>& columns, std::size_t length) {
  Names parts;
  for (const auto& [name, figure] : ranking(columns, length)) {
    parts.push_back(fmt::format("{} on {}", show_time(figure), name));
  }
  return parts.empty() ? ""
                       : fmt::format(" At length {} a step takes {}.", show(length), listed(parts));
}

std::string against_the_tick(const std::vector<Column>& columns) {
  const auto ranks = ranking(columns, kTypicalLength);
  if (ranks.empty()) {
    return "";
  }
  const int tick_ms = rule_sets().front().rules.pace.floor_ms;
  const double share = ranks.back().second.median / (tick_ms * 1e6);
  return fmt::format(
      "Would a player notice? At length {} the slowest step, on {}, takes {}% of the standard "
      "game's shortest tick of {} ms{}",
      show(kTypicalLength), ranks.back().first, rounded(100 * share, 1), tick_ms,
      share < 0.1 ? ", so no. The differences matter to a program that plays without waiting."
                  : ", so perhaps.");
}

// The reads and writes of one operation. Empty for storage that is not tracked.
Curve accesses(const Results& results, const Series& series) {
  Curve sums = results.counts(series, "reads");
  for (const auto& [length, writes] : results.counts(series, "writes")) {
    sums[length] = Figure::exactly(sums[length].median + writes.median);
  }
  return sums;
}

bool is_untracked(const Results& results, const Series& series) {
  return accesses(results, series).empty() && !results.times(series).empty();
}

Entry prediction(const std::string& family, const std::string& name) {
  const bench::Structure* structure = find_structure(name);
  if (structure == nullptr) {
    return absent("none");
  }
  const int move = family == "collision" ? 0 : structure->move_power;
  const int collision = family == "move" ? 0 : structure->collision_power;
  return {growth_class(std::max(move, collision))};
}

Table growth_table(const Results& results, const std::string& family, const std::string& what) {
  Table table{fmt::format("Growth of {}: its time, and its count of reads and writes. Slopes are "
                          "log-log, from length 256 to 4,096",
                          what),
              {"Variant", "Predicted", "Slope of time", "Slope of count",
               fmt::format("Count at {}", show(kTypicalLength))}};
  for (const std::string& name : variants_of(results)) {
    const Series series{family, name};
    const Curve counts = accesses(results, series);
    const bool untracked = is_untracked(results, series);
    if (results.series.contains(series)) {
      table.rows.push_back(
          {{name},
           prediction(family, name),
           slope_entry(growth(results.times(series))),
           untracked ? absent("not tracked") : slope_entry(growth(counts)),
           untracked ? absent("not tracked") : entry_of(at(counts, kTypicalLength), Unit::count)});
    }
  }
  return table;
}

struct Parts {
  Figure move;
  Figure collision;
  Figure step;
};

std::optional<Parts> parts_of(const Results& results, const std::string& name) {
  const auto time = [&](const char* family) {
    return at(results.times({family, name}), kTypicalLength);
  };
  if (!time("move") || !time("collision") || !time("step")) {
    return std::nullopt;
  }
  return Parts{*time("move"), *time("collision"), *time("step")};
}

std::string why_not_constant(const Parts& list, const Parts& array) {
  const bool paradox = beats(list.move, array.move) && beats(array.step, list.step);
  return fmt::format(
      "A step must also check for a collision. At length {}, doubly moves in {} against array's "
      "{}, {} its collision check takes {}, so its whole step takes {} array's: {} against {}.",
      show(kTypicalLength), show_time(list.move), show_time(array.move), paradox ? "but" : "and",
      show_time(list.collision), times_as_long(list.step, array.step), show_time(list.step),
      show_time(array.step));
}

std::string walk_against_scan(const Results& results, const Parts& list, const Parts& array) {
  const auto hops = at(results.counts({"collision", "doubly"}, "hops"), kTypicalLength);
  const auto reads = at(results.counts({"collision", "ring"}, "reads"), kTypicalLength);
  const auto ring = parts_of(results, "ring");
  if (!hops || !reads || !ring) {
    return "";
  }
  return fmt::format(
      "To find that a cell is free, doubly follows {} links, and each must be read before the next "
      "node can be found. That takes {} array's scan of the same cells, whose addresses are all "
      "known in advance. The ring asks its grid instead: {} read, in {}.",
      show(hops->median, Unit::count), times_as_long(list.collision, array.collision),
      show(reads->median, Unit::count), show_time(ring->collision));
}

Table parts_table(const Results& results) {
  Table table{fmt::format("A step taken apart, at length {}", show(kTypicalLength)),
              {"Variant", "Move", "Collision check", "Whole step"}};
  const Names names = variants_of(results);
  for (const std::string& name : names) {
    table.rows.push_back({{name}});
  }
  for (const char* family : {"move", "collision", "step"}) {
    const Table times = table_by_length("", time_columns(results, family, names), {kTypicalLength});
    for (std::size_t i = 0; i < names.size(); ++i) {
      table.rows[i].push_back(times.rows.front()[i + 1]);
    }
  }
  return table;
}

}  // namespace

Section fastest_section(const Results& results) {
  Section section{"fastest", "Which is fastest, at which length?", kNoAnswer};
  const std::vector<Column> columns = time_columns(results, "step", variants_of(results));
  const std::vector<std::size_t> lengths = results.lengths("step");
  const std::string winners = winners_by_length(columns, lengths);
  if (winners.empty()) {
    return section;
  }
  section.answer = winners + step_times(columns, kTypicalLength);
  section.add(chart_by_length({.id = "step", .title = "A whole step", .y_label = "Time per step"},
                              columns));

  const std::string searchers =
      winners_by_length(time_columns(results, "step", {"array", "singly", "doubly"}), lengths);
  if (!searchers.empty()) {
    section.add("Now leave out the ring, and compare the three that search the body. " + searchers);
  }
  section.add(against_the_tick(columns));
  section.add(table_by_length("Time per step. Bold is the fastest, and what ties with it", columns,
                              lengths));
  section.add(growth_table(results, "step", "a step"));
  return section;
}

Section parts_section(const Results& results) {
  Section section{"parts", "Why does an O(1) move not give an O(1) step?", kNoAnswer};
  const std::optional<Parts> list = parts_of(results, "doubly");
  const std::optional<Parts> array = parts_of(results, "array");
  if (list && array) {
    section.answer = why_not_constant(*list, *array);
    section.add(walk_against_scan(results, *list, *array));
    section.add(parts_table(results));
  }
  const auto add_part = [&](const std::string& family, const std::string& noun) {
    const std::vector<Column> columns = time_columns(results, family, variants_of(results));
    section.add(chart_by_length(
        {.id = family, .title = fmt::format("The {} alone", noun), .y_label = "Time per " + noun},
        columns));
    section.add(growth_table(results, family, "a " + noun));
    section.add(folded(table_by_length(fmt::format("Time per {}, at every length", noun), columns,
                                       results.lengths(family))));
  };
  add_part("move", "move");
  add_part("collision", "collision check");
  return section;
}

Table summary_table(const Results& results) {
  std::vector<std::size_t> lengths = results.lengths("step");
  const std::size_t longest = lengths.empty() ? 0 : lengths.back();
  std::erase_if(lengths, [&](std::size_t length) {
    return length != 16 && length != kTypicalLength && length != longest;
  });
  Table table = table_by_length("", time_columns(results, "step", variants_of(results)), lengths);
  table.header.front() = "A step at length";
  return table;
}

}  // namespace snake::report
