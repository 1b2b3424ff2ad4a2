#include "report/analysis/subjects.hpp"

#include <span>

namespace snake::report {

const bench::Structure* find_structure(const std::string& name) {
  using List = std::span<const bench::Structure>;
  for (const List list : {List(bench::kVariants), List(bench::kBaselines)}) {
    for (const bench::Structure& structure : list) {
      if (structure.name == name) {
        return &structure;
      }
    }
  }
  return nullptr;
}

// Only a student's variant of that name has a move/ benchmark.
std::string bare_name(const Results& results) {
  return results.series.contains({"move", bench::kBare}) ? bench::kBareBesideStudent : bench::kBare;
}

Names students_of(const Results& results) {
  Names names = results.subjects("step");
  std::erase(names, bare_name(results));
  std::erase_if(names, [](const std::string& name) { return find_structure(name) != nullptr; });
  return names;
}

Names variants_of(const Results& results) {
  return bench::names_of(bench::kVariants, students_of(results));
}

Names structures_of(const Results& results) {
  Names names = variants_of(results);
  const Names baselines = bench::names_of(bench::kBaselines);
  names.insert(names.end(), baselines.begin(), baselines.end());
  return names;
}

}  // namespace snake::report
