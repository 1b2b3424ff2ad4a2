#include "report/results/read_json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>
#include <string_view>

#include "report/text.hpp"
#include "suite/catalogue.hpp"
#include "support/error.hpp"

namespace snake::report {
namespace {

using Json = nlohmann::json;

constexpr std::array<std::string_view, 5> kPlainFamilies{"step", "move", "collision", "cache",
                                                         "draw"};
constexpr std::array<std::string_view, 3> kBoardFamilies{"food", "memory", "game"};

struct Place {
  Series series;
  std::size_t length = 0;
};

template <typename Number>
Number whole_number(std::string_view text) {
  Number number = 0;
  const char* const end = text.data() + text.size();
  return std::from_chars(text.data(), end, number).ptr == end ? number : 0;
}

// Removes the part after the last slash, and returns it.
std::string take_last(std::string& name) {
  const std::size_t slash = name.rfind('/');
  if (slash == std::string::npos) {
    return "";
  }
  std::string last = name.substr(slash + 1);
  name.resize(slash);
  return last;
}

// Nothing for a name that this release does not know. A later one may add families.
std::optional<Place> place_of(const std::string& name) {
  const std::size_t slash = name.find('/');
  Place place{{name.substr(0, slash), name.substr(slash + 1)}};
  Series& series = place.series;
  place.length = whole_number<std::uint32_t>(take_last(series.subject));
  bool known = std::count(kPlainFamilies.begin(), kPlainFamilies.end(), series.family) > 0;
  if (std::count(kBoardFamilies.begin(), kBoardFamilies.end(), series.family) > 0) {
    series.board = take_last(series.subject);
    known = place.length + (series.family == "food" ? 1 : 0) <= cells_of(series.board);
  }
  return known && place.length > 0 ? std::optional(place) : std::nullopt;
}

// One JSON object, whose errors say where it is and which key is wrong.
class Fields {
 public:
  Fields(const Json& object, std::string where) : object_(object), where_(std::move(where)) {
    if (!object.is_object()) {
      throw InputError(
          fmt::format("damaged results: {} must be an object, not {}", where_, object.type_name()));
    }
  }

  bool has(const char* key) const { return object_.contains(key) && !object_.at(key).is_null(); }
  bool flag(const char* key) const { return has(key) && get(key, false).get<bool>(); }
  const Json& list(const char* key) const { return get(key, Json::array()); }
  std::string text(const char* key) const { return printable(get(key, "").get<std::string>()); }
  std::string text_or(const char* key, const char* otherwise) const {
    return has(key) ? text(key) : otherwise;
  }

  double number(const char* key) const { return checked(get(key, 0), key); }
  double number_or_zero(const char* key) const { return has(key) ? number(key) : 0; }
  std::vector<double> numbers(const char* key) const {
    std::vector<double> all;
    for (const Json& value : list(key)) {
      require_type(value, 0, key);
      all.push_back(checked(value, key));
    }
    return all;
  }

  [[noreturn]] void refuse(std::string_view fault) const {
    throw InputError(fmt::format("{} has {}", where_, fault));
  }

 private:
  // The value, which must be of the example's type.
  const Json& get(const char* key, const Json& example) const {
    if (!object_.contains(key)) {
      throw InputError(fmt::format("damaged results: {} lacks \"{}\"", where_, key));
    }
    require_type(object_.at(key), example, key);
    return object_.at(key);
  }

  void require_type(const Json& value, const Json& example, const char* key) const {
    if (std::string_view(value.type_name()) != example.type_name()) {
      throw InputError(fmt::format("damaged results: in {}, \"{}\" has the type {} instead of {}",
                                   where_, key, value.type_name(), example.type_name()));
    }
  }

  double checked(const Json& value, const char* key) const {
    if (std::abs(value.get<double>()) > 1e15) {
      refuse(fmt::format("an impossible {}", key));
    }
    return value.get<double>();
  }

  const Json& object_;
  std::string where_;
};

// A row of a compact file has all of its benchmark's repetitions, and any other row has one.
std::vector<double> nanoseconds_of(const Fields& row) {
  static const std::map<std::string, double> kUnits{
      {"ns", 1}, {"us", 1e3}, {"ms", 1e6}, {"s", 1e9}};
  const auto unit = kUnits.find(row.text("time_unit"));
  if (unit == kUnits.end()) {
    row.refuse("an unknown time_unit");
  }
  std::vector<double> times =
      row.has("cpu_times") ? row.numbers("cpu_times") : std::vector{row.number("cpu_time")};
  for (double& time : times) {
    time *= unit->second;
    if (time < 1e-3 || time > 1e15) {
      row.refuse("an impossible cpu_time");
    }
  }
  return times;
}

using Probes = std::map<Measurement*, std::vector<double>>;

void read_row(const Json& object, std::size_t index, Results& results, Probes& probes) {
  const Fields unnamed(object, fmt::format("benchmarks[{}]", index));
  // Means and deviations have other fields and units, and are worked out again from the rest.
  if (unnamed.text_or("run_type", "iteration") != "iteration") {
    return;
  }
  const std::string name = unnamed.text("name");
  const std::optional<Place> place = place_of(name);
  if (!place) {
    return;
  }
  const Fields row(object, fmt::format("benchmarks[{}] ({})", index, name));
  Measurement& measurement = results.series[place->series][place->length];
  if (row.flag("error_occurred") || row.flag("skipped")) {
    measurement.why_missing = row.text_or("error_message", "skipped");
    return;
  }
  const std::vector<double> times = nanoseconds_of(row);
  measurement.nanoseconds.insert(measurement.nanoseconds.end(), times.begin(), times.end());
  if (row.number_or_zero("probe_ns") > 0) {
    probes[&measurement].push_back(row.number("probe_ns"));
  }
  for (const char* counter : kCounters) {
    if (row.has(counter)) {
      measurement.counters[counter] = row.number(counter);
    }
  }
}

std::string caches_of(const Json& list) {
  Names caches;
  for (const Json& object : list) {
    const Fields cache(object, "an entry of \"caches\"");
    if (cache.text_or("type", "") != "Instruction") {
      caches.push_back(fmt::format("L{} {}", cache.number_or_zero("level"),
                                   show(cache.number_or_zero("size"), Unit::memory)));
    }
  }
  return joined(caches, ", ");
}

// From a text such as "5,928 of 8,920".
double share_of(std::string text) {
  std::erase(text, ',');
  const auto part = whole_number<unsigned>(text.substr(0, text.find(' ')));
  const auto whole = whole_number<unsigned>(text.substr(text.rfind(' ') + 1));
  return whole == 0 ? 0 : std::min(1.0, static_cast<double>(part) / whole);
}

void read_context(const Json& object, Results& results) {
  const Fields context(object, "\"context\"");
  for (const char* key : {"date", "snake_format", "snake_version", "snake_commit", "snake_compiler",
                          "snake_flags", "snake_build_type", "snake_optimised", "snake_system",
                          "snake_processor", "snake_set_aside"}) {
    if (context.has(key)) {
      results.context[key] = context.text(key);
    }
  }
  const int format = whole_number<int>(results.fact("snake_format"));
  if (format <= 0) {
    throw InputError("these benchmarks are not from snake-report or snake-bench");
  }
  if (format > bench::kResultsFormat) {
    throw InputError(fmt::format("written by a newer version (format {})", format));
  }
  if (results.fact("snake_optimised") != "yes") {
    throw InputError("measured on an unoptimised build, whose times mean nothing");
  }
  if (context.has("num_cpus")) {
    results.context["num_cpus"] = fmt::format("{:.0f}", context.number("num_cpus"));
  }
  if (context.has("snake_caches")) {
    results.context["snake_caches"] = context.text("snake_caches");
  } else if (context.has("caches") && !context.list("caches").empty()) {
    results.context["snake_caches"] = caches_of(context.list("caches"));
  }
  results.share_set_aside = share_of(results.fact("snake_set_aside"));
  results.calm_probe_ns = context.number_or_zero("snake_calm_probe_ns");
  results.other_load = context.number_or_zero("snake_other_load");
}

Results read_document(const std::string& text) {
  if (text.find_first_not_of(" \t\r\n") == std::string::npos) {
    throw InputError("the file is empty");
  }
  const Json document = Json::parse(without_nan(text));
  if (!document.contains("context") || !document.contains("benchmarks")) {
    throw InputError("this JSON is not Google Benchmark's output");
  }
  Results results;
  read_context(document.at("context"), results);
  Probes probes;
  std::size_t index = 0;
  const Fields top(document, "the file");
  for (const Json& row : top.list("benchmarks")) {
    read_row(row, index++, results, probes);
  }
  if (std::all_of(results.series.begin(), results.series.end(),
                  [&](const auto& entry) { return results.times(entry.first).empty(); })) {
    throw InputError("it holds no measurement (means and medians alone are not enough)");
  }

  std::vector<double> all_probes;
  for (const auto& [measurement, times] : probes) {
    measurement->probe_ns = summarise(times).median;
    all_probes.insert(all_probes.end(), times.begin(), times.end());
  }
  // Version 1.0.0 did not store its calm probe, but it kept the repetitions that give it.
  if (results.calm_probe_ns <= 0) {
    results.calm_probe_ns = calm_probe_of(all_probes, 1 - results.share_set_aside);
  }
  return results;
}

}  // namespace

// A NaN always ends a line, which nothing inside a string can do.
std::string without_nan(std::string text) {
  for (const std::string_view word : {": NaN,\n", ": NaN\n", ": -NaN,\n", ": -NaN\n"}) {
    const std::string blank = fmt::format(":{:<{}}", "null", word.find_first_of(",\n") - 1);
    for (auto at = text.find(word); at != std::string::npos; at = text.find(word, at)) {
      text.replace(at, blank.size(), blank);
    }
  }
  return text;
}

Results parse_results(const std::string& text, const std::string& file) {
  std::string cause;
  try {
    return read_document(text);
  } catch (const InputError& error) {
    cause = error.what();
  } catch (const Json::parse_error& error) {
    cause = error.byte > text.size() ? "the JSON is cut off"
                                     : fmt::format("not valid JSON (at byte {})", error.byte);
  } catch (const Json::exception& error) {
    const std::string_view message = error.what();  // "[json.exception.KIND] cause"
    cause = fmt::format("damaged results: {}", printable(message.substr(message.find(' ') + 1)));
  }
  throw InputError(file, 0, cause);
}

}  // namespace snake::report
