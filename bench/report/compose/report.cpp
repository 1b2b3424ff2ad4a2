// The report as a whole, and its last section: the method and the project's own targets.
#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "report/compose/sections.hpp"
#include "support/text.hpp"

namespace snake::report {
namespace {

struct Target {
  std::string what;
  bool is_upper_limit;
  double limit;
  Unit unit;
  Curve figures;  // the worst of them decides

  bool allows(double value) const { return is_upper_limit ? value <= limit : value >= limit; }
};

std::vector<Target> targets_of(const Results& results) {
  std::vector<Target> targets;
  const auto add = [&](const std::string& a, const std::string& b, bool is_upper_limit,
                       double limit, bool only_in_cache) {
    Target target{a + " ÷ " + b, is_upper_limit, limit, Unit::times,
                  ratios(results.times({"step", a}), results.times({"step", b}))};
    if (only_in_cache) {
      std::erase_if(target.figures, [](const auto& entry) {
        return entry.first < TwinVerdict::kShortest || entry.first > TwinVerdict::kLongest;
      });
      target.what +=
          fmt::format(", {} to {}", show(TwinVerdict::kShortest), show(TwinVerdict::kLongest));
    }
    targets.push_back(target);
  };
  add("ring", bench::kBare, true, 1.4, true);
  for (const TwinVerdict& verdict : twin_verdicts(results)) {
    add(verdict.variant, verdict.twin, true, 1.1, true);
  }
  add("ring", "deque-grid", true, 0.9, false);
  add("deque-set", "ring", false, 4, false);

  const Curve ring = results.times({"step", "ring"});
  if (const auto flatness = ratio(at(ring, 1'048'576), at(ring, 16))) {
    targets.push_back({"ring at 1,048,576 ÷ ring at 16", true, 1.3, Unit::times, {{1, *flatness}}});
  }
  const Series memory{"memory", "ring", results.board("memory")};
  Curve allocations;
  for (const Column& column : columns_of(results, memory, kFour, "allocations_per_move")) {
    if (const std::optional<Figure> count = only(column.curve)) {
      allocations[1] = Figure::exactly(std::max(allocations[1].median, count->median));
    }
  }
  targets.push_back({"allocations per step, any of the four", true, 0, Unit::count, allocations});
  targets.push_back({"ring's heap per board cell", true, 9, Unit::bytes,
                     results.counts(memory, "bytes_per_cell")});
  std::erase_if(targets, [](const Target& target) { return target.figures.empty(); });
  return targets;
}

Table targets_table(const Results& results) {
  Table table{
      .caption = "The project's own targets. A ratio compares whole steps, at its worst length",
      .header = {"Comparison", "Target", "Measured", "Verdict"},
      .prose = true};
  for (const Target& target : targets_of(results)) {
    const auto [least, greatest] = std::minmax_element(
        target.figures.begin(), target.figures.end(),
        [](const auto& a, const auto& b) { return a.second.median < b.second.median; });
    const auto& [length, figure] = target.is_upper_limit ? *greatest : *least;
    const bool met = target.allows(figure.median);
    const bool close = target.allows(figure.low) != target.allows(figure.high);
    table.rows.push_back(
        {{target.what},
         {(target.is_upper_limit ? "≤\u00a0" : "≥\u00a0") + show(target.limit, target.unit)},
         {show(figure, target.unit), target.figures.size() > 1 ? "at " + show(length) : ""},
         {met ? "met" : "missed", close ? "within the noise" : "",
          met ? Entry::Tone::best : Entry::Tone::bad}});
  }
  return table;
}

Table missing_table(const Results& results) {
  Table table{.caption = "Not measured", .header = {"Benchmarks", "Lengths", "Why"}, .prose = true};
  for (const auto& [series, measurements] : results.series) {
    Names lengths;
    std::string why;
    for (const auto& [length, measurement] : measurements) {
      if (measurement.repetitions.empty()) {
        why = lengths.empty() ? measurement.why_missing : why;
        lengths.push_back(show(length));
      }
    }
    if (!lengths.empty()) {
      table.rows.push_back({{name_of(series)},
                            {lengths.front() + (lengths.size() > 1 ? " to " + lengths.back() : "")},
                            {why}});
    }
  }
  return table;
}

std::string how_calm(const Results& results, const Reliability& reliability) {
  if (reliability.repetitions.median < 3) {
    return "Most times were measured fewer than three times, so small differences may be chance.";
  }
  if (results.calm_probe_ns <= 0 && reliability.disturbances.empty()) {
    return "These results have no check of how busy the machine was.";
  }
  const std::string doubts =
      reliability.doubtful == 0
          ? (results.calm_probe_ns > 0 ? "No median time is in doubt."
                                       : "Small differences may be noise.")
          : fmt::format(
                "Of the {} times, {} may be too long; each of those has a ? or a “perhaps”.",
                show(reliability.measured), show(reliability.doubtful));
  return reliability.disturbances.empty()
             ? "The machine was calm. " + doubts
             : fmt::format("The machine was not calm: {}. {}",
                           joined(reliability.disturbances, "; "), doubts);
}

}  // namespace

std::string machine_of(const Results& results) {
  return fmt::format("{}, {} CPUs, {}", results.fact("snake_processor"), results.fact("num_cpus"),
                     results.fact("snake_system"));
}

std::string day_of(const Results& results) {
  const std::string date = results.fact("date");
  return date.substr(0, date.find('T'));
}

Section method_section(const Results& results) {
  const Reliability reliability(results);
  Section section{
      "method", "How was it measured?",
      "Counts are exact, and the same on every machine. " + how_calm(results, reliability)};
  section.blocks.emplace_back(Terms{
      {{"Machine", machine_of(results)},
       {"Compiler", results.fact("snake_compiler")},
       {"Flags",
        fmt::format("{} ({})", results.fact("snake_flags"), results.fact("snake_build_type"))},
       {"Commit",
        fmt::format("{}, version {}", results.fact("snake_commit"), results.fact("snake_version"))},
       {"Date", day_of(results)}}});
  const Series game{"game", "ring", results.board("game")};
  if (const std::optional<Figure> moves = only(results.counts(game, "moves"))) {
    section.add(fmt::format(
        "The whole game is one in which the autopilot fills the {} board, in {} steps. Every "
        "structure replays those steps without waiting. It chooses each food in its own way and "
        "pays for that, but the recorded food is used.",
        game.board, show(*moves, Unit::count)));
  }
  section.add(
      "A read or a write is one use of a stored cell, tile or link. They are counted in a second "
      "build of the same source, which is never timed. A nanosecond (ns) is a billionth of a "
      "second. A microsecond (µs) is 1,000 ns, and a millisecond (ms) is 1,000 µs.");
  section.add(fmt::format(
      "A time is the median (the middle one) of its repetitions, typically {:.0f} of them. It is "
      "processor time, so waiting is not counted. Its range holds the middle half of the "
      "repetitions, and ± is half of that: typically {}% here. Two times tie if their ranges "
      "overlap or their medians are within {:.0f}%. The time of a single call or placement is "
      "taken "
      "on the wall clock, and has no range.",
      reliability.repetitions.median, rounded(100 * reliability.spread.median, 1),
      100 * (kTieFactor - 1)));
  if (results.facts.contains("snake_set_aside")) {
    section.add(fmt::format(
        "Other programs can slow a machine down. So a probe, which is a small fixed piece of work, "
        "was timed before and after each repetition. {} repetitions were set aside because the "
        "probe took over 20% longer than on the calm machine. The calmest three of a benchmark "
        "always stay. If most of those were slowed too, its time is in doubt.",
        results.fact("snake_set_aside")));
  }
  section.add(missing_table(results));
  section.add(targets_table(results));
  return section;
}

Names possible_charts(const std::vector<bench::Point>& points) {
  Names ids{"game",      "why",       "player",   "step",         "step-grid", "move",
            "collision", "food-tail", "grow",     "grow-slowest", "memory",    "start",
            "cache",     "twins",     "constant", "interface",    "draw"};
  for (const bench::Point& point : points) {
    if (point.family == "food" && !is_among(ids, "food-" + point.board)) {
      ids.push_back("food-" + point.board);
    }
  }
  return ids;
}

document::Document compose_report(const Results& results) {
  document::Document document{
      kReportTitle,
      fmt::format("Counts are exact. Times are from {} on {}{}", day_of(results),
                  machine_of(results),
                  Reliability(results).doubtful > 0 ? "; a ? marks one that is in doubt." : "."),
      {},
      {}};
  if (results.fact("snake_optimised") != "yes") {
    document.warnings.emplace_back(
        "This build is not optimised, so its times are not those of a finished program.");
  }
  if (!missing_table(results).rows.empty()) {
    document.warnings.emplace_back(
        "Some benchmarks were not measured. The last section lists them, and why.");
  }
  for (const auto compose :
       {fastest_card, why_card, player_card, choices_section, picker_section, wins_section,
        steps_section, parts_section, food_section, grow_section, memory_section, start_section,
        cache_section, library_section, engine_section, draw_section, method_section}) {
    if (Section section = compose(results); !section.answer.empty()) {
      document.sections.push_back(std::move(section));
    }
  }
  // A run of a few benchmarks has no first screen, so it shows what it has.
  if (Section& first = document.sections.front(); first.place == Section::Place::folded) {
    first.place = Section::Place::open;
  }
  return document;
}

}  // namespace snake::report
