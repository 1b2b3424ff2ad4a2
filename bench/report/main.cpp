// snake-report: measures this machine or reads results, and writes a report or a comparison.
#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "process/machine.hpp"
#include "report/compose/sections.hpp"
#include "report/folder.hpp"
#include "report/measure/measure.hpp"
#include "suite/build_info.hpp"
#include "support/error.hpp"

namespace snake::report {
namespace {

constexpr int kExitInterrupted = 130;

struct Options {
  bool quick = false;
  std::optional<int> rounds;
  std::optional<std::string> size;
  std::optional<std::string> lengths;
  std::string filter;
  std::optional<std::string> out;
  std::optional<std::string> from;
  Names with;
  Names compare;
  Names command;                     // the whole command line
  std::optional<std::string> round;  // set only by this program itself
};

Plan plan_of(const Options& options) {
  Plan plan = options.quick ? Plan::quick() : Plan{};
  plan.fixed_rounds = options.rounds;
  plan.scope.filter = options.filter;
  if (options.size) {
    plan.scope.board = bench::parse_board(*options.size);
  }
  if (options.lengths) {
    plan.scope.chosen_lengths = bench::parse_lengths(*options.lengths);
  }
  plan.scope.students = options.with;
  return plan;
}

Results read_results(const std::string& file) {
  if (std::error_code ignored; fs::is_directory(file, ignored)) {
    throw InputError(file, 0, "this is a folder; name the results.json in it");
  }
  return parse_results(read_text(file), file);
}

// Whatever would stop the report from being written is found before the minutes of measuring.
Results measure_for(const fs::path& folder, const Options& options) {
  const Plan plan = plan_of(options);
  const std::vector<bench::Point> points = bench::all_points(plan.scope);
  Files files;
  for (const char* name :
       {"index.html", "report.md", "results.csv", "results.json", "results-compact.json"}) {
    files[name] = "";
  }
  for (const std::string& id : possible_charts(points)) {
    files[id + ".svg"] = "";
  }
  check_folder(folder, kReportTitle, files, {});
  if (SNAKE_SANITIZED != 0) {
    throw InputError("this build is sanitized, so its times would mean nothing; use ./run report");
  }
  catch_interrupts();
  return measure(plan, points, options.command);
}

// The answers that the page shows first.
void print_ending(const document::Document& document, const fs::path& folder,
                  std::string_view beside) {
  for (const Section& section : document.sections) {
    if (section.place != Section::Place::folded || section.id == "method") {
      fmt::print("\n{}\n{}\n", section.question, section.answer);
    }
  }
  for (const std::string& warning : document.warnings) {
    fmt::print("\n{}\n", warning);
  }
  fmt::print("\nOpen {}\nBeside it {}.\n",
             shown(fs::absolute(folder / "index.html").lexically_normal()), beside);
}

void make_report(const Options& options) {
  const fs::path folder = options.out.value_or("build/report");
  const Results results = options.from ? read_results(*options.from) : measure_for(folder, options);
  const document::Document document = compose_report(results);
  Files files = files_of(document);
  files["results.csv"] = write_csv(results);
  files["results-compact.json"] = write_json(results, Rows::compact);
  // A report may be drawn again in its own folder. Its results then stay as they are.
  if (!options.from || !is_same_file(*options.from, folder / "results.json")) {
    files["results.json"] = write_json(results, Rows::each_repetition);
  }
  write_folder(folder, document.title, files, {{"the results", options.from.value_or("")}});
  print_ending(document, folder, "are report.md with SVG charts, results.csv and results.json");
}

void make_comparison(const Options& options) {
  if (options.compare.size() < 2) {
    throw InputError("--compare needs two results files or more");
  }
  const fs::path folder = options.out.value_or("build/compare");
  std::vector<Run> runs;
  std::vector<NamedFile> inputs;
  for (const std::string& file : options.compare) {
    runs.push_back({file, read_results(file)});
    for (const NamedFile& earlier : inputs) {
      if (is_same_file(earlier.path, file)) {
        throw InputError(file, 0, "this file is named twice");
      }
    }
    inputs.push_back({"the results", file});
  }
  const document::Document document = compose_comparison(std::move(runs));
  write_folder(folder, document.title, files_of(document), inputs);
  print_ending(document, folder, "is report.md with SVG charts");
}

void add_flags(CLI::App& app, Options& options) {
  const std::vector<CLI::Option*> measuring{
      app.add_flag("--quick", options.quick, "At most 30 s: lengths to 16,384, and one board size"),
      app.add_option("--size", options.size, "Measure on this board, such as 30x20")
          ->type_name("WxH"),
      app.add_option("--lengths", options.lengths, "Measure these lengths, such as 4,64,300")
          ->type_name("A,B,C"),
      app.add_option("--filter", options.filter,
                     "Only the benchmarks whose names match, such as '^(game|step)/'")
          ->type_name("REGEX"),
      app.add_option("--with", options.with, "Add a student's variant, or a combination of choices")
          ->type_name("NAME")
          ->allow_extra_args(false),
      app.add_option("--rounds", options.rounds, "Time everything N times, with no time limit")
          ->type_name("N")
          ->check(CLI::Range(1, 1000).description(""))};
  app.add_option("--out", options.out, "Where to write (default: build/report or build/compare)")
      ->type_name("DIR");
  CLI::Option* const from =
      app.add_option("--from", options.from, "Draw again from a results.json, without measuring")
          ->type_name("FILE");
  CLI::Option* const compare = app.add_option("--compare", options.compare,
                                              "Make one page that compares two results or more")
                                   ->type_name("FILE")
                                   ->excludes(from);
  for (CLI::Option* const flag : measuring) {
    flag->excludes(from, compare);
  }
  app.add_option(kRoundFlag, options.round)->group("");
  app.set_version_flag("--version", fmt::format("snake-report {}", bench::kBuild.version));
}

int run(int argc, char** argv) {
  Options options;
  options.command.assign(argv, argv + argc);
  CLI::App app(
      "Measures the Snake variants on this machine, in at most 3 minutes, and writes a "
      "report:\nindex.html, report.md with SVG charts, results.csv and results.json.",
      "snake-report");
  add_flags(app, options);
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
  try {
    if (options.round) {
      run_one_round(plan_of(options), *options.round);
    } else if (app.count("--compare") > 0) {
      make_comparison(options);
    } else {
      make_report(options);
    }
  } catch (const Interrupted&) {
    return kExitInterrupted;
  }
  return 0;
}

}  // namespace
}  // namespace snake::report

int main(int argc, char** argv) {
  return snake::run_reporting_errors("snake-report",
                                     [&] { return snake::report::run(argc, argv); });
}
