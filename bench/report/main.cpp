// snake-report: measures this machine, or reads results.json, and writes the report.
#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <csignal>
#include <cstdio>

#include "build_info.hpp"
#include "core/variant.hpp"
#include "report/figures.hpp"
#include "report/files.hpp"
#include "report/measure.hpp"
#include "report/results_json.hpp"
#include "report/sections.hpp"
#include "report/svg.hpp"
#include "report/writers.hpp"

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
  Names& guests = plan.scope.guests;
  for (const std::string& name : options.with) {
    if (std::none_of(variants().begin(), variants().end(),
                     [&](const Variant& variant) { return variant.name == name; })) {
      throw Refusal(
          fmt::format("this program was built without a variant named '{0}'; in the checkout, use "
                      "./run report --with {0}",
                      name));
    }
    if (find_structure(name) == nullptr && std::count(guests.begin(), guests.end(), name) == 0) {
      guests.push_back(name);
    }
  }
  if (!bench::kBuild.optimised) {
    throw Refusal(fmt::format(
        "this build ({}) is unoptimised or sanitized, so its times would mean nothing; use "
        "./run report, or CMAKE_BUILD_TYPE=Release",
        bench::kBuild.build_type));
  }
  return plan;
}

void make_report(const Options& options) {
  std::string json;
  if (options.from) {
    json = read_results_file(*options.from);
  } else {
    const Plan plan = plan_of(options);
    require_writable(options.out);
    json = measure(plan);
  }
  const Results results = parse_results(json, options.from.value_or("this run"));
  const Document document = compose(results);

  std::map<std::string, std::string> files{{"index.html", write_html(document)},
                                           {"report.md", write_markdown(document)},
                                           {"results.csv", write_csv(results)},
                                           {"results.json", json}};
  for (const Section& section : document.questions) {
    for (const Block& block : section.blocks) {
      if (const auto* chart = std::get_if<Chart>(&block)) {
        files[chart->id + ".svg"] = draw_chart(*chart, Medium::slide);
      }
    }
  }
  replace_files(options.out, files);

  fmt::print("\n{}\n", write_columns(summary_table(results)));
  for (const std::string& warning : document.warnings) {
    fmt::print("{}\n", warning);
  }
  fmt::print("Open {}\nBeside it are report.md with SVG charts, results.csv and results.json.\n",
             (std::filesystem::absolute(options.out) / "index.html").lexically_normal().string());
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
    throw Refusal(fmt::format("{}; --help lists the flags", error.what()));
  }
  if (options.out.empty()) {
    throw Refusal("--out needs the name of a folder");
  }
  make_report(options);
  return 0;
}

int fail(const std::exception& error, int status) {
  std::fprintf(stderr, "snake-report: %s\n", printable(error.what()).c_str());
  return status;
}

}  // namespace
}  // namespace snake::report

int main(int argc, char** argv) {
  // A limit on file sizes should fail a write, not end the program.
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    return snake::report::run(argc, argv);
  } catch (const snake::report::Refusal& error) {
    return snake::report::fail(error, 2);
  } catch (const std::exception& error) {
    return snake::report::fail(error, 1);
  }
}
