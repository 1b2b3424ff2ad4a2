// A step as a whole, taken apart, and beside the baselines.
#include <fmt/format.h>

#include <algorithm>

#include "report/compose/sections.hpp"
#include "support/text.hpp"

namespace snake::report {
namespace {

// "At length 4, doubly and ring tie. From length 16 to 1,024, ring is fastest."
std::string winners_by_length(const Results& results, const Names& subjects) {
  struct Stretch {
    Names winners;
    std::size_t first;
    std::size_t last;
  };
  std::vector<Stretch> stretches;
  for (const std::size_t length : results.lengths("step")) {
    const Contest contest = contest_of(results, "", {"step", ""}, subjects, length);
    if (contest.rivals.size() < 2) {
      continue;
    }
    if (stretches.empty() || stretches.back().winners != contest.winners()) {
      stretches.push_back({contest.winners(), length, length});
    }
    stretches.back().last = length;
  }
  Names parts;
  for (const auto& [winners, first, last] : stretches) {
    const std::string where = first == last
                                  ? "At length " + show(first)
                                  : fmt::format("From length {} to {}", show(first), show(last));
    parts.push_back(fmt::format("{}, {}.", where, winners_in_words(winners)));
  }
  return sentences(parts);
}

std::string about_memmove(const Results& results) {
  return results.fact("snake_array_move") == "memmove"
             ? "In this build, the array's move compiles to one call of memmove, which copies many "
               "segments at once."
             : "";
}

// The four programs, with the lists also at their worst.
Chart programs_chart(const Results& results) {
  std::vector<Column> columns = columns_of(results, {"step", ""}, with_guests(kFour, results));
  bool has_scattered = false;
  for (Column& column : columns_of(results, {"scattered", ""}, {"singly", "doubly"})) {
    has_scattered = has_scattered || !column.curve.empty();
    column.label += ", scattered";
    column.style.dash = document::Dash::dots;
    columns.push_back(column);
  }
  return {
      "step",
      "A step on the four programs",
      plot_by_length("Time per step", columns),
      {sentences({"The lists' nodes lie side by side in memory here, which is their best case.",
                  has_scattered ? "The dotted lines are the same lists with scattered nodes." : "",
                  about_memmove(results)})}};
}

Table growth_table(const Results& results, const Names& names) {
  Table table{"How the cost grows from length 256 to 4,096, with the slope of its line",
              {"Name", "Move", "Check", "Step", "Step's count"}};
  for (const std::string& name : names) {
    if (results.series.contains({"step", name})) {
      table.rows.push_back({{name}});
      for (const char* family : {"move", "collision", "step"}) {
        table.rows.back().push_back(slope_entry(growth(results.times({family, name}))));
      }
      const Curve counts = results.accesses({"step", name});
      table.rows.back().push_back(counts.empty() ? absent("not tracked")
                                                 : slope_entry(growth(counts)));
    }
  }
  return table;
}

std::optional<Figure> time_of(const Results& results, const char* family, const std::string& name) {
  return at(results.times({family, name}), results.typical_length());
}

std::string fewer_but_slower(const Results& results) {
  const std::size_t length = results.typical_length();
  const auto hops = at(results.counts({"collision", "doubly"}, "hops"), length);
  const auto in_list = at(results.accesses({"step", "doubly"}), length);
  const auto in_array = at(results.accesses({"step", "array"}), length);
  if (!hops || !in_list || !in_array || in_list->median >= in_array->median ||
      !beats(*time_of(results, "step", "array"), *time_of(results, "step", "doubly"))) {
    return "";
  }
  return fmt::format(
      "Why is doubly slower, when its step has fewer reads and writes ({} against array's {})? "
      "Because reads do not all cost the same. To find that a cell is free, doubly follows {} "
      "links, and it must wait for each link before it knows where the next node is. The array's "
      "segments lie side by side, so the processor knows every address in advance.",
      show(*in_list, Unit::count), show(*in_array, Unit::count), show(*hops, Unit::count));
}

std::string against_twins(const Results& results) {
  Names level;
  Names behind;
  bool far_behind = false;
  for (const TwinVerdict& verdict : twin_verdicts(results)) {
    if (verdict.keeps_up == TwinVerdict::KeepsUp::yes) {
      level.push_back(verdict.variant);
      continue;
    }
    far_behind = far_behind || verdict.keeps_up == TwinVerdict::KeepsUp::no;
    const Figure& worst = verdict.ratios.at(verdict.worst_length);
    behind.push_back(fmt::format("At worst, {} takes {} {}, at length {}.", verdict.variant,
                                 times_as_long(worst, Figure::exactly(1)), verdict.twin,
                                 show(verdict.worst_length)));
  }
  if (!behind.empty()) {
    return (far_behind ? "Not always. " : "Nearly. ") + sentences(behind);
  }
  return level.empty() ? ""
                       : fmt::format(
                             "Yes. The same algorithm on a standard container is no faster "
                             "than {}.",
                             listed(level));
}

}  // namespace

Section steps_section(const Results& results) {
  Section section{"steps", "How does a step grow with the snake's length?"};
  Names names = bodies_with("scan");
  Names constant;
  for (const char* name : {"array-grid", "singly-grid", "doubly-grid", "ring"}) {
    names.emplace_back(name);
  }
  for (const std::string& name : names) {
    if (const auto slope = growth(results.accesses({"step", name})); slope && *slope < 0.01) {
      constant.push_back(name);
    }
  }
  const std::string winners = winners_by_length(results, with_guests(kFour, results));
  const Chart programs = programs_chart(results);
  if (constant == Names{"doubly-grid", "ring"}) {
    section.answer =
        "It is O(1) only with both a grid and an O(1) move, as on doubly-grid and ring.";
  } else if (!results.lengths("step").empty()) {
    section.answer = winners.empty() ? "This run has too few programs to rank them." : winners;
  }
  section.add(sentences(
      {"A step is one collision check and one move, with no meal. On a log scale, a flat line is "
       "O(1), and a line that climbs steadily is O(n).",
       section.answer == winners ? "" : winners}));
  section.add(programs);
  if (results.series.contains({"step", "doubly-grid"})) {
    std::vector<Column> columns =
        columns_of(results, {"step", ""}, {names.begin() + 3, names.end()});
    section.add(Chart{"step-grid", "A step with a grid on every body, and on a ring without one",
                      plot_by_length("Time per step", columns)});
  }
  const auto table_at = [&](std::size_t length) {
    return body_against_check(
        results, fmt::format("One step at length {}: reads and writes, and time", show(length)),
        {"step", ""}, length);
  };
  const std::size_t typical = results.typical_length();
  section.add(table_at(typical), typical == 1024 ? Table{} : table_at(1024));
  section.add(growth_table(results, with_guests(names, results)));
  return section;
}

Section parts_section(const Results& results) {
  Section section{"parts", "Why does an O(1) move not give an O(1) step?"};
  const std::string length = show(results.typical_length());
  Table table{"A step taken apart, at length " + length, {"Name", "Move", "Check", "Whole step"}};
  const Names names = with_guests({"array", "singly", "doubly", "ring-scan", "ring"}, results);
  std::map<std::string, std::vector<Figure>> parts;
  for (const std::string& name : names) {
    table.rows.push_back({{name}});
    for (const char* family : {"move", "collision", "step"}) {
      const std::optional<Figure> time = time_of(results, family, name);
      table.rows.back().push_back(entry_of(time));
      if (time) {
        parts[name].push_back(*time);
      }
    }
    table.rows.resize(table.rows.size() - (parts[name].empty() ? 1 : 0));
  }
  const std::vector<Figure>& list = parts["doubly"];
  const std::vector<Figure>& array = parts["array"];
  if (list.size() == 3 && array.size() == 3) {
    section.answer = fmt::format(
        "A step must also check for a collision. At length {}, array's move takes {} doubly's, "
        "{} doubly's search takes {} array's.",
        length, times_as_long(array[0], list[0]),
        beats(list[0], array[0]) && beats(array[1], list[1]) ? "but" : "and",
        times_as_long(list[1], array[1]));
    section.add(fewer_but_slower(results));
  } else if (!results.lengths("move").empty() || !results.lengths("collision").empty()) {
    section.answer = "A step must also check for a collision.";
  }
  table.notes = {
      "Each part is timed by itself, through a virtual call. So the parts do not add up exactly, "
      "and one can even come out above the whole step."};
  section.add(table);
  const std::string memmove = about_memmove(results);
  section.add(Chart{"move", "The move alone",
                    plot_by_length("Time per move", columns_of(results, {"move", ""}, names)),
                    memmove.empty() ? Names{} : Names{memmove}});
  section.add(
      Chart{"collision", "The collision check alone",
            plot_by_length("Time per check", columns_of(results, {"collision", ""}, names))});
  return section;
}

Section library_section(const Results& results) {
  Section section{"library", "Do they keep up with the standard library?"};
  const std::size_t length = results.typical_length();
  Table table{fmt::format("One step, at length {}", show(length)),
              {"Ours ÷ standard", "Our time", "Its time", "Ratio"}};
  const auto add_row = [&](const std::string& ours, const std::string& theirs) {
    const auto our_time = time_of(results, "step", ours);
    const auto their_time = time_of(results, "step", theirs);
    if (our_time && their_time) {
      table.rows.push_back({{ours + " ÷ " + theirs},
                            entry_of(our_time),
                            entry_of(their_time),
                            entry_of(ratio(our_time, their_time), Unit::times)});
    }
  };
  for (const TwinVerdict& verdict : twin_verdicts(results)) {
    add_row(verdict.variant, verdict.twin);
  }
  add_row("ring", "deque-grid");
  add_row("ring", "deque-set");
  const auto ring = time_of(results, "step", "ring");
  const auto deque = time_of(results, "step", "deque-grid");
  section.answer =
      sentences({against_twins(results),
                 ring && deque ? fmt::format("With the same grid, a std::deque takes {} the ring.",
                                             times_as_long(*deque, *ring))
                               : ""});
  Terms designs;
  for (const bench::Structure& baseline : bench::kBaselines) {
    if (baseline.name.starts_with("std-") || baseline.name.starts_with("deque-")) {
      designs.items.emplace_back(baseline.name, baseline.design);
    }
  }
  section.blocks.emplace_back(designs);
  section.add(table);
  const auto chart = [&](const char* id, const char* title, const Names& names) {
    section.add(Chart{id, title,
                      plot_by_length("Time per step", columns_of(results, {"step", ""}, names))});
  };
  chart("twins", "Three variants and their twins",
        {"array", "std-vector", "singly", "std-forward-list", "doubly", "std-list"});
  chart("constant", "The ring and the deques", {"ring", "deque-grid", "deque-index", "deque-set"});
  return section;
}

Section engine_section(const Results& results) {
  Section section{"interface", "How much of a step is the game's own engine?"};
  const auto ring = time_of(results, "step", "ring");
  const auto bare = time_of(results, "step", bench::kBare);
  if (ring && bare) {
    section.answer =
        fmt::format("At length {}, the ring's step takes {} that of a ring with no engine.",
                    show(results.typical_length()), times_as_long(*ring, *bare));
  }
  section.add("One engine plays every variant, with every set of rules. Every step includes it.");
  section.blocks.emplace_back(
      Terms{{{bench::kBare,
              "the same ring and grid in one struct, with only the rules for walls, the snake "
              "itself and food"},
             {"empty", "a variant that stores nothing, so its step is only the engine"}}});
  section.add(Chart{"interface", "The ring with and without the engine",
                    plot_by_length("Time per step", columns_of(results, {"step", ""},
                                                               {"ring", "empty", bench::kBare}))});
  return section;
}

}  // namespace snake::report
