// The variants against the standard library, and the targets that they are held to.
#include <fmt/format.h>

#include <algorithm>

#include "report/compose/figures.hpp"
#include "report/compose/sections.hpp"

namespace snake::report {
namespace {

enum class Bound : std::uint8_t { at_most, at_least };

struct Target {
  std::string what;
  Bound bound;
  double limit;
  Unit unit;
  Curve figures;  // the worst of them decides

  bool allows(double value) const {
    return bound == Bound::at_most ? value <= limit : value >= limit;
  }

  const Curve::value_type& worst() const {
    const auto [least, greatest] = std::minmax_element(
        figures.begin(), figures.end(),
        [](const auto& a, const auto& b) { return a.second.median < b.second.median; });
    return bound == Bound::at_most ? *greatest : *least;
  }
};

Curve step_ratios(const Results& results, const std::string& name, const std::string& rival) {
  const Curve rivals = results.times({"step", rival});
  Curve ratios;
  for (const auto& [length, figure] : results.times({"step", name})) {
    if (rivals.contains(length)) {
      ratios[length] = ratio(figure, rivals.at(length));
    }
  }
  return ratios;
}

// Targets that compare two structures at each length.
std::vector<Target> ratio_targets(const Results& results) {
  std::vector<Target> targets;
  const auto add = [&](std::string_view name, std::string_view rival, Bound bound, double limit) {
    targets.push_back({fmt::format("{} ÷ {}", name, rival), bound, limit, Unit::times,
                       step_ratios(results, std::string(name), std::string(rival))});
  };
  for (const bench::Structure& variant : bench::kVariants) {
    if (!variant.twin.empty()) {
      add(variant.name, variant.twin, Bound::at_most, 1.1);
      std::erase_if(targets.back().figures,
                    [](const auto& entry) { return entry.first < 64 || entry.first > 16'384; });
    }
  }
  add("ring", "empty", Bound::at_most, 1.5);
  add("ring", "deque-grid", Bound::at_most, 0.9);
  add("deque-set", "ring", Bound::at_least, 4);
  return targets;
}

void add_other_targets(const Results& results, std::vector<Target>& targets) {
  constexpr std::size_t kShort = 16;
  constexpr std::size_t kLong = 1'048'576;
  const Curve ring = results.times({"step", "ring"});
  Curve flatness;
  if (ring.contains(kShort) && ring.contains(kLong)) {
    flatness[kLong] = ratio(ring.at(kLong), ring.at(kShort));
  }
  targets.push_back({fmt::format("ring at {} ÷ ring at {}", show(kLong), show(kShort)),
                     Bound::at_most, 1.3, Unit::times, flatness});

  Curve allocations;
  Curve ring_bytes;
  for (const std::string& board : results.boards("memory")) {
    for (const bench::Structure& variant : bench::kVariants) {
      const Series series{"memory", std::string(variant.name), board};
      for (const auto& [length, count] : results.counts(series, "allocations_a_move")) {
        allocations[length] = Figure::exactly(std::max(allocations[length].median, count.median));
      }
    }
    ring_bytes = results.counts({"memory", "ring", board}, "bytes_a_cell");
  }
  targets.push_back(
      {"allocations per move, any variant", Bound::at_most, 0, Unit::count, allocations});
  targets.push_back({"ring's heap per board cell", Bound::at_most, 9, Unit::bytes, ring_bytes});
}

std::vector<Entry> row_of(const Target& target) {
  std::vector<Entry> row{
      {target.what},
      {(target.bound == Bound::at_most ? "≤\u00a0" : "≥\u00a0") + show(target.limit, target.unit)}};
  if (target.figures.empty()) {
    row.insert(row.end(), 2, absent());
    return row;
  }
  const auto& [length, figure] = target.worst();
  const bool met = target.allows(figure.median);
  const bool close = target.allows(figure.low) != target.allows(figure.high);
  row.push_back(
      {show(figure.median, target.unit), target.figures.size() > 1 ? "at " + show(length) : ""});
  const auto misses =
      std::count_if(target.figures.begin(), target.figures.end(),
                    [&](const auto& entry) { return !target.allows(entry.second.median); });
  Names notes;
  if (!met && target.figures.size() > 1) {
    notes.push_back(fmt::format("at {} of {} lengths", misses, target.figures.size()));
  }
  if (close) {
    notes.emplace_back("within the noise");
  }
  row.push_back(
      {met ? "met" : "missed", join(notes, ", "), met ? Entry::Tone::best : Entry::Tone::bad});
  return row;
}

std::string verdict(const std::vector<Target>& targets) {
  std::size_t measured = 0;
  Names misses;
  for (const Target& target : targets) {
    if (!target.figures.empty()) {
      ++measured;
      const auto& [length, worst] = target.worst();
      if (!target.allows(worst.median)) {
        misses.push_back(
            fmt::format("{} ({}{})", target.what, show(worst.median, target.unit),
                        target.figures.size() > 1 ? " at length " + show(length) : ""));
      }
    }
  }
  if (measured == 0) {
    return kNoAnswer;
  }
  return fmt::format("{} of the {} targets that were measured are met.{}", measured - misses.size(),
                     measured, misses.empty() ? "" : " Missed: " + listed(misses) + '.');
}

std::string interview_answer(const Results& results) {
  constexpr std::size_t kLength = 1024;
  const auto set = at(results.times({"step", "deque-set"}), kLength);
  const auto ring = at(results.times({"step", "ring"}), kLength);
  if (!set || !ring) {
    return "";
  }
  return fmt::format(
      " The usual interview answer, a deque and a hash set, takes {} the ring at length {}.",
      times_as_long(*set, *ring), show(kLength));
}

}  // namespace

Section targets_section(const Results& results) {
  Section section{"targets", "Do they keep up with the standard library?"};
  std::vector<Target> targets = ratio_targets(results);
  add_other_targets(results, targets);
  section.answer = verdict(targets) + interview_answer(results);
  if (section.answer == kNoAnswer) {
    return section;
  }

  Table table{"Targets. A ratio is of median times for a whole step, at its worst length",
              {"Comparison", "Target", "Measured", "Verdict"}};
  for (const Target& target : targets) {
    table.rows.push_back(row_of(target));
  }
  section.add(table);
  section.add(
      "A twin runs a variant's algorithm on a standard container, and is compared with it from "
      "length 64 to 16,384. The ring is compared at every length.");

  const std::vector<std::size_t> lengths = results.lengths("step");
  const std::vector<Column> twins = time_columns(
      results, "step", {"array", "std-vector", "singly", "std-forward-list", "doubly", "std-list"});
  const std::vector<Column> constant =
      time_columns(results, "step", {"ring", "deque-grid", "deque-index", "deque-set", "empty"});
  section.add(chart_by_length(
      {.id = "twins", .title = "Three variants and their twins", .y_label = "Time per step"},
      twins));
  section.add(chart_by_length(
      {.id = "constant", .title = "The ring and other O(1) steps", .y_label = "Time per step"},
      constant));
  section.add(folded(table_by_length("Time per step, with the twins", twins, lengths)));
  section.add(folded(table_by_length("Time per step, for the O(1) structures", constant, lengths)));
  return section;
}

}  // namespace snake::report
