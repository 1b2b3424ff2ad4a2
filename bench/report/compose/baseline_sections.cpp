// The variants against the standard library, and the ring against a ring with no interface.
#include <fmt/format.h>

#include "report/analysis/ranking.hpp"
#include "report/analysis/subjects.hpp"
#include "report/compose/charts.hpp"
#include "report/compose/phrases.hpp"
#include "report/compose/sections.hpp"

namespace snake::report {
namespace {

std::optional<Figure> step_time(const Results& results, const std::string& name) {
  return at(results.times({"step", name}), typical_length(results));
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
    behind.push_back(fmt::format("At worst, {} takes {} {} times as long as {}, at length {}.",
                                 verdict.variant, worst.doubtful ? "perhaps" : "about",
                                 rounded(worst.median, 2), verdict.twin,
                                 show(verdict.worst_length)));
  }
  if (level.empty() && behind.empty()) {
    return "";
  }
  const char* const shortfall = far_behind ? "Not always." : "Nearly.";
  return sentences(
      {behind.empty() ? "Yes." : shortfall,
       level.empty()
           ? ""
           : fmt::format("From length {} to {}, {} {} with the same algorithm on a "
                         "standard container, or {} it.",
                         show(TwinVerdict::kShortest), show(TwinVerdict::kLongest), listed(level),
                         level.size() == 1 ? "ties" : "tie", level.size() == 1 ? "beats" : "beat"),
       sentences(behind)});
}

std::string against_deques(const Results& results) {
  const std::optional<Figure> ring = step_time(results, "ring");
  Names parts;
  for (const auto& [name, words] : {std::pair("deque-grid", "a deque with a grid"),
                                    std::pair("deque-set", "a deque with a hash set")}) {
    if (const std::optional<Figure> time = step_time(results, name); time && ring) {
      parts.push_back(fmt::format("{} takes {} the ring", words, times_as_long(*time, *ring)));
    }
  }
  return parts.empty() ? ""
                       : fmt::format("At length {}, {}.", show(typical_length(results)),
                                     joined(parts, ", and "));
}

Table rivals_table(const Results& results) {
  const std::size_t length = typical_length(results);
  Table table{fmt::format("One step, at length {}", show(length)),
              {"Ours", "Standard", "Our time", "Its time", "Ours ÷ its"}};
  const auto add_row = [&](const std::string& ours, const std::string& theirs) {
    const std::optional<Figure> our_time = step_time(results, ours);
    const std::optional<Figure> their_time = step_time(results, theirs);
    if (our_time && their_time) {
      table.rows.push_back({{ours},
                            {theirs},
                            entry_of(our_time),
                            entry_of(their_time),
                            entry_of(ratio(*our_time, *their_time), Unit::times)});
    }
  };
  for (const TwinVerdict& verdict : twin_verdicts(results)) {
    add_row(verdict.variant, verdict.twin);
  }
  add_row("ring", "deque-grid");
  add_row("ring", "deque-set");
  return table;
}

std::string against_the_algorithm(const Results& results, const Figure& ring, const Figure& bare) {
  const std::optional<Figure> array = step_time(results, "array");
  if (!array || !beats(bare, ring) || array->median < 2 * ring.median) {
    return "";
  }
  return fmt::format(
      "That is about {} per step. Using the array instead of the ring costs {} more.",
      show(ring.median - bare.median, Unit::nanoseconds),
      show(array->median - ring.median, Unit::nanoseconds));
}

}  // namespace

Section library_section(const Results& results) {
  Section section{"library", "Do they keep up with the standard library?"};
  section.add(
      "C++ comes with ready-made containers. Three variants have a twin, which runs the same "
      "algorithm on one of them. The ring's nearest rival is a deque: a container that can grow "
      "and shrink at both ends.");
  const std::string answer = sentences({against_twins(results), against_deques(results)});
  section.answer(answer);
  if (answer.empty()) {
    return section;
  }
  Terms designs;
  for (const bench::Structure& baseline : bench::kBaselines) {
    if (baseline.name != "empty") {
      designs.items.emplace_back(baseline.name, baseline.design);
    }
  }
  section.add(designs);
  section.add(rivals_table(results));
  section.add(chart_by_length(
      {.id = "twins", .title = "Three variants and their twins", .y_label = "Time per step"},
      time_columns(results, "step",
                   {"array", "std-vector", "singly", "std-forward-list", "doubly", "std-list"},
                   kSearchers)));
  section.add(chart_by_length(
      {.id = "constant", .title = "The ring and the deques", .y_label = "Time per step"},
      time_columns(results, "step", {"ring", "deque-grid", "deque-index", "deque-set"}, {"ring"})));
  return section;
}

Section interface_section(const Results& results) {
  Section section{"interface", "What does the interface cost?"};
  const std::string name = bare_name(results);
  const std::optional<Figure> ring = step_time(results, "ring");
  const std::optional<Figure> bare = step_time(results, name);
  section.add(
      "One game engine plays every variant, with every set of rules. It reaches a variant through "
      "an interface of virtual functions: calls whose target is looked up while the program runs.");
  if (!ring || !bare) {
    section.answer("");
    return section;
  }
  section.answer(sentences(
      {fmt::format("At length {}, the ring's step takes {} that of a ring with no interface.",
                   show(typical_length(results)), times_as_long(*ring, *bare)),
       against_the_algorithm(results, *ring, *bare)}));
  section.add(Terms{{{name,
                      "the same ring and grid in one struct, with no virtual call and only the "
                      "rules for walls, the snake itself and food"},
                     {"empty",
                      "a variant that stores nothing, so its step is only the engine and its two "
                      "virtual calls"}}});
  section.add(chart_by_length({.id = "interface",
                               .title = "The ring with and without the interface",
                               .y_label = "Time per step"},
                              time_columns(results, "step", {"ring", "empty", name}, {"ring"})));
  return section;
}

}  // namespace snake::report
