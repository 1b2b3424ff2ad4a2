// snake-report: measures this machine or reads results, and writes a report or a comparison.
#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>

#include "core/variant.hpp"
#include "report/analysis/subjects.hpp"
#include "report/compose/comparison.hpp"
#include "report/compose/sections.hpp"
#include "report/folder.hpp"
#include "report/measure/measure.hpp"
#include "report/render/writers.hpp"
#include "report/results/read_json.hpp"
#include "report/results/write_json.hpp"
#include "suite/build_info.hpp"
#include "support/error.hpp"

namespace snake::report {
namespace {

struct Options {
  bool quick = false;
  std::optional<int> rounds;
  std::optional<std::string> out;
  std::optional<std::string> from;
  Names with;
  Names compare;
  Names command;                // the whole command line
  std::optional<int> launcher;  // set only by this program itself
};

Plan plan_of(const Options& options) {
  Plan plan = options.quick ? Plan::quick() : Plan{};
  plan.fixed_rounds = options.rounds;
  for (const std::string& name : options.with) {
    if (std::none_of(variants().begin(), variants().end(),
                     [&](const Variant& variant) { return variant.name == name; })) {
      throw InputError(
          fmt::format("this program was built without a variant named '{0}'; in the checkout, use "
                      "./run report --with {0}",
                      name));
    }
    if (find_structure(name) == nullptr && !is_among(plan.scope.students, name)) {
      plan.scope.students.push_back(name);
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

std::string read_results_file(const std::string& file) {
  if (std::error_code ignored; fs::is_directory(file, ignored)) {
    throw InputError(file, 0, "this is a folder; name the results.json in it");
  }
  return without_nan(read_file(file));
}

void print_ending(const Document& document, const fs::path& folder, std::string_view beside) {
  for (const std::string& warning : document.warnings) {
    fmt::print("{}\n", warning);
  }
  fmt::print("Open {}\nBeside it {}.\n",
             shown(fs::absolute(folder / "index.html").lexically_normal()), beside);
}

void make_report(const Options& options) {
  const fs::path folder = options.out.value_or("build/report");
  std::string json;
  if (options.from) {
    json = read_results_file(*options.from);
  } else {
    const Plan plan = plan_of(options);
    make_folder_for(folder / "index.html");
    check_writable(folder / "index.html");
    json = measure(plan, options.command);
  }
  const Results results = parse_results(json, options.from.value_or("this run"));
  const Document document = compose_report(results);

  Files files{{folder / "results.csv", write_csv(results)},
              {folder / "results.json", json},
              {folder / "results-compact.json", compact_json(results)}};
  std::vector<NamedFile> inputs;
  if (options.from) {
    inputs.push_back({"the results", *options.from});
    // A report may be drawn again in its own folder. Its results then stay as they are.
    if (is_same_file(*options.from, folder / "results.json")) {
      files.erase(folder / "results.json");
    }
  }
  write_folder(folder, document, std::move(files), inputs);
  fmt::print("\n{}\n", write_columns(summary_table(results)));
  print_ending(document, folder, "are report.md with SVG charts, results.csv and results.json");
}

void make_comparison(const Options& options) {
  if (options.compare.size() < 2) {
    throw InputError("--compare needs two results files or more");
  }
  const fs::path folder = options.out.value_or("build/compare");
  if (std::error_code ignored;
      fs::exists(folder / "results.csv", ignored) && fs::exists(folder / "index.html", ignored)) {
    throw InputError(fmt::format("{} holds a report; give --out another folder", shown(folder)));
  }
  std::vector<Run> runs;
  std::vector<NamedFile> inputs;
  for (const std::string& file : options.compare) {
    runs.push_back({file, parse_results(read_results_file(file), file)});
    for (const NamedFile& earlier : inputs) {
      if (is_same_file(earlier.path, file)) {
        throw InputError(file, 0, "this file is named twice");
      }
    }
    inputs.push_back({"the results", file});
  }
  const Document document = compose_comparison(std::move(runs));
  write_folder(folder, document, {}, inputs);
  for (const Block& block : document.sections.front().blocks) {
    if (const auto* answer = std::get_if<Answer>(&block)) {
      fmt::print("{}\n", answer->text);
    }
  }
  print_ending(document, folder, "is report.md with SVG charts");
}

int run(int argc, char** argv) {
  Options options;
  CLI::App app(
      "Measures the Snake variants on this machine, in at most 3 minutes, and writes a "
      "report:\nindex.html, report.md with SVG charts, results.csv and results.json.",
      "snake-report");
  CLI::Option* quick =
      app.add_flag("--quick", options.quick, "At most 30 s: lengths to 16,384, and one board size");
  CLI::Option* rounds =
      app.add_option("--rounds", options.rounds, "Time everything N times, with no time limit")
          ->type_name("N")
          ->check(CLI::Range(1, 1000).description(""));
  app.add_option("--out", options.out, "Where to write (default: build/report or build/compare)")
      ->type_name("DIR");
  CLI::Option* with = app.add_option("--with", options.with, "Add a student's variant")
                          ->type_name("NAME")
                          ->allow_extra_args(false);
  CLI::Option* from =
      app.add_option("--from", options.from, "Draw again from a results.json, without measuring")
          ->type_name("FILE")
          ->excludes(quick, with, rounds);
  app.add_option("--compare", options.compare, "Make one page that compares two results or more")
      ->type_name("FILE")
      ->excludes(quick, with, rounds, from);
  app.add_option(kLauncherFlag, options.launcher)->group("");
  options.command.assign(argv, argv + argc);
  app.set_version_flag("--version", fmt::format("snake-report {}", bench::kBuild.version));
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& done) {
    return app.exit(done);
  } catch (const CLI::ParseError& error) {
    throw InputError(fmt::format("{}; --help lists the flags", error.what()));
  }
  if (app.count("--out") > 0 && options.out.value_or("").empty()) {
    throw InputError("--out needs the name of a folder");
  }
  if (options.launcher) {
    act_as_launcher(plan_of(options), *options.launcher);
  } else if (app.count("--compare") > 0) {
    make_comparison(options);
  } else {
    make_report(options);
  }
  return 0;
}

}  // namespace
}  // namespace snake::report

int main(int argc, char** argv) {
  return snake::run_reporting_errors("snake-report",
                                     [&] { return snake::report::run(argc, argv); });
}
