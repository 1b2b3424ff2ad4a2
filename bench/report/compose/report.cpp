// The report's frame: its opening, its warnings and its method.
#include <fmt/format.h>

#include "report/analysis/ranking.hpp"
#include "report/analysis/reliability.hpp"
#include "report/analysis/subjects.hpp"
#include "report/compose/phrases.hpp"
#include "report/compose/sections.hpp"

namespace snake::report {
namespace {

Names warnings_of(const Results& results) {
  const Reliability reliability(results);
  Names warnings;
  if (!reliability.disturbances.empty()) {
    warnings.push_back(fmt::format(
        "This run was disturbed: {}. Trust the counts and the large differences. For the small "
        "ones, close other programs and run it again.",
        joined(reliability.disturbances, "; ")));
  }
  if (reliability.doubtful > 0) {
    warnings.push_back(fmt::format(
        "{} of the {} times {} doubtful, because the machine was slow during most attempts to "
        "measure {}. A doubtful time may be too long. It has a ? in tables and a dotted circle in "
        "charts, and a sentence that uses it says “perhaps”.",
        show(reliability.doubtful), show(reliability.measured),
        reliability.doubtful == 1 ? "is" : "are", reliability.doubtful == 1 ? "it" : "them"));
  }
  if (reliability.repetitions.median < 3) {
    warnings.emplace_back(
        "Most times were measured fewer than three times, so their spread is not known and small "
        "differences may be chance.");
  }
  if (reliability.missing > 0) {
    warnings.emplace_back(
        "Some benchmarks were not measured. The last section lists them, and why.");
  }
  return warnings;
}

std::string answer_as_ratios(const std::vector<Rival>& rivals, std::size_t length) {
  const auto ranks = ranking(rivals, length);
  if (ranks.size() < 2) {
    return "";
  }
  const auto& [winner, best] = ranks.front();
  Names others;
  for (std::size_t i = 1; i < ranks.size(); ++i) {
    const std::string factor = times_as_long(ranks[i].second, best);
    others.push_back(
        fmt::format("{} on {}", factor.substr(0, factor.rfind(" as")), ranks[i].first));
  }
  return fmt::format("With a snake of {} segments, {}. Compared with {}, a step takes {}.",
                     show(length), winners_in_words(fastest(rivals, length)), winner,
                     listed(others));
}

Table ratio_table(const std::vector<Rival>& rivals, std::size_t length) {
  const auto ranks = ranking(rivals, length);
  Table table{fmt::format("One step, at length {}", show(length)), {"Variant", "Time"}};
  for (const auto& [name, figure] : ranks) {
    table.header.resize(3, "Compared with " + name);
    table.rows.push_back({{name},
                          entry_of(figure),
                          {show(figure.median / ranks.front().second.median, Unit::times)}});
  }
  return table;
}

Table missing_table(const Results& results) {
  Table table{.caption = "Not measured", .header = {"Benchmarks", "Lengths", "Why"}, .prose = true};
  for (const auto& [series, measurements] : results.series) {
    Names lengths;
    std::string why;
    for (const auto& [length, measurement] : measurements) {
      if (measurement.nanoseconds.empty()) {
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

Table doubtful_table(const Results& results) {
  Table table{.caption = "The doubtful times",
              .header = {"Benchmarks", "Lengths"},
              .folded = true,
              .prose = true};
  for (const auto& [series, measurements] : results.series) {
    Names lengths;
    for (const auto& [length, measurement] : measurements) {
      if (results.is_doubtful(measurement)) {
        lengths.push_back(show(length));
      }
    }
    if (!lengths.empty()) {
      table.rows.push_back({{name_of(series)}, {joined(lengths, "; ")}});
    }
  }
  return table;
}

std::string about_probes(const Results& results) {
  if (!results.context.contains("snake_set_aside")) {
    return "These results have no check of how busy the machine was, so no time is marked as "
           "doubtful.";
  }
  return fmt::format(
      "Other programs can slow a machine down. So a probe, which is a small fixed piece of work, "
      "was timed before and after each repetition. {} repetitions were set aside because the probe "
      "took over 20% longer than on the calm machine. The calmest three of a benchmark always "
      "stay. If most of those were slowed too, its time is doubtful, and its range reaches down by "
      "as much as the probe was slowed.",
      results.fact("snake_set_aside"));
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

Section intro_section(const Results& results) {
  Section section{"intro", "Which data structure suits a snake?"};
  section.add(
      "The board of Snake is made of square cells. The snake is a row of segments, one per cell, "
      "from its head to its tail. Its length is the number of segments. This project has four "
      "variants of the game, which differ only in how they store the snake.");
  section.blocks.emplace_back(StructuresPicture{});
  section.add("In one step of the game, the snake advances by one cell. A step has three jobs:");
  section.add(Terms{{{"Collision check", "Is the cell ahead free, or is it a wall or the snake?"},
                     {"Move", "The head enters that cell, and the tail leaves its own."},
                     {"Placing food",
                      "After a meal, an empty cell is chosen for the next food. Meals are rare, so "
                      "this job is timed by itself, and the timed steps have no meal."}}});
  const std::vector<Rival> rivals = rivals_of(results, "step", variants_of(results));
  const std::size_t length = typical_length(results);
  section.answer(answer_as_ratios(rivals, length));
  section.add(
      "These times are tiny. A nanosecond (ns) is a billionth of a second. A microsecond (µs) is "
      "1,000 ns, and a millisecond (ms) is 1,000 µs. Everything was timed many times. A table "
      "shows the middle result, and ± says how much the results vary. Two times tie when this run "
      "cannot tell which is shorter.");
  section.add(ratio_table(rivals, length));
  return section;
}

Section method_section(const Results& results) {
  const Reliability reliability(results);
  Section section{"method", "How was it measured?"};
  section.add(Terms{{{"Machine", machine_of(results)},
                     {"Compiler", results.fact("snake_compiler")},
                     {"Flags", fmt::format("{} ({})", results.fact("snake_flags"),
                                           results.fact("snake_build_type"))},
                     {"Commit", fmt::format("{}, version {}", results.fact("snake_commit"),
                                            results.fact("snake_version"))},
                     {"Date", day_of(results)}}});
  section.add(fmt::format(
      "A benchmark times one job on one structure at one length, and each timing of it is a "
      "repetition. A time in this report is the median (the middle one) of the repetitions, "
      "typically {:.0f} of them. It is processor time, so waiting is not counted. Its range holds "
      "the middle half of the repetitions. A short upright bar in a chart shows that range, and ± "
      "in a table is half of it: typically {}% here. Two times tie if their ranges overlap or "
      "their medians are within {:.0f}%. A crossover's range is where the two lines tie.",
      reliability.repetitions.median, rounded(100 * reliability.spread.median, 1),
      100 * (kTieFactor - 1)));
  section.add(about_probes(results));
  section.add(
      "The timed snake follows a closed path on a board that is at most half full. The collision "
      "check asks about empty cells, as it does in every step that the snake survives. Reads and "
      "writes are exact counts from a second build of the same source, which is never timed. The "
      "unlucky placement of food comes from one series of 200 to 2,000 placements, each timed by "
      "the wall clock, so it has no range and is never marked as doubtful.");
  section.add(doubtful_table(results));
  section.add(missing_table(results));
  section.add(targets_table(results));
  return section;
}

Document compose_report(const Results& results) {
  return {.title = "Snake on four data structures, measured",
          .subtitle = fmt::format("Run of {} on {}", day_of(results), machine_of(results)),
          .warnings = warnings_of(results),
          .sections = {intro_section(results), fastest_section(results), parts_section(results),
                       food_section(results), library_section(results), interface_section(results),
                       memory_section(results), cache_section(results), draw_section(results),
                       game_section(results), method_section(results)}};
}

}  // namespace snake::report
