// snake-check: the program behind ./run check, ./run grade and ./run gradescope.
#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <charconv>
#include <cstdio>
#include <thread>

#include "checker/report.hpp"
#include "course/grade.hpp"
#include "course/gradescope.hpp"
#include "support/text.hpp"

namespace snake::grader {
namespace {

struct Arguments {
  std::string input;
  std::string output;
  std::string exercise;
  std::string seed = "1";
  bool timing = false;
  int jobs = static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
};

// The folder of the variant that ./run NAME plays, or nothing.
fs::path folder_of_variant(const std::string& name) {
  const fs::path variants = project_root() / "variants";
  for (const fs::path& folder : {variants / "students" / name, variants / name}) {
    if (!has(name, "/") && fs::is_regular_file(folder / "snake.cpp")) {
      return folder;
    }
  }
  return {};
}

int check_one(const Arguments& arguments, const Settings& settings) {
  const fs::path variant = folder_of_variant(arguments.input);
  const fs::path source = variant.empty() ? fs::path(arguments.input) : variant / "snake.cpp";
  if (!fs::exists(source)) {
    throw InputError(fmt::format("there is no variant or file '{}'; ./run new NAME makes a variant",
                                 arguments.input));
  }
  if (!arguments.output.empty()) {
    std::error_code ignored;
    if (fs::equivalent(source, arguments.output, ignored)) {
      throw InputError("--json would overwrite the file that is being checked");
    }
    expect_writable(arguments.output);
  }
  const Submission submission = load_submission(source);
  fmt::print(stderr, "Checking {}\n\n", printable(submission.name));
  const Report report = check(submission, settings);
  if (!arguments.output.empty()) {
    write_file(arguments.output, format_json(report));
  }

  const auto save_game = [&](const Part& part) {
    const fs::path name = variant.empty() ? fs::path(submission.name).stem() : variant.filename();
    const fs::path file = fs::path(SNAKE_BUILD_DIR) / "check" / name / (part.name + ".snake");
    write_file(file, part.finding.game);
    const std::string front = path_for_user(project_root() / "run");
    const std::string run = shell_word(has(front, "/") ? front : "./" + front);
    const std::string game = shell_word(path_for_user(file));
    if (variant.empty()) {
      return fmt::format(
          "Replay it in the memory view, under a NAME of your choice:\n"
          "  {0} new NAME --from {1}\n  {0} NAME {2} --xray\n",
          run, shell_word(submission.name), game);
    }
    return fmt::format(
        "Replay it in the memory view (, and . step back and forth):\n  {} {} {} --xray\n", run,
        shell_word(name.string()), game);
  };
  fmt::print("{}", format_text(report, save_game));
  return report.passed() ? 0 : 1;
}

// CLI11 would take -1 for the largest number, and 010 for eight.
std::uint64_t parse_seed(const std::string& text) {
  std::uint64_t seed = 0;
  const char* const end = text.data() + text.size();
  const std::from_chars_result result = std::from_chars(text.data(), end, seed);
  if (result.ec != std::errc() || result.ptr != end) {
    throw InputError(fmt::format("--seed needs a whole number from 0 to {}", UINT64_MAX));
  }
  return seed;
}

int run(int argc, char** argv) {
  Arguments arguments;
  CLI::App app("Checks and grades variants of Snake. See docs/grading.md.", "./run");
  app.set_version_flag("--version", SNAKE_VERSION);
  app.require_subcommand(1);
  const char* const exercise_help = "A name in docs/exercises/, or a .json file";

  CLI::App* check = app.add_subcommand("check", "Check one variant");
  check->add_option("NAME", arguments.input, "A variant, a .cpp file or a folder")->required();
  check->add_option("--json", arguments.output, "Write Gradescope's results.json to this file");

  CLI::App* grade = app.add_subcommand("grade", "Grade a folder of submissions");
  grade->add_option("DIR", arguments.input, "A folder or a .cpp file for each student")->required();
  grade->add_option("--csv", arguments.output, "Write the marks to this file")->required();

  CLI::App* pack = app.add_subcommand("gradescope", "Make an autograder for Gradescope");
  pack->add_option("EXERCISE", arguments.exercise, exercise_help)->required();
  pack->add_option("--out", arguments.output, "The zip file [build/gradescope-EXERCISE.zip]");

  for (CLI::App* command : {check, grade}) {
    command->add_option("--exercise", arguments.exercise, exercise_help);
    command->add_flag("--timing", arguments.timing, "Time operations instead of using valgrind");
    command->add_option("--jobs", arguments.jobs, "Processes at a time")->check(CLI::Range(1, 256));
  }
  for (CLI::App* command : {check, grade, pack}) {
    command->add_option("--seed", arguments.seed, "Seeds the random games [1]")->type_name("N");
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    throw InputError(error.what());
  }

  const Settings settings{load_exercise(arguments.exercise), parse_seed(arguments.seed),
                          !arguments.timing, arguments.jobs};
  prepare_environment();
  catch_interrupts();
  if (check->parsed()) {
    return check_one(arguments, settings);
  }
  if (grade->parsed()) {
    grader::grade(arguments.input, arguments.output, settings);
    return 0;
  }
  if (arguments.exercise.empty()) {
    throw InputError("EXERCISE is required");
  }
  if (arguments.output.empty()) {
    const std::string name = fs::path(arguments.exercise).stem().string();
    arguments.output = path_for_user(fs::path(SNAKE_BUILD_DIR) / ("gradescope-" + name + ".zip"));
  }
  pack_autograder(arguments.output, settings);
  const Report blank{.title = {}, .build = {}, .parts = parts_of(settings.exercise)};
  fmt::print("Wrote {}. Upload it as the autograder of an assignment worth {} points.\n",
             arguments.output, format_score(blank.max_score()));
  return 0;
}

}  // namespace
}  // namespace snake::grader

int main(int argc, char** argv) {
  return snake::run_reporting_errors("snake-check", [&] {
    try {
      return snake::grader::run(argc, argv);
    } catch (const snake::grader::Interrupted&) {
      return 130;
    }
  });
}
