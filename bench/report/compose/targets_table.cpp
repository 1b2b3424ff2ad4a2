// The speed and memory targets that the project sets for its own code.
#include <fmt/format.h>

#include <algorithm>

#include "report/analysis/ranking.hpp"
#include "report/analysis/subjects.hpp"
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

// Targets that compare two structures at each length.
std::vector<Target> ratio_targets(const Results& results) {
  std::vector<Target> targets;
  const auto add = [&](const std::string& name, const std::string& rival, Bound bound,
                       double limit) {
    targets.push_back({fmt::format("{} ÷ {}", name, rival), bound, limit, Unit::times,
                       ratios(results.times({"step", name}), results.times({"step", rival}))});
  };
  const auto only_lengths = [&](std::size_t shortest, std::size_t longest) {
    std::erase_if(targets.back().figures, [&](const auto& entry) {
      return entry.first < shortest || entry.first > longest;
    });
    targets.back().what += fmt::format(", {} to {}", show(shortest), show(longest));
  };
  for (const bench::Structure& variant : bench::kVariants) {
    if (!variant.twin.empty()) {
      add(std::string(variant.name), std::string(variant.twin), Bound::at_most, 1.1);
      only_lengths(TwinVerdict::kShortest, TwinVerdict::kLongest);
    }
  }
  add("ring", bare_name(results), Bound::at_most, 1.5);
  only_lengths(16, 16'384);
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
      {"allocations per step, any variant", Bound::at_most, 0, Unit::count, allocations});
  targets.push_back({"ring's heap per board cell", Bound::at_most, 9, Unit::bytes, ring_bytes});
}

std::vector<Entry> target_row(const Target& target) {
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
      {entry_of(figure, target.unit).text, target.figures.size() > 1 ? "at " + show(length) : ""});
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
      {met ? "met" : "missed", joined(notes, ", "), met ? Entry::Tone::best : Entry::Tone::bad});
  return row;
}

}  // namespace

Table targets_table(const Results& results) {
  std::vector<Target> targets = ratio_targets(results);
  add_other_targets(results, targets);
  Table table{
      .caption = "The project's own targets. A ratio compares whole steps, at its worst length",
      .header = {"Comparison", "Target", "Measured", "Verdict"},
      .prose = true};
  for (const Target& target : targets) {
    table.rows.push_back(target_row(target));
  }
  return table;
}

}  // namespace snake::report
