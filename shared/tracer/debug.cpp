#include <fmt/format.h>
#include <sys/wait.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "support/text.hpp"
#include "tracer/commands.hpp"
#include "tracer/debugger.hpp"
#include "tracer/replay.hpp"

namespace snake::tracer {
namespace {

// With GCC, a breakpoint on a function comes before its parameters can be read. Its entry hook
// comes after: see driver/watched_snake.hpp.
#ifdef __clang__
constexpr bool kHasEntryHook = false;
#else
constexpr bool kHasEntryHook = true;
#endif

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
    const fs::path checker = grader::build_folder() / "bin" / "snake-check";
    run_in_terminal({checker.string(), "check", request.name}, fs::current_path());
  }
  return has_fresh_failure(replay) ? read_game_file(replay.saved_failure().string()) : short_game();
}

// From SNAKE_REGISTER(Class), without its namespace or template arguments.
std::string class_name(const std::string& code) {
  std::string name(after(code.substr(std::min(code.rfind("SNAKE_REGISTER"), code.size())), "("));
  name = replace_all(name.substr(0, name.find_first_of("<)")), " ", "");
  return name.substr(name.rfind(':') + 1);
}

std::string function_for(std::string_view call, const std::string& code) {
  const std::string name = class_name(code);
  if (call == "constructor" || call == "destructor") {
    return fmt::format("{}::{}{}", name, call == "destructor" ? "~" : "", name);
  }
  const std::string function(call.substr(0, call.find('(')));
  // The default choose_food() is not the student's, but it calls their at().
  return has(code, function) ? function : "at";
}

// The first breakpoint counts the calls, and the second leads from there into the variant.
grader::Words debugger_command(const Debugger& debugger, const std::string& function,
                               const grader::Words& arguments) {
  const char* const option = debugger.is_lldb ? "-o" : "-ex";
  const char* const set_breakpoint = debugger.is_lldb ? "breakpoint set --name" : "break";
  grader::Words commands{
      debugger.is_lldb ? "settings set target.disable-aslr false" : "set confirm off",
      fmt::format("{} {}", set_breakpoint, kEventFunction), "run",
      fmt::format("{} {}", set_breakpoint, kHasEntryHook ? "__cyg_profile_func_enter" : function),
      "continue"};
  if (has(function, "~")) {
    commands.emplace_back("continue");  // past the twin that calls it and then frees the object
  }
  commands.emplace_back(debugger.is_lldb ? "breakpoint delete --force" : "delete");
  if (kHasEntryHook) {
    commands.emplace_back("finish");
  }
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
    fmt::print("{}\n", outcome.fault == "hang" ? "This call does not end." : outcome.cause);
  }
  fmt::print(
      "The debugger stops in {}, in move {}. It calls your file {}/{}.\n"
      "Type: next (one line), step (into a call), print NAME, bt (the calls), continue, quit.\n"
      "Ctrl-C stops a loop that does not end.\n\n",
      call.text.data(), progress.move, grader::kSourceFolder, grader::kSourceName);
  return run_in_terminal(
      debugger_command(
          debugger, function_for(call.text.data(), replay.submission().all_code()),
          Replay::arguments(kDebugMode, {0, game->moves.size()}, outcome, call.number)),
      replay.folder());
}

}  // namespace snake::tracer
