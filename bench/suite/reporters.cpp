#include "suite/reporters.hpp"

#include <cmath>
#include <cstdlib>

#include "support/outputs.hpp"

namespace snake::bench {
namespace {

using Runs = std::vector<benchmark::BenchmarkReporter::Run>;

// The relative variation of a counter that is always 0 is 0 / 0. Such a counter is left out.
Runs without_nan(Runs runs) {
  for (auto& run : runs) {
    std::erase_if(run.counters,
                  [](const auto& entry) { return !std::isfinite(entry.second.value); });
  }
  return runs;
}

class Json final : public benchmark::JSONReporter {
 public:
  void ReportRuns(const Runs& runs) override { JSONReporter::ReportRuns(without_nan(runs)); }
};

// The library has called its CSV deprecated for years, and still offers the flag.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

// The first runs that the library is given decide the columns, so it is given all of them at once.
class Csv final : public benchmark::CSVReporter {
 public:
  void ReportRuns(const Runs& runs) override { all_.insert(all_.end(), runs.begin(), runs.end()); }
  void Finalize() override { CSVReporter::ReportRuns(without_nan(all_)); }

 private:
  Runs all_;
};

#pragma GCC diagnostic pop

// As in the library, the last flag wins, and any flag wins over the environment.
std::string setting(const std::vector<std::string>& arguments, const std::string& flag,
                    const char* variable, const char* otherwise) {
  const char* const from_environment = std::getenv(variable);
  std::string value = from_environment == nullptr ? otherwise : from_environment;
  for (const std::string& argument : arguments) {
    if (argument.starts_with(flag)) {
      value = argument.substr(flag.size());
    }
  }
  return value;
}

std::unique_ptr<benchmark::BenchmarkReporter> reporter_for(const std::string& format) {
  if (format == "json") {
    return std::make_unique<Json>();
  }
  return format == "csv" ? std::make_unique<Csv>() : nullptr;
}

// In JSON, or in the library's other two formats, which both begin with a date and the context.
bool is_from_this_program(const fs::path& path) {
  return files_with("", "{\n  \"context\"", {"\"snake_format\""}).recognises(path) ||
         files_with("", "2", {"\nRunning ", "\nsnake_format: "}).recognises(path);
}

}  // namespace

Reporters reporters_for(const std::vector<std::string>& arguments) {
  Reporters reporters;
  reporters.display =
      reporter_for(setting(arguments, "--benchmark_format=", "BENCHMARK_FORMAT", "console"));
  const std::string out = setting(arguments, "--benchmark_out=", "BENCHMARK_OUT", "");
  if (!out.empty()) {
    refuse_overwriting(
        {{"--benchmark_out", to_path(out), {"benchmark results", is_from_this_program}}}, {});
    reporters.file =
        reporter_for(setting(arguments, "--benchmark_out_format=", "BENCHMARK_OUT_FORMAT", "json"));
  }
  return reporters;
}

}  // namespace snake::bench
