// snake-report: measures this machine, or reads results.json, and writes the report.
#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdio>

#include "core/variant.hpp"
#include "report/compose/figures.hpp"
#include "report/compose/sections.hpp"
#include "report/measure/measure.hpp"
#include "report/render/svg.hpp"
#include "report/render/writers.hpp"
#include "report/results/results_json.hpp"
#include "suite/build_info.hpp"
#include "support/outputs.hpp"

namespace snake::report {
namespace {

struct Options {
  bool quick = false;
  std::string out = "build/report";
  std::optional<std::string> from;
  Names with;
};

Plan plan_of(const Options& options) {
  Plan plan = options.quick ? Plan::quick() : Plan{};
  Names& guests = plan.scope.students;
  for (const std::string& name : options.with) {
    if (std::none_of(variants().begin(), variants().end(),
                     [&](const Variant& variant) { return variant.name == name; })) {
      throw InputError(
          fmt::format("this program was built without a variant named '{0}'; in the checkout, use "
                      "./run report --with {0}",
                      name));
    }
    if (find_structure(name) == nullptr && std::count(guests.begin(), guests.end(), name) == 0) {
      guests.push_back(name);
    }
  }
  if (!bench::kBuild.optimised) {
    throw InputError(fmt::format(
        "this build ({}) is unoptimised or sanitized, so its times would mean nothing; use "
        "./run report, or CMAKE_BUILD_TYPE=Release",
        bench::kBuild.build_type));
  }
  return plan;
}

void make_report(const Options& options) {
  const fs::path folder = options.out;
  const fs::path page = folder / "index.html";
  std::string json;
  if (options.from) {
    if (std::error_code ignored; fs::is_directory(*options.from, ignored)) {
      throw InputError(*options.from, 0, "this is a folder; name the results.json in it");
    }
    json = read_file(*options.from);
  } else {
    const Plan plan = plan_of(options);
    make_folder_for(page);
    check_writable(page);
    json = measure(plan);
  }
  const Results results = parse_results(json, options.from.value_or("this run"));
  const Document document = compose(results);

  std::map<fs::path, std::string> files{{page, write_html(document)},
                                        {folder / "report.md", write_markdown(document)},
                                        {folder / "results.csv", write_csv(results)}};
  for (const Section& section : document.questions) {
    for (const Block& block : section.blocks) {
      if (const auto* chart = std::get_if<Chart>(&block)) {
        files[folder / (chart->id + ".svg")] = draw_chart(*chart, Medium::slide);
      }
    }
  }
  for (const auto& entry : files) {
    refuse_overwriting({{"--out", entry.first}}, {{"the results", options.from.value_or("")}});
  }
  files[folder / "results.json"] = json;
  make_folder_for(page);
  replace_files(files);

  fmt::print("\n{}\n", write_columns(summary_table(results)));
  for (const std::string& warning : document.warnings) {
    fmt::print("{}\n", warning);
  }
  fmt::print("Open {}\nBeside it are report.md with SVG charts, results.csv and results.json.\n",
             fs::absolute(page).lexically_normal().string());
}

int run(int argc, char** argv) {
  Options options;
  CLI::App app(
      "Measures the Snake variants on this machine, in at most 3 minutes, and writes a "
      "report:\nindex.html, report.md with SVG charts, results.csv and results.json.",
      "snake-report");
  CLI::Option* quick =
      app.add_flag("--quick", options.quick, "At most 30 s: lengths to 16,384, and one board size");
  app.add_option("--out", options.out, "Where to write (default: build/report)")->type_name("DIR");
  CLI::Option* with = app.add_option("--with", options.with, "Add a student's variant")
                          ->type_name("NAME")
                          ->allow_extra_args(false);
  app.add_option("--from", options.from, "Draw again from a results.json, without measuring")
      ->type_name("FILE")
      ->excludes(quick, with);
  app.set_version_flag("--version", fmt::format("snake-report {}", bench::kBuild.version));
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& done) {
    return app.exit(done);
  } catch (const CLI::ParseError& error) {
    throw InputError(fmt::format("{}; --help lists the flags", error.what()));
  }
  if (options.out.empty()) {
    throw InputError("--out needs the name of a folder");
  }
  make_report(options);
  return 0;
}

}  // namespace
}  // namespace snake::report

int main(int argc, char** argv) {
  return snake::run_reporting_errors("snake-report",
                                     [&] { return snake::report::run(argc, argv); });
}
