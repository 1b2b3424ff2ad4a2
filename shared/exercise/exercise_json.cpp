#include "exercise/exercise_json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "support/error.hpp"
#include "support/text.hpp"

namespace snake::grader {
namespace {

using Json = nlohmann::ordered_json;
using Keys = std::vector<std::string_view>;

constexpr int kNewestFormat = 2;

// A value that knows where it stands, such as bounds[2].weight.
class Node {
 public:
  Node(const Json& value, std::string path) : value_(value), path_(std::move(path)) {}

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

  // A misspelt key would otherwise give marks away in silence.
  void allow_only(const Keys& known) const {
    for (const std::string& key : keys()) {
      if (std::count(known.begin(), known.end(), key) == 0) {
        throw InputError(fmt::format("unknown key '{}'{}; expected one of: {}", key,
                                     path_.empty() ? "" : fmt::format(" in '{}'", path_),
                                     joined({known.begin(), known.end()}, ", ")));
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

  // These two are for a key that may be left out.
  std::string text_of(std::string_view key) const { return has(key) ? (*this)[key].text() : ""; }
  std::vector<Node> items_of(std::string_view key) const {
    return has(key) ? (*this)[key].items() : std::vector<Node>();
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
  const Json& value_;
  std::string path_;
};

// In the order of Measure.
const Keys kMeasureKeys{"move",
                        "grow",
                        "collision",
                        "food",
                        "food-at-any-fill",
                        "bytes-per-segment",
                        "bytes-per-cell",
                        "blocks-per-segment",
                        "allocations-per-move",
                        "allocations-to-grow",
                        "bytes-changed-per-move",
                        "bytes-kept-per-move",
                        "bytes-at-start",
                        "static-bytes",
                        "buckets",
                        "forks",
                        "values-per-cell",
                        "draws-per-food"};

void read_limits(const Node& limits, bool is_upper, std::vector<Condition>& conditions) {
  limits.allow_only(kMeasureKeys);
  for (const std::string& key : limits.keys()) {
    const auto measure =
        static_cast<Measure>(std::ranges::find(kMeasureKeys, key) - kMeasureKeys.begin());
    conditions.push_back(
        {measure, is_upper,
         is_growth(measure) ? Amount(limits[key].growth()) : Amount(limits[key].number())});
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
  object.allow_only({"name", "weight", "needs", "hint", "at-most", "at-least"});
  Bound bound{object["name"].text(), object["weight"].number(), read_conditions(object),
              object.text_of("needs"), object.text_of("hint")};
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
  wanted.push_back(Stage::tests);
  Keys known(wanted.size());
  std::ranges::transform(wanted, known.begin(), [](Stage stage) { return name_of(stage); });
  stages.allow_only(known);
  for (const Stage stage : wanted) {
    if (stage != Stage::tests || stages.has(name_of(stage))) {
      scheme.weights[stage] = stages[name_of(stage)].number();
    }
  }
}

void read_keys(const Node& file, Exercise& exercise) {
  Scheme& scheme = exercise.scheme;
  file.allow_only(
      {"format", "title", "stages", "bounds", "forbid", "structure", "one-fault-costs", "files"});
  scheme.title = file["title"].text();
  read_stages(file["stages"], scheme);
  for (const Node& bound : file.items_of("bounds")) {
    scheme.bounds.push_back(read_bound(bound, scheme.bounds));
  }
  for (const Node& item : file.items_of("files")) {
    exercise.handed_out.push_back(item.text());
  }
  for (const Node& item : file.items_of("forbid")) {
    const std::string& name = scheme.forbidden.emplace_back(item.text());
    if (name != kBodyInGrid && (!name.starts_with("std::") || name.size() == 5 || has(name, " "))) {
      item.refuse(fmt::format(R"(needs a full name, such as "std::deque", or "{}")", kBodyInGrid));
    }
  }
  if (file.has("structure")) {
    const Node structure = file["structure"];
    structure.allow_only({"name", "hint", "at-most", "at-least"});
    scheme.structure = {structure["name"].text(), read_conditions(structure),
                        structure.text_of("hint")};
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

// An older file may spell each "-per-" of a key as "-a-".
Json with_new_spellings(Json value) {
  if (value.is_array()) {
    std::transform(value.begin(), value.end(), value.begin(), with_new_spellings);
  }
  if (!value.is_object()) {
    return value;
  }
  Json fresh = Json::object();
  for (const auto& item : value.items()) {
    fresh[replace_all(item.key(), "-a-", "-per-")] = with_new_spellings(item.value());
  }
  return fresh;
}

// The one step from an older file to today's. In format 1 a stage earned all of its marks or none.
Json upgraded(Json json, bool is_in_a_folder) {
  const Node file(json, "");
  file.keys();
  if (is_in_a_folder && !file.has("format")) {
    throw InputError(
        fmt::format(R"('format' is missing. Add "format": {}, as its first key)", kNewestFormat));
  }
  const double format = file.has("format") ? file["format"].number() : 1;
  if (format > kNewestFormat) {
    file["format"].refuse("is too high: the file was written for a newer version");
  }
  if (format < 2 && !file.has("one-fault-costs")) {
    double heaviest = 0;
    for (const std::string& stage : file["stages"].keys()) {
      heaviest = std::max(heaviest, file["stages"][stage].number());
    }
    json["one-fault-costs"] = {{"at-least", heaviest}};
  }
  return with_new_spellings(json);
}

}  // namespace

void read_exercise_json(bool is_in_a_folder, Exercise& exercise) {
  try {
    const Json json = upgraded(Json::parse(exercise.json, nullptr, true, true), is_in_a_folder);
    read_keys({json, ""}, exercise);
  } catch (const Json::exception& error) {
    throw InputError(std::string(after(error.what(), "] ")));
  }
}

}  // namespace snake::grader
