#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "report/results/results.hpp"
#include "support/csv.hpp"
#include "support/text.hpp"

namespace snake::report {
namespace {

using Row = nlohmann::ordered_json;

// Five digits or more, which is more than the report shows.
double shortened(double value) {
  const double scale = value < 1e3 ? 1e4 : 1e2;
  return std::round(value * scale) / scale;
}

// Google Benchmark's own tools need these fields in every row.
Row row_of(const std::string& name, const Repetition& times, const Measurement& measurement) {
  Row row{{"name", name},
          {"run_type", "iteration"},
          {"real_time", shortened(times.real_ns)},
          {"cpu_time", shortened(times.cpu_ns)},
          {"time_unit", "ns"},
          {"probe_ns", times.probe_ns}};
  row.update(Row(measurement.counters));
  return row;
}

std::vector<Row> rows_of(const std::string& name, const Measurement& measurement, Rows rows) {
  std::vector<Row> all;
  if (measurement.repetitions.empty()) {
    all.push_back(row_of(name, {}, {}));
    all.back().update({{"error_occurred", true}, {"error_message", measurement.why_missing}});
  } else if (rows == Rows::compact) {
    const Repetition median{measurement.summary().median,
                            measurement.summary(&Repetition::real_ns).median,
                            measurement.probe_ns()};
    all.push_back(row_of(name, median, measurement));
    for (const Repetition& repetition : measurement.repetitions) {
      all.back()["cpu_times"].push_back(shortened(repetition.cpu_ns));
    }
  } else {
    for (const Repetition& repetition : measurement.repetitions) {
      all.push_back(row_of(name, repetition, measurement));
      all.back().update({{"run_name", name},
                         {"repetitions", measurement.repetitions.size()},
                         {"repetition_index", all.size() - 1},
                         {"iterations", std::llround(repetition.iterations)}});
    }
  }
  return all;
}

std::string step_counts_json(const Results& results) {
  Names lines;
  for (const auto& [name, counts] : results.step_counts) {
    Row lists;
    for (const auto& [length, figure] : counts.without_meal) {
      lists["lengths"].push_back(length);
      lists["without_meal"].push_back(shortened(figure.median));
      lists["with_meal"].push_back(shortened(counts.with_meal.at(length).median));
    }
    lines.push_back(Row(name).dump() + ": " + lists.dump());
  }
  return joined(lines, ",\n");
}

// Those that every file has come first, so that they keep their columns.
Names counters_of(const Results& results) {
  Names names{"reads",
              "writes",
              "hops",
              "empty_cells",
              "p99_ns",
              "bytes",
              "bytes_per_segment",
              "bytes_per_cell",
              "allocations_per_move",
              "allocations_per_meal",
              "moves"};
  for (const auto& entry : results.series) {
    for (const auto& [length, measurement] : entry.second) {
      for (const auto& [name, value] : measurement.counters) {
        if (std::find(names.begin(), names.end(), name) == names.end()) {
          names.push_back(name);
        }
      }
    }
  }
  return names;
}

}  // namespace

std::string write_json(const Results& results, Rows rows) {
  nlohmann::json context = nlohmann::json::parse(results.context_json);
  context["snake_calm_probe_ns"] = results.calm_probe_ns;
  context["snake_other_load"] = results.other_load;
  if (rows == Rows::compact) {  // which is the form to send to other people
    context.erase("executable");
    context.erase("host_name");
  }
  Names lines;
  for (const auto& [series, measurements] : results.series) {
    for (const auto& [length, measurement] : measurements) {
      for (const Row& row : rows_of(name_of(series, length), measurement, rows)) {
        lines.push_back(row.dump());
      }
    }
  }
  return fmt::format(
      "{{\n\"context\": {},\n\"benchmarks\": [\n{}\n],\n\"snake_step_counts\": {{\n{}\n}}\n}}\n",
      context.dump(2), joined(lines, ",\n"), step_counts_json(results));
}

std::string write_csv(const Results& results) {
  const Names counters = counters_of(results);
  std::string text = "name,family,subject,board,length,repetitions,median_ns,q1_ns,q3_ns,";
  for (const std::string& counter : counters) {
    text += csv_field(counter) + ',';
  }
  text += "note\n";
  for (const auto& [series, measurements] : results.series) {
    for (const auto& [length, measurement] : measurements) {
      text += fmt::format("{},{},{},{},{},{},", csv_field(name_of(series, length)),
                          csv_field(series.family), csv_field(series.subject), series.board, length,
                          measurement.repetitions.size());
      std::string note = results.is_doubtful(measurement) ? "doubtful" : "";
      if (measurement.repetitions.empty()) {
        text += ",,";
        note = csv_field("not measured: " + measurement.why_missing);
      } else {
        const Figure time = measurement.summary();
        text += fmt::format("{:.2f},{:.2f},{:.2f}", time.median, time.low, time.high);
      }
      for (const std::string& counter : counters) {
        const auto found = measurement.counters.find(counter);
        text += found == measurement.counters.end() ? "," : fmt::format(",{:.10g}", found->second);
      }
      text += ',' + note + '\n';
    }
  }
  return text;
}

}  // namespace snake::report
