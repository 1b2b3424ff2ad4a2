// A step as a whole, and taken apart.
#include <fmt/format.h>

#include <algorithm>

#include "game/rules.hpp"
#include "report/analysis/ranking.hpp"
#include "report/analysis/subjects.hpp"
#include "report/compose/charts.hpp"
#include "report/compose/phrases.hpp"
#include "report/compose/sections.hpp"

namespace snake::report {
namespace {

// Lengths in a row that have the same winners.
struct Stretch {
  Names winners;
  std::size_t first;
  std::size_t last;
};

std::vector<Stretch> stretches_of(const std::vector<Rival>& rivals,
                                  const std::vector<std::size_t>& lengths) {
  std::vector<Stretch> stretches;
  for (const std::size_t length : lengths) {
    const Names winners = fastest(rivals, length);
    if (!stretches.empty() && stretches.back().winners == winners) {
      stretches.back().last = length;
    } else if (!winners.empty()) {
      stretches.push_back({winners, length, length});
    }
  }
  return stretches;
}

// "At length 4, doubly and ring tie. From length 16 to 1,024, ring is fastest." Where the last
// winner takes over from an earlier one, the chart gets a mark.
std::string tell_winners(const Results& results, const Names& subjects, Chart& chart) {
  const std::vector<Stretch> stretches =
      stretches_of(rivals_of(results, "step", subjects), results.lengths("step"));
  Names parts;
  Names overtaken;
  for (const auto& [winners, first, last] : stretches) {
    const std::string where = first == last
                                  ? "At length " + show(first)
                                  : fmt::format("From length {} to {}", show(first), show(last));
    parts.push_back(fmt::format("{}, {}.", where, winners_in_words(winners)));
    const Names& at_the_end = stretches.back().winners;
    if (winners.size() == 1 && !is_among(at_the_end, winners.front()) &&
        !is_among(overtaken, winners.front())) {
      overtaken.push_back(winners.front());
    }
  }
  for (const std::string& loser : overtaken) {
    const std::string& winner = stretches.back().winners.front();
    const auto found =
        find_crossover(results.times({"step", winner}), results.times({"step", loser}));
    if (found) {
      mark_crossover(chart, fmt::format("{} overtakes {}", winner, loser), *found);
    }
  }
  return sentences(parts);
}

std::string against_the_tick(const Results& results) {
  const std::size_t length = typical_length(results);
  const auto ranks = ranking(rivals_of(results, "step", variants_of(results)), length);
  if (ranks.empty()) {
    return "";
  }
  const int tick_ms = rule_sets().front().rules.pace.floor_ms;
  const double share = ranks.back().second.median / (tick_ms * 1e6);
  return fmt::format(
      "Would a player notice? At its fastest, the standard game waits {} ms between two steps. At "
      "length {} the slowest step, on {}, takes about {}% of that{}",
      tick_ms, show(length), ranks.back().first, rounded(100 * share, 1),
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

Entry prediction(const std::string& family, const std::string& name) {
  const bench::Structure* structure = find_structure(name);
  if (structure == nullptr) {
    return absent("none");
  }
  const int move = family == "collision" ? 0 : structure->move_power;
  const int collision = family == "move" ? 0 : structure->collision_power;
  return {growth_class(std::max(move, collision))};
}

Table growth_by_length(const Results& results, const std::string& family, const std::string& job) {
  const std::size_t length = typical_length(results);
  Table table{fmt::format("How the cost of a {} grows, from length 256 to 4,096", job),
              {"Variant", "Theory", "Slope of time", "Slope of count",
               fmt::format("Count at {}", show(length))}};
  for (const std::string& name : variants_of(results)) {
    const Series series{family, name};
    const Curve counts = accesses(results, series);
    const bool untracked = counts.empty() && !results.times(series).empty();
    if (results.series.contains(series)) {
      table.rows.push_back(
          {{name},
           prediction(family, name),
           slope_entry(growth(results.times(series))),
           untracked ? absent("not tracked") : slope_entry(growth(counts)),
           untracked ? absent("not tracked") : entry_of(at(counts, length), Unit::count)});
    }
  }
  return table;
}

struct StepParts {
  Figure move;
  Figure collision;
  Figure step;
};

std::optional<StepParts> parts_of(const Results& results, const std::string& name) {
  const auto time = [&](const char* family) {
    return at(results.times({family, name}), typical_length(results));
  };
  if (!time("move") || !time("collision") || !time("step")) {
    return std::nullopt;
  }
  return StepParts{*time("move"), *time("collision"), *time("step")};
}

std::string why_not_constant(const StepParts& list, const StepParts& array, std::size_t length) {
  const bool reverses = beats(list.move, array.move) && beats(array.step, list.step);
  return fmt::format(
      "A step must also check for a collision. At length {}, array's move takes {} doubly's. {} "
      "doubly's collision check takes {} array's, {} its whole step takes {} array's.",
      show(length), times_as_long(array.move, list.move), reverses ? "But" : "Also,",
      times_as_long(list.collision, array.collision), reverses ? "so" : "and",
      times_as_long(list.step, array.step));
}

std::string fewer_but_slower(const Results& results, const StepParts& list,
                             const StepParts& array) {
  const std::size_t length = typical_length(results);
  const auto hops = at(results.counts({"collision", "doubly"}, "hops"), length);
  const auto in_list = at(accesses(results, {"step", "doubly"}), length);
  const auto in_array = at(accesses(results, {"step", "array"}), length);
  if (!hops || !in_list || !in_array || in_list->median >= in_array->median ||
      !beats(array.step, list.step)) {
    return "";
  }
  return fmt::format(
      "Why is doubly slower, when its step has fewer reads and writes ({} against array's {})? "
      "Because reads do not all cost the same. To find that a cell is free, doubly follows {} "
      "links, and it must wait for each link before it knows where the next node is. The array's "
      "segments lie side by side, so the processor knows every address in advance and reads or "
      "copies several at once.",
      show(in_list->median, Unit::count), show(in_array->median, Unit::count),
      show(hops->median, Unit::count));
}

std::string what_the_ring_does(const Results& results) {
  const auto reads = at(results.counts({"collision", "ring"}, "reads"), typical_length(results));
  return reads ? fmt::format("The ring does not search at all. It asks its grid, with {} read.",
                             show(reads->median, Unit::count))
               : "";
}

// Noise can make a part that is nearly the whole step come out above it. The note then says so.
void add_parts_table(const Results& results, Section& section) {
  Table table{fmt::format("A step taken apart, at length {}", show(typical_length(results))),
              {"Variant", "Move", "Collision check", "Whole step"}};
  Names notes{
      "Each part is timed apart from the whole step, so the parts do not add up exactly. A step "
      "also applies the rules of the game."};
  for (const std::string& name : variants_of(results)) {
    const std::optional<StepParts> parts = parts_of(results, name);
    if (!parts) {
      continue;
    }
    table.rows.push_back({{name}});
    for (const auto& [job, part] :
         {std::pair("move", parts->move), std::pair("collision check", parts->collision)}) {
      table.rows.back().push_back(entry_of(part));
      if (part.median > parts->step.median) {
        notes.push_back(fmt::format(
            "On {}, the {} came out above the whole step. A part cannot really take longer: {}.",
            name, job,
            ties(part, parts->step)
                ? "the two are timed apart and tie, so that part is nearly all of the step"
                : "the two are timed apart and should tie, so one of them was disturbed"));
      }
    }
    table.rows.back().push_back(entry_of(parts->step));
  }
  section.add(table);
  section.add(sentences(notes));
}

}  // namespace

Section fastest_section(const Results& results) {
  Section section{"fastest", "Which is fastest, at which length?"};
  const Names students = students_of(results);
  Chart chart = chart_by_length(
      {.id = "step", .title = "A whole step", .y_label = "Time per step", .open_numbers = true},
      time_columns(results, "step", variants_of(results),
                   students.empty() ? Names{"ring"} : students));
  const std::string winners = tell_winners(results, variants_of(results), chart);
  section.answer(winners);
  if (winners.empty()) {
    return section;
  }
  const std::string searchers = tell_winners(results, kSearchers, chart);
  if (!searchers.empty()) {
    section.add("Now compare only array, singly and doubly, which search the snake. " + searchers);
  }
  section.add(
      "The charts use a log scale: equal distances along an axis multiply the value by the same "
      "number, so tiny and huge values fit together. A flat line is O(1), which means that the "
      "time does not depend on the length n. A line that climbs steadily is O(n) if twice the "
      "length takes twice the time. In a chart's numbers, bold marks the fastest and its ties.");
  section.add(chart);
  section.add(against_the_tick(results));
  section.add(
      "The slope says how steeply a line climbs: 0 is O(1), and 1 is O(n). The count is how often "
      "the code reads or writes the stored snake. Unlike a time, it is exact, and the same on "
      "every machine.");
  section.add(growth_by_length(results, "step", "step"));
  return section;
}

Section parts_section(const Results& results) {
  Section section{"parts", "Why does an O(1) move not give an O(1) step?"};
  const std::optional<StepParts> list = parts_of(results, "doubly");
  const std::optional<StepParts> array = parts_of(results, "array");
  section.answer(list && array ? why_not_constant(*list, *array, typical_length(results)) : "");
  if (list && array) {
    add_parts_table(results, section);
    section.add(sentences({fewer_but_slower(results, *list, *array), what_the_ring_does(results)}));
  }
  const auto add_part = [&](const std::string& family, const std::string& job) {
    section.add(chart_by_length(
        {.id = family, .title = fmt::format("The {} alone", job), .y_label = "Time per " + job},
        time_columns(results, family, variants_of(results), {"doubly"})));
    section.add(growth_by_length(results, family, job));
  };
  add_part("move", "move");
  add_part("collision", "collision check");
  return section;
}

Table summary_table(const Results& results) {
  const std::vector<Rival> rivals = rivals_of(results, "step", variants_of(results));
  Table table{"", {"A step at length"}};
  for (const Rival& rival : rivals) {
    table.header.push_back(rival.name);
  }
  const std::vector<std::size_t> lengths = results.lengths("step");
  for (const std::size_t length : lengths) {
    if (length == 16 || length == typical_length(results) || length == lengths.back()) {
      table.rows.push_back({{show(length)}});
      for (const Rival& rival : rivals) {
        table.rows.back().push_back(entry_of(at(rival.curve, length)));
      }
    }
  }
  return table;
}

}  // namespace snake::report
