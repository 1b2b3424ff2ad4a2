#include "checker/exercise.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "conformance/suite.hpp"
#include "support/text.hpp"

namespace snake::grader {
namespace {

using Json = nlohmann::json;

constexpr int kExerciseFormat = 1;

fs::path find_exercise(const std::string& name) {
  const fs::path folder = project_root() / "docs" / "exercises";
  for (const fs::path& path : {folder / (name + ".json"), fs::path(name)}) {
    if (fs::is_regular_file(path)) {
      return path;
    }
  }
  std::set<std::string> names;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
    if (entry.path().extension() == ".json") {
      names.insert(entry.path().stem().string());
    }
  }
  throw InputError(fmt::format("there is no exercise '{}'; give a file or one of: {}", name,
                               fmt::join(names, ", ")));
}

// A misspelt key would otherwise give marks away in silence.
void allow_only(const Json& object, const std::vector<std::string_view>& keys) {
  if (!object.is_object()) {
    throw InputError(fmt::format("expected an object with the keys {}", fmt::join(keys, ", ")));
  }
  for (const auto& item : object.items()) {
    if (std::count(keys.begin(), keys.end(), item.key()) == 0) {
      throw InputError(
          fmt::format("unknown key '{}'; expected one of: {}", item.key(), fmt::join(keys, ", ")));
    }
  }
}

double amount(const Json& object, std::string_view key) {
  const Json value = object.value(std::string(key), Json());
  if (!value.is_number() || value.get<double>() < 0 || value.get<double>() > 1e9) {
    throw InputError(fmt::format("'{}' needs a number from 0 to 1000000000", key));
  }
  return value.get<double>();
}

double limit_of(const Json& limits, const Measure& measure) {
  if (!measure.is_growth) {
    return amount(limits, measure.key);
  }
  for (std::size_t i = 0; i < kGrowthClasses.size(); ++i) {
    if (limits.at(std::string(measure.key)) == std::string(kGrowthClasses[i])) {
      return static_cast<double>(i);
    }
  }
  throw InputError(
      fmt::format("'{}' needs one of: {}", measure.key, fmt::join(kGrowthClasses, ", ")));
}

Bound read_bound(const Json& object, const std::vector<Bound>& earlier) {
  allow_only(object, {"name", "weight", "needs", "at-most", "at-least"});
  Bound bound{object.at("name"), amount(object, "weight"), {}, object.value("needs", "")};
  const auto is_earlier = [&](const std::string& name) {
    return std::any_of(earlier.begin(), earlier.end(),
                       [&](const Bound& b) { return b.name == name; });
  };
  if (bound.name.empty() || is_earlier(bound.name)) {
    throw InputError(fmt::format("each bound needs a name of its own, unlike '{}'", bound.name));
  }
  if (!bound.needs.empty() && !is_earlier(bound.needs)) {
    throw InputError(fmt::format("'{}' is needed, but is no earlier bound", bound.needs));
  }

  std::vector<std::string_view> keys(kMeasures.size());
  std::transform(kMeasures.begin(), kMeasures.end(), keys.begin(), std::mem_fn(&Measure::key));
  for (const bool is_upper : {true, false}) {
    const Json limits = object.value(is_upper ? "at-most" : "at-least", Json::object());
    allow_only(limits, keys);
    for (const Measure& measure : kMeasures) {
      if (limits.contains(std::string(measure.key))) {
        bound.conditions.push_back({&measure, is_upper, limit_of(limits, measure)});
      }
    }
  }
  if (bound.conditions.empty()) {
    throw InputError(fmt::format("the bound '{}' has no condition", bound.name));
  }
  return bound;
}

Exercise parse_exercise(const std::string& text) {
  const Json file = Json::parse(text, nullptr, true, true);
  if (file.is_object() && file.value("format", kExerciseFormat) > kExerciseFormat) {
    throw InputError("written by a newer version");
  }
  allow_only(file, {"format", "title", "stages", "bounds"});
  Exercise exercise{.title = file.at("title"), .text = text};
  allow_only(file.at("stages"), {conformance::kStages.begin(), conformance::kStages.end()});
  for (const std::string_view stage : conformance::kStages) {
    exercise.weights.emplace(stage, amount(file.at("stages"), stage));
  }
  for (const Json& bound : file.value("bounds", Json::array())) {
    exercise.bounds.push_back(read_bound(bound, exercise.bounds));
  }
  return exercise;
}

}  // namespace

Exercise load_exercise(const std::string& name) {
  if (name.empty()) {
    Exercise exercise;
    for (const std::string_view stage : conformance::kStages) {
      exercise.weights.emplace(stage, 10);
    }
    return exercise;
  }
  const fs::path path = find_exercise(name);
  try {
    return parse_exercise(read_file_or_empty(path));
  } catch (const Json::exception& error) {
    throw InputError(fmt::format("{}: {}", path_for_user(path), after(error.what(), "] ")));
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", path_for_user(path), error.what()));
  }
}

}  // namespace snake::grader
