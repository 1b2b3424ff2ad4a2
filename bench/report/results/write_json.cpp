#include "report/results/write_json.hpp"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "report/text.hpp"

namespace snake::report {
namespace {

using Json = nlohmann::json;

std::string line_of(const Json& row) {
  return row.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string document_of(const Json& context, const Names& lines) {
  return fmt::format("{{\n\"context\": {},\n\"benchmarks\": [\n{}\n]\n}}\n",
                     context.dump(2, ' ', false, Json::error_handler_t::replace),
                     joined(lines, ",\n"));
}

Json error_row(const std::string& name, const std::string& why) {
  return {{"name", name},           {"run_name", name},     {"run_type", "iteration"},
          {"error_occurred", true}, {"error_message", why}, {"iterations", 0},
          {"real_time", 0},         {"cpu_time", 0},        {"time_unit", "ns"}};
}

Json row_of(const Repetition& repetition) {
  return Json::parse(repetition.json).at("benchmarks").at(0);
}

std::vector<Json> kept_rows(const Outcome& outcome, double calm_probe_ns) {
  std::vector<Json> rows;
  if (!outcome.repetitions.empty()) {
    const Json first = row_of(outcome.repetitions.front());  // only this one has the counts
    for (const Repetition* repetition : outcome.kept(calm_probe_ns)) {
      rows.push_back(row_of(*repetition));
      rows.back().insert(first.begin(), first.end());
    }
  }
  return rows;
}

// Five digits or more, which is more than the report shows.
double shortened(double nanoseconds) {
  const double scale = nanoseconds < 1e3 ? 1e4 : 1e2;
  return std::round(nanoseconds * scale) / scale;
}

}  // namespace

Repetition repetition_of(std::string json) {
  Repetition repetition{.json = std::move(json)};
  const Json row = row_of(repetition);
  repetition.nanoseconds = row.at("cpu_time").get<double>();
  repetition.probe_ns = row.at("probe_ns").get<double>();
  return repetition;
}

std::string full_json(const std::vector<Outcome>& outcomes, std::optional<double> other_load) {
  const double calm_probe_ns = calm_probe_of(outcomes);
  Json context;
  Names lines;
  std::size_t total = 0;
  std::size_t kept = 0;
  for (std::size_t i = 0; i < outcomes.size(); ++i) {
    const Outcome& outcome = outcomes[i];
    std::vector<Json> rows = kept_rows(outcome, calm_probe_ns);
    total += outcome.repetitions.size();
    kept += rows.size();
    if (rows.empty()) {
      rows.push_back(error_row(outcome.name(), outcome.why_missing));
    } else if (context.is_null()) {
      context = Json::parse(outcome.repetitions.front().json).at("context");
    }
    for (std::size_t index = 0; index < rows.size(); ++index) {
      rows[index].update(
          {{"family_index", i}, {"repetitions", rows.size()}, {"repetition_index", index}});
      lines.push_back(line_of(rows[index]));
    }
  }
  if (total == 0) {
    throw std::runtime_error("the time ran out before anything was measured");
  }
  context["snake_set_aside"] = fmt::format("{} of {}", show(total - kept), show(total));
  context["snake_calm_probe_ns"] = calm_probe_ns;
  if (other_load) {
    context["snake_other_load"] = std::round(*other_load * 100) / 100;
  }
  return document_of(context, lines);
}

std::string compact_json(const Results& results) {
  Json context = results.context;
  if (context.contains("num_cpus")) {
    context["num_cpus"] = std::stoll(results.fact("num_cpus"));
  }
  context["snake_calm_probe_ns"] = results.calm_probe_ns;
  context["snake_other_load"] = results.other_load;
  Names lines;
  for (const auto& [series, measurements] : results.series) {
    for (const auto& [length, measurement] : measurements) {
      if (measurement.nanoseconds.empty()) {
        lines.push_back(line_of(error_row(name_of(series, length), measurement.why_missing)));
        continue;
      }
      Json row = measurement.counters;
      row["name"] = name_of(series, length);
      row["time_unit"] = "ns";
      row["cpu_time"] = shortened(summarise(measurement.nanoseconds).median);
      row["probe_ns"] = measurement.probe_ns;
      for (const double time : measurement.nanoseconds) {
        row["cpu_times"].push_back(shortened(time));
      }
      lines.push_back(line_of(row));
    }
  }
  return document_of(context, lines);
}

}  // namespace snake::report
