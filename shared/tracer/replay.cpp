#include "tracer/replay.hpp"

#include <fmt/format.h>

#include <cstring>
#include <stdexcept>

#include "checker/sanitizer_report.hpp"
#include "feedback/report.hpp"
#include "submission/places.hpp"
#include "support/text.hpp"
#include "toolchain.hpp"

namespace snake::tracer {
namespace {

constexpr const char* kGameFile = "game.snake";
constexpr int kSecondsToPlay = 60;
constexpr int kSecondsToLookAhead = 3;

std::string cause_in(std::string_view output) {
  const std::string_view thrown = after(output, kExceptionMark);
  return grader::cause_of(thrown.empty()
                              ? grader::accident_in(output, grader::kSourceFolder)
                              : grader::Accident{grader::Cause::exception, std::string(thrown)});
}

void name_fault(Outcome& outcome, const Ending& ending) {
  const Fault fault = outcome.progress.fault;
  if (fault == Fault::wrong_answer || fault == Fault::leak) {
    outcome.fault = fault == Fault::leak ? "leak" : "wrong answer";
  } else if (fault == Fault::hang || ending.exceeded == Exceeded::disk) {
    outcome.fault = "hang";
  } else if (fault != Fault::none) {
    outcome.fault = "crash";
    outcome.cause =
        fault == Fault::early_exit ? "The code ends the program." : cause_in(ending.output);
  }
}

}  // namespace

Replay::Replay(const std::string& name)
    : source_(grader::find_source(name)), submission_(grader::load_submission(source_.path)) {
  if (!submission_.problem.empty()) {
    throw InputError(submission_.name, 0, submission_.problem);
  }
}

void Replay::build() {
  using namespace grader;
  const Words flags = words_of(toolchain::kMarking) + words_of(toolchain::kSanitizers) +
                      words_of(replace_all(SNAKE_TRACING_FLAGS, " ", ";"));
  const Recipe recipe(submission_, folder(), false);
  const Built built =
      recipe.build(flags, kDriverName, "tracing.o", library_folder() / "tracing.hpp");
  submission_.files = recipe.used();
  if (built.path.empty()) {
    const BuildFacts facts{grader::Outcome::compile_error, built.output, built.is_link_error};
    print_to_stderr(report_on({facts}, {}, submission_).build.detail);
    throw std::runtime_error(fmt::format("{} does not compile", submission_.name));
  }
}

Outcome Replay::play(const GameFile& game, std::int64_t last_move) const {
  replace_file(folder() / kGameFile, format_game_file(game));
  Outcome strict = run_driver(last_move, "checked");
  // The checker's first stages let at() overlook the body, and never ask for tail(). If the variant
  // fails even then, that is the failure that its author was told about.
  const std::string_view call = strict.progress.call.text.data();
  if (strict.fault.empty() || !(call.starts_with("at(") || call == "tail()")) {
    return strict;
  }
  Outcome lenient = run_driver(last_move, "ignored");
  const bool is_the_failure = !lenient.fault.empty() && lenient.progress.move == last_move &&
                              (lenient.fault != "leak" || strict.progress.move < last_move);
  return is_the_failure ? lenient : strict;
}

std::optional<Outcome> Replay::look_ahead(const GameFile& game) const {
  return run_within(kSecondsToLookAhead, game.moves.size(), "checked");
}

Outcome Replay::run_driver(std::int64_t last_move, const std::string& collisions) const {
  if (const std::optional<Outcome> outcome = run_within(kSecondsToPlay, last_move, collisions)) {
    return *outcome;
  }
  throw std::runtime_error(fmt::format(
      "the game had not reached move {} after {} s; trace an earlier move or a smaller game",
      last_move, kSecondsToPlay));
}

std::optional<Outcome> Replay::run_within(int seconds, std::int64_t last_move,
                                          const std::string& collisions) const {
  Outcome outcome{.collisions = collisions};
  grader::Words command = arguments(kFindMode, {0, last_move}, outcome, 0);
  command.insert(command.begin(), kDriver);
  fs::remove(folder() / kCauseFile);
  fs::remove(folder() / kReportedFile);
  const Ending ending = run_program({command,
                                     folder(),
                                     sanitizer_settings(kFindMode),
                                     {.seconds = seconds, .file_bytes = 16 * kMebibyte}});
  if (ending.exceeded == Exceeded::clock) {
    return std::nullopt;
  }
  const std::string progress = read_file_or_empty(folder() / kProgressFile);
  if (progress.size() == sizeof(Progress)) {
    std::memcpy(&outcome.progress, progress.data(), sizeof(Progress));
  }
  outcome.cause = read_file_or_empty(folder() / kCauseFile);
  outcome.reported = read_file_or_empty(folder() / kReportedFile);
  if (outcome.progress.call.number == 0) {
    throw std::runtime_error(
        fmt::format("{} stopped before a snake was made. {}", submission_.name,
                    outcome.cause.empty() ? cause_in(ending.output) : outcome.cause));
  }
  name_fault(outcome, ending);
  return outcome;
}

grader::Words Replay::arguments(std::string_view mode, Moves moves, const Outcome& outcome,
                                std::int64_t call) {
  return {std::string(mode),        kGameFile,          std::to_string(moves.from),
          std::to_string(moves.to), outcome.collisions, std::to_string(call)};
}

fs::path Replay::saved_failure() const {
  return grader::build_folder() / "check" / source_.name / "failure.snake";
}

grader::Words sanitizer_settings(std::string_view mode) {
  std::string options = "abort_on_error=1:detect_leaks=0:detect_container_overflow=0";
  if (mode != kDebugMode) {
    options += ":symbolize=0:color=never";
  }
  // A thread watches this limit, and a debugger would have to stop it at every step.
  const char* const memory_limit = mode == kFindMode ? ":hard_rss_limit_mb=1024" : "";
  return {"UBSAN_OPTIONS=" + options,
          "ASAN_OPTIONS=" + options + memory_limit +
              ":handle_sigill=1:verify_asan_link_order=0:max_allocation_size_mb=512"
              ":max_malloc_fill_size=16777216"};
}

Moves moves_of(const GameFile& game, std::optional<std::int64_t> from,
               std::optional<std::int64_t> to) {
  const std::int64_t last = game.moves.size();
  const Moves moves{from.value_or(0), to.value_or(last)};
  for (const std::int64_t move : {moves.from, moves.to}) {
    if (move < 0 || move > last) {
      throw InputError(fmt::format("{} has no move {}: its moves are 0 (the constructor) to {}",
                                   printable(game.name), move, last));
    }
  }
  if (moves.from > moves.to) {
    throw InputError(fmt::format("--from {} comes after --to {}", moves.from, moves.to));
  }
  return moves;
}

GameFile short_game() {
  return parse_game_file(
      "title: Two moves, a meal and a turn\n"
      "board:\n"
      "........\n"
      ">>>@..*.\n"
      "........\n"
      "food: 1,2\n"
      "moves: R3 D\n",
      "the short game");
}

}  // namespace snake::tracer
