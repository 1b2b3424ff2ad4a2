#include "report/compose/comparison.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "report/analysis/conclusions.hpp"
#include "report/analysis/reliability.hpp"
#include "report/analysis/shared_results.hpp"
#include "report/compose/charts.hpp"
#include "report/compose/sections.hpp"
#include "suite/catalogue.hpp"
#include "support/error.hpp"
#include "support/files.hpp"

namespace snake::report {
namespace {

// The shortest kind of name that tells the files apart: ada.json, ada/results.json, or the path.
Names labels_of(const std::vector<Run>& runs) {
  std::array<Names, 3> kinds;
  for (const Run& run : runs) {
    const fs::path path = fs::absolute(run.file).lexically_normal();
    kinds[0].push_back(shown(path.stem()));
    kinds[1].push_back(shown(path.parent_path().filename()));
    kinds[2].push_back(printable(run.file));
  }
  for (const Names& labels : kinds) {
    if (std::set(labels.begin(), labels.end()).size() == runs.size()) {
      return labels;
    }
  }
  return kinds.back();
}

// One question, with each run's conclusion.
struct Row {
  std::vector<Conclusion> answers;
  std::size_t last_length;  // the answers are the same from the first's length to this one

  std::string question() const {
    const Conclusion& first = answers.front();
    if (first.length == 0) {
      return first.question;
    }
    return first.length == last_length
               ? fmt::format("{} Length {}", first.question, show(first.length))
               : fmt::format("{} Length {} to {}", first.question, show(first.length),
                             show(last_length));
  }
};

enum class Agreement : std::uint8_t { same, open, differs };

// From the earliest start of the ranges to the latest end.
Crossover widest_range(const Row& row) {
  Crossover range = *row.answers.front().range;
  for (const Conclusion& conclusion : row.answers) {
    range.earliest = std::min(range.earliest, conclusion.range->earliest);
    range.latest = std::max(range.latest, conclusion.range->latest);
    range.doubtful = range.doubtful || conclusion.range->doubtful;
  }
  return range;
}

Agreement agreement_on(const Row& row) {
  const auto all = [&](auto holds) {
    return std::all_of(row.answers.begin(), row.answers.end(), holds);
  };
  const Conclusion& first = row.answers.front();
  if (first.range) {
    const bool overlap = all([&](const Conclusion& a) {
      return all([&](const Conclusion& b) { return ranges_overlap(*a.range, *b.range, a.scale); });
    });
    return overlap ? Agreement::same : Agreement::differs;
  }
  if (all([&](const Conclusion& other) { return other.answer == first.answer; })) {
    return Agreement::same;
  }
  const bool one_fits_all =
      std::any_of(first.possible.begin(), first.possible.end(), [&](const std::string& answer) {
        return all([&](const Conclusion& other) { return is_among(other.possible, answer); });
      });
  return one_fits_all ? Agreement::open : Agreement::differs;
}

// The runs have the same benchmarks, but one may lack a counter that a question needs.
std::vector<Row> rows_of(const std::vector<Run>& runs) {
  std::vector<Row> rows;
  for (const Conclusion& conclusion : conclusions_of(runs.front().results)) {
    rows.push_back({{conclusion}, conclusion.length});
  }
  for (std::size_t i = 1; i < runs.size(); ++i) {
    for (const Conclusion& conclusion : conclusions_of(runs[i].results)) {
      for (Row& row : rows) {
        if (row.answers.size() == i && row.answers.front().question == conclusion.question &&
            row.last_length == conclusion.length) {
          row.answers.push_back(conclusion);
        }
      }
    }
  }
  std::erase_if(rows, [&](const Row& row) { return row.answers.size() != runs.size(); });

  std::vector<Row> merged;
  const auto alike = [](const Conclusion& a, const Conclusion& b) {
    return a.question == b.question && a.answer == b.answer;
  };
  for (const Row& row : rows) {
    if (!merged.empty() &&
        std::equal(row.answers.begin(), row.answers.end(), merged.back().answers.begin(), alike)) {
      merged.back().last_length = row.last_length;
    } else {
      merged.push_back(row);
    }
  }
  return merged;
}

// "ring (ada and bo); doubly (cy)"
std::string answers_by_run(const Row& row, const Names& labels) {
  Names parts;
  Names told;
  for (const Conclusion& conclusion : row.answers) {
    if (is_among(told, conclusion.answer)) {
      continue;
    }
    told.push_back(conclusion.answer);
    Names who;
    for (std::size_t i = 0; i < labels.size(); ++i) {
      if (row.answers[i].answer == conclusion.answer) {
        who.push_back(labels[i]);
      }
    }
    parts.push_back(fmt::format("{}: {}.", listed(who), conclusion.answer));
  }
  return joined(parts, " ");
}

std::array<Table, 3> tables_by_agreement(const std::vector<Run>& runs, const Names& labels) {
  std::array<Table, 3> tables{
      {{.caption = "The same on every run", .header = {"Question", "Answer"}, .prose = true},
       {.caption = "No run contradicts another, but some cannot tell",
        .header = {"Question", "Answers"},
        .prose = true},
       {.caption = "The runs differ", .header = {"Question", "Answers"}, .prose = true}}};
  for (const Row& row : rows_of(runs)) {
    const Agreement agreement = agreement_on(row);
    const Conclusion& first = row.answers.front();
    std::string text = agreement == Agreement::same ? first.answer : answers_by_run(row, labels);
    if (agreement == Agreement::same && first.range) {
      text = crossover_in_words(widest_range(row), first.scale);
    }
    tables[static_cast<std::size_t>(agreement)].rows.push_back({{row.question()}, {text}});
  }
  return tables;
}

Section runs_section(const std::vector<Run>& runs, const Names& labels) {
  Section section{"runs", "Which runs are compared?"};
  section.add(
      "A run is one measurement of Snake on four data structures (array, singly, doubly and ring), "
      "made with one machine, compiler and version of the code. Each run's own report explains the "
      "structures and the terms; snake-report --from FILE draws it.");
  Table table{.caption = "The runs",
              .header = {"Run", "Machine", "Compiler", "Commit", "Noise"},
              .prose = true};
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const Results& results = runs[i].results;
    const bool calm = Reliability(results).disturbances.empty();
    table.rows.push_back({{labels[i]},
                          {machine_of(results)},
                          {results.fact("snake_compiler"), results.fact("snake_flags")},
                          {results.fact("snake_commit"), day_of(results)},
                          calm ? Entry{"low"} : Entry{"disturbed", "", Entry::Tone::bad}});
  }
  section.add(table);
  return section;
}

Section ratios_section(const std::vector<Run>& runs, const Names& labels) {
  Section section{"ratios", "How much do the ratios vary?"};
  section.add(
      "A fast machine shortens every time, so ratios compare better than times. “A ÷ B” is A's "
      "time "
      "divided by B's: 2× means that A takes twice as long. ± is the spread within one run, which "
      "a "
      "short line shows in the charts. A ? marks a ratio that was measured on a slowed machine.");
  std::vector<std::vector<KeyRatio>> by_run;
  by_run.reserve(runs.size());
  for (const Run& run : runs) {
    by_run.push_back(key_ratios(run.results));
  }
  Table table{"Ratios across the runs", {"Ratio", "Lowest run", "Median of runs", "Highest run"}};
  std::vector<Chart> charts;
  for (std::size_t index = 0; index < by_run.front().size(); ++index) {
    std::vector<Column> columns;
    std::vector<Figure> figures;
    std::vector<double> medians;
    for (std::size_t i = 0; i < runs.size(); ++i) {
      figures.push_back(by_run[i].at(index).figure);
      medians.push_back(figures.back().median);
      columns.push_back({labels[i], {Colour::blue, Marker::circle}, {{1, figures.back()}}});
    }
    const auto [lowest, highest] = std::minmax_element(
        figures.begin(), figures.end(), [](auto& a, auto& b) { return a.median < b.median; });
    const std::string& what = by_run.front()[index].what;
    table.rows.push_back({{what},
                          entry_of(*lowest, Unit::times),
                          {show(summarise(medians).median, Unit::times)},
                          entry_of(*highest, Unit::times)});
    charts.push_back(bar_chart({.id = fmt::format("ratio-{}", index + 1),
                                .title = what,
                                .y_label = "Ratio of the times",
                                .unit = Unit::times,
                                .folded = index > 0},
                               columns));
  }
  section.add(table);
  for (Chart& chart : charts) {
    section.add(std::move(chart));
  }
  return section;
}

Section times_section(const std::vector<Run>& runs, const Names& labels) {
  Section section{"times", "How long does a step take on each?"};
  section.add(
      "In one step the snake checks the cell ahead and moves into it. A nanosecond (ns) is a "
      "billionth of a second. A microsecond (µs) is 1,000 ns, and a millisecond (ms) is 1,000 µs.");
  const std::size_t length = typical_length(runs.front().results);
  const Names four = bench::names_of(bench::kVariants);
  Table table{fmt::format("One step, with a snake of {} segments", show(length)), {"Run"}};
  table.header.insert(table.header.end(), four.begin(), four.end());
  for (std::size_t i = 0; i < runs.size(); ++i) {
    table.rows.push_back({{labels[i]}});
    for (const std::string& name : four) {
      table.rows.back().push_back(entry_of(at(runs[i].results.times({"step", name}), length)));
    }
  }
  section.add(table);
  return section;
}

// Cuts every run down to what they all measured, and returns a sentence about that.
std::string cut_to_shared(std::vector<Run>& runs) {
  std::size_t most = 0;
  for (Run& run : runs) {
    most = std::max(most, Reliability(run.results).measured);
    run.results = without_students(std::move(run.results));
  }
  Results& first = runs.front().results;
  std::size_t shared = keep_shared(first, first);
  if (shared == 0) {
    throw InputError(runs.front().file, 0, "it measured only a student's own variant");
  }
  for (const Run& run : runs) {
    shared = keep_shared(first, run.results);
    if (shared == 0) {
      throw InputError(run.file, 0, "it shares no benchmark with the files before it");
    }
  }
  for (Run& run : runs) {
    keep_shared(run.results, first);
  }
  return shared == most ? fmt::format("All runs have the same {} benchmarks.", show(shared))
                        : fmt::format(
                              "Only the {} benchmarks that all runs have are compared; the largest "
                              "run has {}. Students' own variants are always left out.",
                              show(shared), show(most));
}

}  // namespace

Document compose_comparison(std::vector<Run> runs) {
  const Names labels = labels_of(runs);
  Section summary = runs_section(runs, labels);
  Names warnings;
  Names disturbed;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    if (!Reliability(runs[i].results).disturbances.empty()) {
      disturbed.push_back(labels[i]);
    }
  }
  if (!disturbed.empty()) {
    warnings.push_back(
        fmt::format("The machine was disturbed during {}. A small difference there may be noise.",
                    listed(disturbed)));
  }
  summary.add(cut_to_shared(runs));

  const auto [same, open, differing] = tables_by_agreement(runs, labels);
  summary.answer(fmt::format(
      "Conclusions that hold on all {} runs: {}. Conclusions that differ: {}. Too close to tell on "
      "some runs: {}.",
      runs.size(), same.rows.size(), differing.rows.size(), open.rows.size()));

  Section agree{"agree", "Which conclusions hold on all?"};
  agree.add(same.rows.empty()
                ? "None."
                : "A range holds on all if the runs' own ranges overlap. The range "
                  "shown covers them all. Two times tie if a run cannot tell which is "
                  "shorter.");
  agree.add(same);
  Section differ{"differ", "Which conclusions differ?"};
  differ.add(differing.rows.empty() ? "None: no run contradicts another."
                                    : "No one answer to these questions fits every run.");
  differ.add(differing);
  differ.add(open);
  return {.title = "Snake on four data structures, compared",
          .subtitle = fmt::format("{} runs side by side", runs.size()),
          .warnings = warnings,
          .sections = {summary, agree, differ, ratios_section(runs, labels),
                       times_section(runs, labels)}};
}

}  // namespace snake::report
