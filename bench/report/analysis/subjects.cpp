#include "report/analysis/subjects.hpp"

#include <algorithm>

#include "replay/combination.hpp"
#include "support/text.hpp"

namespace snake::report {
namespace {

bool is_in_every_run(const Series& series) {
  const std::string& name = series.subject;
  return is_one_of(series.family, {"cache", "draw"}) ||
         (series.family == "game" && find_combination(name) != nullptr) ||
         is_one_of(name, {bench::kBare, "ring-x5"}) || is_among(kFour, name) ||
         is_among(bench::kOneChoiceChanged, name) || is_among(bench::kOtherGrowth, name) ||
         is_among(bench::names_of(bench::kBaselines), name);
}

}  // namespace

bool is_among(const Names& names, std::string_view name) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

std::string listed(const Names& parts) {
  if (parts.size() < 2) {
    return joined(parts, "");
  }
  return joined({parts.begin(), parts.end() - 1}, ", ") + " and " + parts.back();
}

Names bodies_with(std::string_view check) {
  Names names;
  for (const std::string& body : kFour) {
    names.push_back(combination_name(body, check, "retry"));
  }
  return names;
}

bool is_new_in_format_2(const std::string& name) {
  return is_among(bench::kOtherGrowth, name) ||
         (find_combination(name) != nullptr && !is_among(kFour, name));
}

Names guests_of(const Results& results) {
  Names names;
  for (const auto& entry : results.series) {
    if (!is_in_every_run(entry.first) && !is_among(names, entry.first.subject)) {
      names.push_back(entry.first.subject);
    }
  }
  return names;
}

Names with_guests(Names names, const Results& results) {
  for (const std::string& guest : guests_of(results)) {
    names.push_back(guest);
  }
  return names;
}

}  // namespace snake::report
