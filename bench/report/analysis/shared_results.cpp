#include "report/analysis/shared_results.hpp"

#include "report/analysis/subjects.hpp"

namespace snake::report {

Results without_students(Results results) {
  const Names students = students_of(results);
  std::erase_if(results.series,
                [&](const auto& entry) { return is_among(students, entry.first.subject); });
  if (auto bare = results.series.extract({"step", bench::kBareBesideStudent})) {
    bare.key().subject = bench::kBare;
    results.series.insert(std::move(bare));
  }
  return results;
}

std::size_t keep_shared(Results& results, const Results& other) {
  std::size_t count = 0;
  for (auto& entry : results.series) {
    const Curve theirs = other.times(entry.first);
    std::erase_if(entry.second, [&](const auto& point) {
      return point.second.nanoseconds.empty() || !theirs.contains(point.first);
    });
    count += entry.second.size();
  }
  std::erase_if(results.series, [](const auto& entry) { return entry.second.empty(); });
  return count;
}

}  // namespace snake::report
