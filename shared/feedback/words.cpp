#include "feedback/words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "support/text.hpp"

namespace snake::grader {

std::string_view name_of(Outcome outcome) {
  constexpr std::array<std::string_view, 15> kNames{
      "passed",        "wrong answer",  "leak",           "crash",      "use after free",
      "out of memory", "hang",          "too slow",       "early exit", "not registered",
      "timed out",     "compile error", "no source file", "not met",    "not run"};
  return kNames.at(static_cast<std::size_t>(outcome));
}

std::string name_of(Call call) {
  constexpr std::array<const char*, 11> kNames{
      "the code",   "the constructor", "at()",          "tail()",  "move_to()",     "grow_to()",
      "put_food()", "segments()",      "choose_food()", "check()", "the destructor"};
  return kNames.at(static_cast<std::size_t>(call));
}

std::string format_score(double score) { return fmt::format("{:.10g}", score); }

const SourceFile* Quoter::note(const Place& place, Finding& finding) const {
  const auto file = std::ranges::find_if(submission_.files, [&](const SourceFile& one) {
    return ("/" + one.stored_as).ends_with("/" + place.file);
  });
  if (file == submission_.files.end()) {
    return nullptr;
  }
  if (finding.line == 0) {
    finding.file = file->name;
    finding.line = place.line;
  }
  return &*file;
}

bool Quoter::quote(std::string_view label, const Place& place, Finding& finding) const {
  const SourceFile* const file = note(place, finding);
  if (file == nullptr) {
    return false;
  }
  const std::vector<std::string_view> lines = lines_of(file->code);
  const auto index = static_cast<std::size_t>(place.line - 1);
  finding.detail += fmt::format("{}{}{}:{}{}{}\n    {}\n", label, label.empty() ? "" : " ",
                                file->name, place.line, place.function.empty() ? "" : ", in ",
                                place.function, index < lines.size() ? trimmed(lines[index]) : "");
  return true;
}

bool Quoter::quote(std::string_view label, const std::vector<Place>& stack, std::size_t most,
                   Finding& finding) const {
  std::set<std::string> quoted;
  for (const Place& place : stack) {
    if (quoted.size() < most && !quoted.contains(place.function) &&
        !place.function.starts_with('_') &&
        quote(quoted.empty() ? label : "called from", place, finding)) {
      quoted.insert(place.function);
    }
  }
  return !quoted.empty();
}

// The first function that ran in a call is the one that was called, unless that one is ours.
void Quoter::point_at(std::string_view label, Call function, Finding& finding) const {
  const std::vector<Visit> visits = facts_.all_visits();
  const auto visit = std::ranges::find(visits, function, &Visit::call);
  if (visit == visits.end() ||
      (function == Call::choose_food && visit->place.function != name_of(function))) {
    return;
  }
  if (const SourceFile* const file = note(visit->place, finding)) {
    finding.detail += fmt::format("{} {}, which starts at {}:{}\n", label, name_of(function),
                                  file->name, visit->place.line);
  }
}

}  // namespace snake::grader
