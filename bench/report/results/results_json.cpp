#include "report/results/results_json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <nlohmann/json.hpp>
#include <sstream>
#include <string_view>

#include "report/text.hpp"
#include "suite/catalogue.hpp"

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

double nanoseconds_of(const Json& row, const std::string& name) {
  static const std::map<std::string, double> kUnits{
      {"ns", 1}, {"us", 1e3}, {"ms", 1e6}, {"s", 1e9}};
  const auto unit = kUnits.find(row.at("time_unit").get<std::string>());
  if (unit == kUnits.end()) {
    throw InputError(fmt::format("{} has an unknown time_unit", name));
  }
  const double time = row.at("cpu_time").get<double>() * unit->second;
  if (time < 1e-3 || time > 1e15) {
    throw InputError(fmt::format("{} has an impossible cpu_time", name));
  }
  return time;
}

void read_row(const Json& row, Results& results) {
  // Means and deviations have other fields and units, and the repetitions say it all.
  if (row.value("run_type", "iteration") != "iteration") {
    return;
  }
  const std::string name = printable(row.at("name").get<std::string>());
  const std::optional<Place> place = place_of(name);
  if (!place) {
    return;
  }
  Measurement& measurement = results.series[place->series][place->length];
  if (row.value("error_occurred", false) || row.value("skipped", false)) {
    measurement.why_missing = printable(row.value("error_message", "skipped"));
    return;
  }
  measurement.nanoseconds.push_back(nanoseconds_of(row, name));
  for (const char* counter : kCounters) {
    if (row.contains(counter)) {
      const double value = row.at(counter).get<double>();
      if (std::abs(value) > 1e15) {
        throw InputError(fmt::format("{} has an impossible {}", name, counter));
      }
      measurement.counters[counter] = value;
    }
  }
}

void read_context(const Json& context, Results& results) {
  for (const auto& entry : context.items()) {
    if (entry.value().is_string()) {
      results.context[entry.key()] = printable(entry.value().get<std::string>());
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
  if (context.contains("num_cpus")) {
    results.context["num_cpus"] = std::to_string(context.at("num_cpus").get<int>());
  }
  std::vector<std::string> caches;
  for (const Json& cache : context.contains("caches") ? context.at("caches") : Json::array()) {
    if (cache.value("type", "") != "Instruction") {
      caches.push_back(fmt::format("L{} {}", cache.value("level", 0),
                                   show(cache.value("size", 0.0), Unit::memory)));
    }
  }
  if (!caches.empty()) {
    results.context["caches"] = join(caches, ", ");
  }
}

// Google Benchmark writes a bare NaN, which is not JSON, for the variation of a counter that is 0.
// It always ends a line, which nothing inside a string can do.
std::string without_nan(std::string text) {
  for (const std::string_view word : {": NaN,\n", ": NaN\n", ": -NaN,\n", ": -NaN\n"}) {
    const std::string blank = fmt::format(":{:<{}}", "null", word.find_first_of(",\n") - 1);
    for (auto at = text.find(word); at != std::string::npos; at = text.find(word, at)) {
      text.replace(at, blank.size(), blank);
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
  for (const Json& row : document.at("benchmarks")) {
    read_row(row, results);
  }
  if (std::all_of(results.series.begin(), results.series.end(),
                  [&](const auto& entry) { return results.times(entry.first).empty(); })) {
    throw InputError("it holds no measurement (means and medians alone are not enough)");
  }
  return results;
}

// The probe decides, never the repetition's own time, and the calmest three always stay.
// Returns how many were dropped.
std::size_t drop_disturbed(std::vector<Json>& rows, double calm_limit) {
  const auto probe = [](const Json& row) { return row.at("probe_ns").get<double>(); };
  std::vector<double> probes(rows.size());
  std::transform(rows.begin(), rows.end(), probes.begin(), probe);
  std::sort(probes.begin(), probes.end());
  return std::erase_if(rows, [&](const Json& row) {
    return probes.size() > 3 && probe(row) > std::max(calm_limit, probes[2]);
  });
}

Json error_row(const Outcome& outcome) {
  return {{"name", outcome.name},
          {"run_name", outcome.name},
          {"run_type", "iteration"},
          {"error_occurred", true},
          {"error_message", outcome.why_missing},
          {"iterations", 0},
          {"real_time", 0},
          {"cpu_time", 0},
          {"time_unit", "ns"}};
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

std::string merge_outcomes(const std::vector<Outcome>& outcomes) {
  Json context;
  std::vector<std::vector<Json>> repetitions(outcomes.size());
  std::vector<double> probes;
  for (std::size_t i = 0; i < outcomes.size(); ++i) {
    for (std::istringstream stream(outcomes[i].repetitions); !(stream >> std::ws).eof();) {
      Json document;
      stream >> document;
      if (context.is_null()) {
        context = document.at("context");
      }
      repetitions[i].push_back(std::move(document.at("benchmarks").at(0)));
      probes.push_back(repetitions[i].back().at("probe_ns"));
    }
  }
  if (probes.empty()) {
    throw std::runtime_error("the time ran out before anything was measured");
  }
  std::sort(probes.begin(), probes.end());
  const double calm_limit = 1.2 * probes[probes.size() / 20];

  std::vector<std::string> lines;
  std::size_t set_aside = 0;
  for (std::size_t i = 0; i < outcomes.size(); ++i) {
    std::vector<Json>& rows = repetitions[i];
    for (std::size_t index = 1; index < rows.size(); ++index) {
      rows[index].insert(rows.front().cbegin(), rows.front().cend());  // only the first has counts
    }
    set_aside += drop_disturbed(rows, calm_limit);
    if (rows.empty()) {
      rows.push_back(error_row(outcomes[i]));
    }
    for (std::size_t index = 0; index < rows.size(); ++index) {
      rows[index].update(
          {{"family_index", i}, {"repetitions", rows.size()}, {"repetition_index", index}});
      lines.push_back(rows[index].dump(-1, ' ', false, Json::error_handler_t::replace));
    }
  }
  context["snake_set_aside"] = fmt::format("{} of {}", show(set_aside), show(probes.size()));
  return fmt::format("{{\n\"context\": {},\n\"benchmarks\": [\n{}\n]\n}}\n", context.dump(2),
                     join(lines, ",\n"));
}

}  // namespace snake::report
