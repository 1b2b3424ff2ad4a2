// The program `check` of a student's kit. It marks snake.cpp as `./run check` does, by starting the
// harness for each test. It has the student's code too, so it can also run a test in this process,
// where a crash reaches their debugger.
#include <fmt/format.h>

#include <algorithm>
#include <clocale>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <thread>

#include "checker/examine.hpp"
#include "conformance/suite.hpp"
#include "course/kit/debugger.hpp"
#include "exercise/exercise.hpp"
#include "feedback/formats.hpp"
#include "feedback/words.hpp"
#include "harness/tasks.hpp"
#include "harness/watch.hpp"
#include "kit_paths.hpp"
#include "process/machine.hpp"
#include "submission/places.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace snake::grader {
namespace {

using Words = std::vector<std::string>;

fs::path in_kit(std::string_view name) { return to_path(kit::kRoot) / to_path(name); }
fs::path in_build(std::string_view name) { return to_path(kit::kBuild) / to_path(name); }

// A path as a word that both a POSIX shell and Windows' Command Prompt take.
std::string typed(const fs::path& path) {
  const std::string text = path_for_user(path);
  return text.find_first_of(" '&()#") == std::string::npos ? text : '"' + text + '"';
}

// What run_by_hand() must be given for each test or stage that has this name.
std::vector<Words> tests_named(const std::string& name, const Scheme& scheme) {
  std::vector<Words> tests;
  for (const Stage stage : conformance::kStages) {
    if (name == name_of(stage)) {
      return {{name}};
    }
    for (const conformance::Check& check : conformance::checks_of(stage)) {
      if (name == check.name) {
        tests.push_back({std::string(name_of(stage)), name});
      }
    }
  }
  for (const OwnGame& game : scheme.games) {
    if (name == name_of(Stage::tests) || name == game.name) {
      tests.push_back({in_kit("snake-suite/exercise/tests/" + game.name).string()});
    }
  }
  if (tests.empty() && name.ends_with(".snake") && fs::is_regular_file(to_path(name))) {
    tests.push_back({name});
  }
  return tests;
}

Words stages_of(const Scheme& scheme) {
  Words names;
  for (const auto& weight : scheme.weights) {
    names.emplace_back(name_of(weight.first));
  }
  return names;
}

// The harness aborts without a word, so that a debugger stops there.
void explain_abort(int /*signal*/) {
  std::signal(SIGABRT, SIG_DFL);
  fmt::print(stderr, "It stopped in {}: {}. Run the same command in your debugger to see where.\n",
             name_of(progress().call), name_of(progress().outcome));
}

bool passes_here(const Words& names, const Scheme& scheme) {
  std::vector<Words> all;
  for (const std::string& name : names) {
    const std::vector<Words> tests = tests_named(name, scheme);
    if (tests.empty()) {
      throw InputError(fmt::format("there is no stage, test or game '{}'; the stages are: {}",
                                   printable(name), joined(stages_of(scheme), ", ")));
    }
    all.insert(all.end(), tests.begin(), tests.end());
  }
  std::signal(SIGABRT, explain_abort);
  const bool passed = std::ranges::all_of(
      all, [](const Words& test) { return run_by_hand(test) == Outcome::passed; });
  std::signal(SIGABRT, SIG_DFL);
  return passed;
}

std::string what_is_missing(const Programs& programs, const Scheme& scheme) {
  std::string notes = read_file_or_empty(in_kit("snake-suite/hidden-games.txt"));
  if (programs.nm.empty() && !scheme.forbidden.empty()) {
    notes += "With this compiler, the kit cannot see a container that the sheet forbids.\n";
  }
  if (fs::last_write_time(in_kit("snake.cpp")) > fs::last_write_time(programs.object)) {
    notes += "snake.cpp has changed since it was compiled. Build again for its new score.\n";
  }
  return notes;
}

std::string next_steps(const Report& report, const Facts& facts) {
  std::string text;
  const auto has_game = [](const Part& part) { return !part.finding.game.empty(); };
  if (const auto part = std::ranges::find_if(report.parts, has_game); part != report.parts.end()) {
    text +=
        fmt::format("\nWatch the first failure (, and . step back and forth):\n  {} {} --xray\n",
                    typed(in_build("play")), typed(in_build(part->name + ".snake")));
  }
  if (!facts.faults.empty()) {
    text += fmt::format("\nRun that test alone, also in your debugger:\n  {} \"{}\"\n",
                        typed(in_build("check")), facts.faults.front().first.name);
  } else if (!report.is_final) {
    text += "\nStart check in your debugger, and pause it to see where it is.\n";
  }
  return text;
}

// Each test of ctest reads one of these files.
void save_results(const Report& report, const Scheme& scheme, const std::string& text) {
  std::map<fs::path, std::string> files{
      {in_build("results/report.txt"), text},
      {in_build("results/everything.txt"), report.passed() ? "passed\n" : "not yet\n"}};
  auto part = report.parts.begin();
  for (const std::string& stage : stages_of(scheme)) {
    const Finding& finding = report.build.passed() ? part->finding : report.build;
    files[in_build("results/" + stage + ".txt")] =
        fmt::format("{}{}\n", name_of(finding.outcome), part->remark);
    ++part;
  }
  make_folder_for(files.begin()->first);
  replace_files(files);
}

bool earns_full_marks(const Scheme& scheme) {
  const std::string_view objects = kit::kObjects;
  const Programs programs{to_path(kit::kChecking),
                          to_path(kit::kMeasuring),
                          to_path(objects.substr(0, objects.find(';'))),
                          to_path(kit::kNm),
                          std::string(kit::kRoot) + "/",
                          sanitizer().function_at != nullptr};
  const int cores = static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
  fmt::print(stderr, "Checking snake.cpp\n\n");
  catch_interrupts();
  const Facts facts = examine(programs, {.scheme = scheme, .jobs = cores});
  Report report = report_on(facts, scheme, load_submission(in_kit("snake.cpp")));
  report.notes += what_is_missing(programs, scheme);

  const auto save_game = [](const Part& part) {
    const fs::path file = in_build(part.name + ".snake");
    replace_file(file, part.finding.game);
    return path_for_user(file);
  };
  const std::string text = format_text(report, {.save = save_game}) + next_steps(report, facts);
  save_results(report, scheme, text);
  fmt::print("{}", text);
  return report.passed();
}

bool run(const Words& names) {
  if (!names.empty() && is_one_of(names.front(), {"-h", "--help"})) {
    std::puts("check           marks snake.cpp, and explains each fault");
    std::puts(
        "check NAME...   runs a stage, a test or a game file in this process, for a debugger");
    return true;
  }
  const Scheme scheme = load_exercise(in_kit("snake-suite/exercise").string()).scheme;
  if (!names.empty()) {
    return passes_here(names, scheme);
  }
  if (is_being_debugged() && !passes_here(stages_of(scheme), scheme)) {
    std::puts("Start check without a debugger for its advice and your score.");
    return false;
  }
  return earns_full_marks(scheme);
}

}  // namespace
}  // namespace snake::grader

int main(int argc, char** argv) {
#ifdef _MSC_VER
  std::setlocale(LC_CTYPE, ".UTF8");  // for the names of files
#endif
  const int status = snake::run_reporting_errors("check", [&] {
    try {
      return snake::grader::run({argv + 1, argv + argc}) ? 0 : snake::kExitFailed;
    } catch (const snake::Interrupted&) {
      return snake::kExitFailed;
    }
  });
  std::fflush(nullptr);
  std::_Exit(status);  // the harness takes exit() for a fault of the student's code
}
