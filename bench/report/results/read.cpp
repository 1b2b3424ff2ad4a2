#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>

#include "report/analysis/subjects.hpp"
#include "report/results/results.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace snake::report {
namespace {

using Json = nlohmann::json;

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

// Nothing for a name that is not FAMILY/SUBJECT/LENGTH or FAMILY/SUBJECT/BOARD/LENGTH.
std::optional<Place> place_of(const std::string& name) {
  const std::size_t slash = name.find('/');
  Place place{{name.substr(0, slash), name.substr(slash + 1)}};
  Series& series = place.series;
  place.length = whole_number<std::uint32_t>(take_last(series.subject));
  if (std::string rest = series.subject; cells_of(take_last(rest)) > 0) {
    series.board = take_last(series.subject);
  }
  const bool fits = series.family != "food" || place.length < cells_of(series.board);
  return fits && place.length > 0 ? std::optional(place) : std::nullopt;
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
void read_times(const Fields& row, Measurement& measurement) {
  static const std::map<std::string, double> kUnits{
      {"ns", 1}, {"us", 1e3}, {"ms", 1e6}, {"s", 1e9}};
  const auto unit = kUnits.find(row.text("time_unit"));
  if (unit == kUnits.end()) {
    row.refuse("an unknown time_unit");
  }
  const bool is_compact = row.has("cpu_times");
  for (const double time :
       is_compact ? row.numbers("cpu_times") : std::vector{row.number("cpu_time")}) {
    if (time * unit->second < 1e-3 || time * unit->second > 1e15) {
      row.refuse("an impossible cpu_time");
    }
    const double real = row.has("real_time") ? row.number("real_time") : time;
    measurement.repetitions.push_back({time * unit->second, real * unit->second,
                                       row.number_or_zero("probe_ns"),
                                       row.number_or_zero("iterations")});
  }
}

void read_row(const Json& object, std::size_t index, Results& results) {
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
  read_times(row, measurement);
  for (const auto& field : object.items()) {
    const std::string& key = field.key();
    if (row.has(key.c_str()) &&
        !is_one_of(key,
                   {"name", "run_name", "run_type", "label", "family_index", "threads",
                    "per_family_instance_index", "repetitions", "repetition_index", "iterations",
                    "real_time", "cpu_time", "cpu_times", "time_unit", "probe_ns"})) {
      measurement.counters[printable(key)] = row.number(key.c_str());
    }
  }
}

void read_step_counts(const Json& object, Results& results) {
  for (const auto& entry : object.items()) {
    const Fields lists(entry.value(), "an entry of \"snake_step_counts\"");
    const std::vector<double> lengths = lists.numbers("lengths");
    const std::vector<double> without = lists.numbers("without_meal");
    const std::vector<double> with = lists.numbers("with_meal");
    if (without.size() != lengths.size() || with.size() != lengths.size()) {
      lists.refuse("lists of different sizes");
    }
    StepCounts& counts = results.step_counts[entry.key()];
    for (std::size_t i = 0; i < lengths.size(); ++i) {
      const auto length = static_cast<std::size_t>(std::max(lengths[i], 1.0));
      counts.without_meal[length] = Figure::exactly(without[i]);
      counts.with_meal[length] = Figure::exactly(with[i]);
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
  results.context_json = object.dump();
  results.calm_probe_ns = context.number_or_zero("snake_calm_probe_ns");
  results.other_load = context.number_or_zero("snake_other_load");
  for (const auto& entry : object.items()) {
    const std::string& key = entry.key();
    if ((key == "date" || key.starts_with("snake_")) && context.has(key.c_str()) &&
        !is_one_of(key, {"snake_calm_probe_ns", "snake_other_load"})) {
      results.facts[key] = context.text(key.c_str());
    }
  }
  const int format = whole_number<int>(results.fact("snake_format"));
  if (format <= 0) {
    throw InputError("these benchmarks are not from snake-report or snake-bench");
  }
  if (format > bench::kResultsFormat) {
    throw InputError(fmt::format("written by a newer version (format {})", format));
  }
  if (context.has("num_cpus")) {
    results.facts["num_cpus"] = fmt::format("{:.0f}", context.number("num_cpus"));
  }
  if (context.has("caches") && !context.list("caches").empty()) {
    results.facts.emplace("snake_caches", caches_of(context.list("caches")));
  }
}

// Format 1 wrote `bytes_a_cell` for `bytes_per_cell`. A student's variant could also have a name
// that is now one of ours, and beside one called `bare` the baseline was `bare.baseline`.
void convert_format_1(Results& results) {
  const bool has_own_bare = results.series.contains({"move", bench::kBare}) ||
                            results.series.contains({"step", "bare.baseline"});
  for (auto& [old_series, measurements] : std::exchange(results.series, {})) {
    Series series = old_series;
    if (series.subject == "bare.baseline") {
      series.subject = bench::kBare;
    } else if (series.subject == bench::kBare ? has_own_bare : is_new_in_format_2(series.subject)) {
      series.subject += ".student";
    }
    for (auto& entry : measurements) {
      for (const auto& [counter, value] : std::exchange(entry.second.counters, {})) {
        entry.second.counters[replace_all(counter, "_a_", "_per_")] = value;
      }
    }
    results.series[series] = std::move(measurements);
  }
}

// Google Benchmark can write a bare NaN, which is not JSON. It always ends a line, which nothing
// inside a string can do. The text keeps its length.
std::string without_nan(std::string text) {
  for (const std::string_view word : {": NaN", ": -NaN"}) {
    for (const char* const end : {",\n", "\n", ",\r\n", "\r\n"}) {
      text = replace_all(std::move(text), fmt::format("{}{}", word, end),
                         fmt::format("{:<{}}{}", ":null", word.size(), end));
    }
  }
  return text;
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
  std::size_t index = 0;
  const Fields top(document, "the file");
  for (const Json& row : top.list("benchmarks")) {
    read_row(row, index++, results);
  }
  if (std::all_of(results.series.begin(), results.series.end(),
                  [&](const auto& entry) { return results.times(entry.first).empty(); })) {
    throw InputError("it holds no measurement (means and medians alone are not enough)");
  }
  read_step_counts(document.value("snake_step_counts", Json::object()), results);
  if (results.fact("snake_format") == "1") {
    convert_format_1(results);
  }
  // A file without a calm probe still has the repetitions that give it.
  if (results.calm_probe_ns <= 0) {
    results.calm_probe_ns = results.find_calm_probe(1 - share_of(results.fact("snake_set_aside")));
  }
  return results;
}

}  // namespace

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
