#include <fmt/format.h>
#include <sys/wait.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "submission/places.hpp"
#include "support/text.hpp"
#include "tracer/commands.hpp"
#include "tracer/debugger.hpp"
#include "tracer/replay.hpp"

namespace snake::tracer {
namespace {

// Runs a command on the user's terminal. While it runs, Ctrl-C is for the command alone.
int run_in_terminal(const grader::Words& words, const fs::path& folder) {
  std::string command = fmt::format("cd {} && exec", shell_word(folder.string()));
  for (const std::string& word : words) {
    command += " " + shell_word(word);
  }
  std::fflush(stdout);
  const int status = std::system(command.c_str());
  return WIFEXITED(status) ? WEXITSTATUS(status) : kExitFailed;
}

bool has_fresh_failure(const Replay& replay) {
  std::error_code error;
  const fs::file_time_type saved = fs::last_write_time(replay.saved_failure(), error);
  const std::vector<grader::SourceFile>& files = replay.submission().files;
  return !error && std::none_of(files.begin(), files.end(), [&](const grader::SourceFile& file) {
    return fs::last_write_time(to_path(file.name), error) > saved;
  });
}

GameFile failing_game(const Request& request, const Replay& replay) {
  if (!has_fresh_failure(replay)) {
    fmt::print("Checking {} first, to find a failure.\n", replay.submission().name);
    const fs::path checker = grader::own_program().parent_path() / "snake-check";
    run_in_terminal({checker.string(), request.name}, fs::current_path());
  }
  return has_fresh_failure(replay) ? read_game_file(replay.saved_failure().string()) : short_game();
}

// The first breakpoint counts the calls. The second is on the hook that each of the student's
// functions calls once its parameters can be read: see driver/watched_snake.hpp.
grader::Words debugger_command(const Debugger& debugger, bool is_destructor,
                               const grader::Words& arguments) {
  const char* const option = debugger.is_lldb ? "-o" : "-ex";
  const char* const set_breakpoint = debugger.is_lldb ? "breakpoint set --name" : "break";
  grader::Words commands{
      debugger.is_lldb ? "settings set target.disable-aslr false" : "set confirm off",
      fmt::format("{} {}", set_breakpoint, kEventFunction), "run",
      fmt::format("{} __cyg_profile_func_enter", set_breakpoint), "continue"};
  if (is_destructor) {
    commands.emplace_back("continue");  // past the twin that calls it and then frees the object
  }
  commands.insert(commands.end(),
                  {debugger.is_lldb ? "breakpoint delete --force" : "delete", "finish"});
  grader::Words words = sanitizer_settings(kDebugMode);
  for (const std::string& setting : debugger.environment()) {
    words.push_back(setting);
  }
  words.insert(words.begin(), "env");
  words.push_back(debugger.program.string());
  for (const std::string& command : commands) {
    words.insert(words.end(), {option, command});
  }
  if (debugger.is_lldb) {
    words.emplace_back("--");
  } else {
    words.insert(words.end(), {"-quiet", "--args"});
  }
  words.emplace_back(kDriver);
  words.insert(words.end(), arguments.begin(), arguments.end());
  return words;
}

}  // namespace

int debug(const Request& request) {
  Replay replay(request.name);
  const Debugger debugger = find_debugger(request.debugger);
  std::optional<GameFile> game;
  if (!request.game.empty()) {
    game = read_game_file(request.game);
  }
  replay.build();
  if (!game) {
    game = failing_game(request, replay);
  }
  const Moves moves = moves_of(*game, request.from, request.to);
  Outcome outcome = replay.play(*game, moves.to);
  if (outcome.fault.empty() && !request.to) {
    outcome = replay.play(*game, std::min<std::int64_t>(1, moves.to));
  }

  // A wrong answer has its cause in the call that changed the snake.
  const Progress& progress = outcome.progress;
  const bool is_wrong_answer = outcome.fault.empty() || outcome.fault == "wrong answer";
  const CallName& call = is_wrong_answer ? progress.last_change : progress.call;
  if (outcome.fault.empty()) {
    fmt::print("Nothing goes wrong in this game.\n");
  } else {
    fmt::print("{}",
               excerpt(outcome.fault == "hang" ? "This call does not end." : outcome.cause, 12));
  }
  fmt::print(
      "The debugger stops in {}, in move {}. It calls your file {}{}.\n"
      "Type: next (one line), step (into a call), print NAME, bt (the calls), continue, quit.\n"
      "Ctrl-C stops a loop that does not end.\n\n",
      call.text.data(), progress.move, grader::kSourceFolder,
      printable(replay.submission().files.front().stored_as));
  return run_in_terminal(
      debugger_command(
          debugger, std::string_view(call.text.data()) == "destructor",
          Replay::arguments(kDebugMode, {0, game->moves.size()}, outcome, call.number)),
      replay.folder());
}

}  // namespace snake::tracer
