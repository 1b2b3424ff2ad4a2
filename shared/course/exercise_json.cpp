#include "course/exercise_json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "support/error.hpp"
#include "support/text.hpp"

namespace snake::grader {
namespace {

using Keys = std::vector<std::string_view>;

constexpr int kNewestFormat = 2;

// A value that knows where it stands, such as bounds[2].weight.
class Node {
 public:
  Node(const nlohmann::ordered_json& value, std::string path)
      : value_(value), path_(std::move(path)) {}

  [[noreturn]] void refuse(std::string_view why) const {
    throw InputError(path_.empty() ? fmt::format("the file {}", why)
                                   : fmt::format("'{}' {}", path_, why));
  }

  bool has(std::string_view key) const { return value_.contains(std::string(key)); }

  Node operator[](std::string_view key) const {
    const std::string path = fmt::format("{}{}{}", path_, path_.empty() ? "" : ".", key);
    if (!has(key)) {
      throw InputError(fmt::format("'{}' is missing", path));
    }
    return {value_.at(std::string(key)), path};
  }

  std::vector<std::string> keys() const {
    if (!value_.is_object()) {
      refuse("needs keys in braces: { ... }");
    }
    std::vector<std::string> list;
    for (const auto& item : value_.items()) {
      list.push_back(item.key());
    }
    return list;
  }

  [[noreturn]] void refuse_key(std::string_view key, const Keys& known) const {
    throw InputError(fmt::format("unknown key '{}'{}; expected one of: {}", key,
                                 path_.empty() ? "" : fmt::format(" in '{}'", path_),
                                 joined({known.begin(), known.end()}, ", ")));
  }

  // A misspelt key would otherwise give marks away in silence.
  void allow_only(const Keys& known) const {
    for (const std::string& key : keys()) {
      if (std::count(known.begin(), known.end(), key) == 0) {
        refuse_key(key, known);
      }
    }
  }

  std::vector<Node> items() const {
    if (!value_.is_array()) {
      refuse("needs a list in brackets: [ ... ]");
    }
    std::vector<Node> list;
    for (const auto& item : value_) {
      list.emplace_back(item, fmt::format("{}[{}]", path_, list.size()));
    }
    return list;
  }

  std::string text() const {
    if (!value_.is_string()) {
      refuse("needs text in quotes");
    }
    return value_;
  }

  double number() const {
    if (!value_.is_number() || value_.get<double>() < 0 || value_.get<double>() > 1e9) {
      refuse("needs a number from 0 to 1000000000");
    }
    return value_;
  }

  Growth growth() const {
    const std::string name = value_.is_string() ? text() : "";
    const auto index =
        std::find(kGrowthNames.begin(), kGrowthNames.end(), name) - kGrowthNames.begin();
    if (index == std::ssize(kGrowthNames)) {
      refuse("needs one of: " + joined({kGrowthNames.begin(), kGrowthNames.end()}, ", "));
    }
    return static_cast<Growth>(index);
  }

 private:
  const nlohmann::ordered_json& value_;
  std::string path_;
};

// "bytes-per-segment" is the same as "bytes-a-segment".
void read_limits(const Node& limits, bool is_upper, std::vector<Condition>& conditions) {
  Keys known(kMeasures.size());
  std::transform(kMeasures.begin(), kMeasures.end(), known.begin(), std::mem_fn(&Measure::key));
  for (const std::string& key : limits.keys()) {
    const auto found = std::find(known.begin(), known.end(), replace_all(key, "-per-", "-a-"));
    if (found == known.end()) {
      limits.refuse_key(key, known);
    }
    const Measure& measure = kMeasures[static_cast<std::size_t>(found - known.begin())];
    conditions.push_back(
        {&measure, is_upper,
         measure.is_growth ? Amount(limits[key].growth()) : Amount(limits[key].number())});
  }
}

std::vector<Condition> read_conditions(const Node& object) {
  std::vector<Condition> conditions;
  for (const std::string_view key : {"at-most", "at-least"}) {
    if (object.has(key)) {
      read_limits(object[key], key == "at-most", conditions);
    }
  }
  if (conditions.empty()) {
    object.refuse("has no condition: give it 'at-most' or 'at-least'");
  }
  return conditions;
}

Bound read_bound(const Node& object, const std::vector<Bound>& earlier) {
  object.allow_only({"name", "weight", "needs", "at-most", "at-least"});
  Bound bound{object["name"].text(), object["weight"].number(), read_conditions(object),
              object.has("needs") ? object["needs"].text() : ""};
  const auto is_earlier = [&](const std::string& name) {
    return std::any_of(earlier.begin(), earlier.end(),
                       [&](const Bound& other) { return other.name == name; });
  };
  if (bound.name.empty() || is_earlier(bound.name)) {
    object["name"].refuse("needs a name that no other bound has");
  }
  if (!bound.needs.empty() && !is_earlier(bound.needs)) {
    object["needs"].refuse(fmt::format("names '{}', which is no earlier bound", bound.needs));
  }
  return bound;
}

void read_stages(const Node& stages, Scheme& scheme) {
  std::vector<Stage> wanted(conformance::kStages.begin(), conformance::kStages.end());
  if (!scheme.is_all_or_nothing) {
    wanted.push_back(Stage::tests);
  }
  Keys known(wanted.size());
  std::transform(wanted.begin(), wanted.end(), known.begin(),
                 [](Stage stage) { return conformance::name_of(stage); });
  stages.allow_only(known);
  for (const Stage stage : wanted) {
    if (stage != Stage::tests || stages.has(name_of(stage))) {
      scheme.weights[stage] = stages[name_of(stage)].number();
    }
  }
}

void read_keys_of_format_2(const Node& file, Scheme& scheme) {
  for (const Node& item : file.has("forbid") ? file["forbid"].items() : std::vector<Node>()) {
    scheme.forbidden.push_back(item.text());
    if (!item.text().starts_with("std::") || item.text().size() == 5 || has(item.text(), " ")) {
      item.refuse("needs a full name, such as \"std::deque\"");
    }
  }
  if (file.has("structure")) {
    const Node structure = file["structure"];
    structure.allow_only({"name", "at-most", "at-least"});
    scheme.structure = {structure["name"].text(), read_conditions(structure)};
  }
  if (file.has("one-fault-costs")) {
    const Node costs = file["one-fault-costs"];
    costs.allow_only({"at-least", "at-most"});
    scheme.least_per_fault = costs.has("at-least") ? costs["at-least"].number() : 0;
    if (costs.has("at-most")) {
      scheme.most_per_fault = costs["at-most"].number();
    }
  }
}

Scheme read_scheme(const Node& file) {
  file.keys();
  const double format = file.has("format") ? file["format"].number() : 1;
  if (format > kNewestFormat) {
    file["format"].refuse("is too high: the file was written for a newer version");
  }
  Scheme scheme{.is_all_or_nothing = format < 2};
  for (const char* key : {"forbid", "structure", "one-fault-costs"}) {
    if (scheme.is_all_or_nothing && file.has(key)) {
      file[key].refuse("needs \"format\": 2");
    }
  }
  file.allow_only(
      {"format", "title", "stages", "bounds", "forbid", "structure", "one-fault-costs"});
  scheme.title = file["title"].text();
  read_stages(file["stages"], scheme);
  for (const Node& bound : file.has("bounds") ? file["bounds"].items() : std::vector<Node>()) {
    scheme.bounds.push_back(read_bound(bound, scheme.bounds));
  }
  read_keys_of_format_2(file, scheme);
  return scheme;
}

}  // namespace

Scheme parse_scheme(const std::string& text) {
  try {
    const auto json = nlohmann::ordered_json::parse(text, nullptr, true, true);
    return read_scheme({json, ""});
  } catch (const nlohmann::ordered_json::exception& error) {
    throw InputError(std::string(after(error.what(), "] ")));
  }
}

}  // namespace snake::grader
