// The report's frame: what was measured where, how far to trust it, and how it was done.
#include <fmt/format.h>

#include <algorithm>

#include "report/compose/figures.hpp"
#include "report/compose/sections.hpp"

namespace snake::report {
namespace {

// What can be said of the run as a whole.
struct Survey {
  std::vector<double> repetitions;
  std::vector<double> spreads;
  Table missing{
      .caption = "Not measured", .header = {"Benchmarks", "Lengths", "Why"}, .prose = true};

  explicit Survey(const Results& results) {
    for (const auto& [series, measurements] : results.series) {
      Names lengths;
      std::string why;
      for (const auto& [length, measurement] : measurements) {
        if (measurement.nanoseconds.empty()) {
          why = lengths.empty() ? measurement.why_missing : why;
          lengths.push_back(show(length));
        } else {
          repetitions.push_back(static_cast<double>(measurement.nanoseconds.size()));
          spreads.push_back(summarise(measurement.nanoseconds).spread());
        }
      }
      if (!lengths.empty()) {
        const std::string name = name_of(series, 0);
        missing.rows.push_back(
            {{name.substr(0, name.rfind('/'))},
             {lengths.front() + (lengths.size() > 1 ? " to " + lengths.back() : "")},
             {why}});
      }
    }
  }
};

Names warnings_of(const Survey& survey) {
  Names warnings;
  const double spread = summarise(survey.spreads).high;
  if (summarise(survey.repetitions).median < 3) {
    warnings.emplace_back(
        "Most points were run fewer than three times, so their spread is not known and small "
        "differences may be chance.");
  } else if (spread > 0.1) {
    warnings.push_back(fmt::format(
        "The machine was noisy: a quarter of the times spread by ±{:.0f}% or more. Trust the "
        "counts "
        "and the large differences, and run again on a quiet machine for the small ones.",
        100 * spread));
  }
  if (!survey.missing.rows.empty()) {
    warnings.emplace_back("Some points were not measured. The last section lists them, and why.");
  }
  return warnings;
}

Section method_section(const Results& results, const Survey& survey) {
  Section section{"method", "Method"};
  section.add(fmt::format(
      "Each time is the median CPU time of a point's repetitions, typically {:.0f}. Whiskers in "
      "charts reach from the lower to the upper quartile, and ± in tables is half of that range: "
      "typically {}% here, which a chart's marker may hide. Two times tie if those ranges overlap "
      "or the medians are within 5%.",
      summarise(survey.repetitions).median, rounded(100 * summarise(survey.spreads).median, 1)));
  if (results.context.contains("snake_set_aside")) {
    section.add(fmt::format(
        "The points ran in rounds, with rivals next to each other and each repetition in a process "
        "of its own. A fixed probe was timed before and after each, and {} repetitions were set "
        "aside because it ran over 20% slower than on the calm machine.",
        results.fact("snake_set_aside")));
  }
  section.add(
      "Steps and moves are those of a snake that travels round a closed path on a board at most "
      "half full. The collision check asks about empty cells, as every step that is survived does. "
      "Reads and writes are exact counts from a second build of the same source, which is never "
      "timed. A slope is 0 for a constant cost and 1 for a cost in proportion to the length.");
  section.add(
      "The slow tail of food is the 99th percentile of 200 to 2,000 placements, each timed by the "
      "wall clock. It includes one reading of that clock, and a batch of five counts as one "
      "placement.");

  Table structures{.caption = "The structures", .header = {"Name", "Design"}, .prose = true};
  for (const std::string& name : structures_of(results)) {
    const bench::Structure* structure = find_structure(name);
    structures.rows.push_back(
        {{name}, {structure == nullptr ? "a student's variant" : std::string(structure->design)}});
  }
  section.add(structures);
  section.add(survey.missing);
  return section;
}

}  // namespace

Document compose(const Results& results) {
  const Survey survey(results);
  const std::string date = results.fact("date");
  return {
      .title = "Snake on four data structures, measured",
      .facts = {{"Machine", fmt::format("{}, {} CPUs, {}", results.fact("snake_processor"),
                                        results.fact("num_cpus"), results.fact("snake_system"))},
                {"Compiler", results.fact("snake_compiler")},
                {"Flags", fmt::format("{} ({})", results.fact("snake_flags"),
                                      results.fact("snake_build_type"))},
                {"Commit", fmt::format("{}, version {}", results.fact("snake_commit"),
                                       results.fact("snake_version"))},
                {"Date", date.substr(0, date.find('T'))}},
      .warnings = warnings_of(survey),
      .questions = {fastest_section(results), parts_section(results), food_section(results),
                    targets_section(results), memory_section(results), cache_section(results),
                    draw_section(results), game_section(results)},
      .method = method_section(results, survey)};
}

}  // namespace snake::report
