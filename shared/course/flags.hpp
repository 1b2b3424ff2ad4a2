// The flags that several commands have. Only a main file includes this, since CLI11 compiles
// slowly.
#pragma once

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "course/command.hpp"
#include "support/error.hpp"

namespace snake::grader {

inline constexpr const char* kExerciseHelp = "A name in docs/exercises/, a folder or a .json file";

inline void add_seed_flag(CLI::App& command, MarkingFlags& flags) {
  command.add_option("--seed", flags.seed, "Seeds the random games [1]")->type_name("N");
}

inline void add_marking_flags(CLI::App& command, MarkingFlags& flags) {
  command.add_option("--exercise", flags.exercise, kExerciseHelp)->type_name("E");
  add_seed_flag(command, flags);
  command.add_option("--jobs", flags.jobs, "Processes at a time")->check(CLI::Range(1, 256));
  command.add_option("--time-limit", flags.seconds, "Seconds on the clock for one run [30]")
      ->check(CLI::Range(1, 3600));
}

// Returns false once it has printed the help or the version. Throws InputError.
inline bool parse_flags(CLI::App& app, int argc, char** argv) {
  app.set_version_flag("--version", SNAKE_VERSION);
  app.require_subcommand(app.get_subcommands({}).empty() ? 0 : 1);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return false;
  } catch (const CLI::ParseError& error) {
    throw InputError(error.what());
  }
  return true;
}

}  // namespace snake::grader
