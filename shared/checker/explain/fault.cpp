#include "checker/explain/fault.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "checker/explain/sanitizer_report.hpp"
#include "checker/source_text.hpp"
#include "conformance/failure.hpp"
#include "support/text.hpp"

namespace snake::grader {
namespace {

using conformance::Rule;

constexpr std::string_view kCycleAdvice =
    "In a list, look for a cycle: a link that leads back to an earlier node, so a walk never ends.";

struct RuleHelp {
  Call function;  // none stands for the one that last changed the snake
  std::string_view advice;
};

RuleHelp help_for(Rule rule) {
  switch (rule) {
    case Rule::start:
      return {Call::constructor,
              "The constructor gets the body head first. Store every cell of it."};
    case Rule::order:
      return {Call::segments,
              "The constructor gets the head first, and segments() must give it first."};
    case Rule::move:
    case Rule::grow:
    case Rule::invariant:
    case Rule::outcome:
      return {Call::none,
              "Draw your storage before this move, and follow each line on paper. "
              "Check their order."};
    case Rule::tile:
      return {Call::none,
              "Check what at() looks at, and that each move clears the food and the "
              "cell that the tail leaves."};
    case Rule::tail:
      return {Call::tail, "tail() must give the last cell of segments(), also after a move."};
    case Rule::independent:
      return {Call::constructor,
              "Keep all storage in members. A static or global variable is "
              "shared by every snake."};
    case Rule::food_on_empty:
    case Rule::food_distinct:
      return {Call::choose_food, "Take a cell only if it is empty and is not in `out` already."};
    case Rule::food_uniform:
    case Rule::food_seeded:
      return {Call::choose_food, "Draw every number from rng. After a bad cell, draw a new one."};
    case Rule::leak:
      return {Call::destructor,
              "Every new needs one delete: when the memory is replaced, or in "
              "the destructor."};
  }
  return {};
}

Call suspect_of(const Fault& fault) {
  const Attempt& attempt = fault.first.attempt;
  if (fault.workaround && *fault.workaround != Workaround::at &&
      function_of(*fault.workaround) != Call::none) {
    return function_of(*fault.workaround);
  }
  if (attempt.rule < 0) {
    return attempt.call;
  }
  const auto rule = static_cast<Rule>(attempt.rule);
  if (rule == Rule::tile && attempt.move == 0) {
    return Call::at;
  }
  return help_for(rule).function == Call::none ? attempt.last_change : help_for(rule).function;
}

std::string point_at(const Submission& submission, Call function) {
  const std::string place = quote_definition(submission, function);
  return place.empty() ? "" : "Look at " + place;
}

// The cause and the advice, for a test that ended without a broken rule.
Death explain_ending(const Attempt& attempt, std::string_view report) {
  const std::string function = name_of(attempt.call);
  if (attempt.outcome == Outcome::hang) {
    if (has(report, "snake::Snake::choose_food")) {
      return {Outcome::hang, "The default choose_food() never met a cell that at() calls empty.",
              "Check that at() says empty for a cell that the tail has left."};
    }
    return {Outcome::hang,
            fmt::format("A call of {} did not return: a loop never ends, or takes far too long.",
                        function),
            attempt.call == Call::choose_food ? "Check that each round of the loop can end it."
                                              : kCycleAdvice};
  }
  if (attempt.outcome == Outcome::too_slow) {
    return {Outcome::too_slow,
            fmt::format("{} takes quadratic time, O(n^2): a snake 4 times as long takes it over 10 "
                        "times as long.",
                        function),
            "Do O(1) work per segment. Inserting at the front of a vector, or walking the list "
            "again, is O(n) each time."};
  }
  if (attempt.outcome == Outcome::early_exit) {
    return {Outcome::early_exit, "The code ended the program before the tests were done.",
            "Remove the call of exit()."};
  }
  return explain_death(report);
}

// Before its report, the sanitizer's file holds what the student printed to stderr.
std::string last_prints(const Answer& replay, bool has_report) {
  constexpr std::size_t kMostLines = 12;
  const std::string text = replay.file(kPrintsFile) + (has_report ? "" : replay.file(kReportFile));
  const std::vector<std::string_view> lines = lines_of(text);
  const std::size_t skipped = lines.size() - std::min(lines.size(), kMostLines);
  std::string shown = lines.empty() ? ""
                                    : fmt::format("In this game your code printed{}:\n",
                                                  skipped > 0 ? ", at the end" : "");
  for (std::size_t i = skipped; i < lines.size(); ++i) {
    shown += fmt::format("  | {}\n", lines[i]);
  }
  return shown;
}

// A check() that says only "the list does not end" has met a cycle, if a walk without it hangs.
bool hides_a_cycle(Runner& runner, const FailedTest& test) {
  if (test.attempt.rule != static_cast<int>(Rule::invariant)) {
    return false;
  }
  Request request = runner.request(Task::test, test.trial.workarounds);
  request.stage = test.stage;
  request.is_known_to_hang = true;
  request.trials = {{test.trial.test, test.trial.workarounds | Workarounds{Workaround::check}}};
  const std::string answer = runner.run(request).text;
  std::string_view line = answer;
  return attempt_from(line).outcome == Outcome::hang;
}

// The line "When: move 3 of the keys ..." says where the game ends.
std::int64_t last_move_in(std::string_view detail) {
  return std::atoi(std::string(after(detail, "When:  move ")).c_str());
}

}  // namespace

Finding explain_fault(const Submission& submission, Runner& runner, const Fault& fault) {
  const FailedTest& test = fault.first;
  Request request = runner.request(Task::shrink, test.trial.workarounds);
  request.stage = test.stage;
  request.trials = {test.trial};
  const Answer shrunk = runner.run(request);
  std::string_view line = shrunk.text;
  const Attempt attempt = attempt_from(line);
  if (attempt.passed()) {
    Finding finding = explain_briefly(submission, fault);
    finding.detail += "It fails only now and then. Is some value read before it is set?\n";
    return finding;
  }

  request.task = Task::replay;
  request.length = attempt.length;
  const bool is_wrong_answer = attempt.outcome == Outcome::wrong_answer;
  const Answer replay =
      attempt.outcome == Outcome::too_slow ? shrunk : runner.run(request, {}, shrunk.folder);
  const std::string report = replay.file(kReportFile);
  const std::string place = is_wrong_answer ? "" : locate(submission, report);

  Finding finding{attempt.outcome, shrunk.file(kDetailFile), shrunk.file(kGameFile)};
  finding.move = last_move_in(finding.detail);
  std::string_view advice;
  if (attempt.rule >= 0) {
    advice = hides_a_cycle(runner, test) ? kCycleAdvice
                                         : help_for(static_cast<Rule>(attempt.rule)).advice;
  } else {
    const Death death = explain_ending(attempt, report);
    finding.outcome = death.outcome;
    finding.detail =
        fmt::format("{}\n{}Call:  {}\n", death.cause, finding.detail, name_of(attempt.call));
    advice = death.advice;
  }
  if (attempt.length > 0 && attempt.outcome != Outcome::too_slow) {
    finding.detail +=
        attempt.outcome == Outcome::hang
            ? fmt::format("The snake had a length of {}.\n", attempt.length)
            : fmt::format("It first fails at a length of {}. A snake of {} is right.\n",
                          attempt.length, attempt.length - 1);
    if (is_wrong_answer && attempt.length > 16) {
      advice = "Storage of a fixed size runs out. Let it grow with the snake.";
    }
  }
  finding.detail += fmt::format("Test:  {}\n{}", test.name, place);
  if (const Call suspect = suspect_of(fault);
      place.empty() || (fault.workaround && suspect != attempt.call)) {
    finding.detail += point_at(submission, suspect);
  }
  finding.detail += last_prints(replay, !is_wrong_answer) + fmt::format("Next:  {}\n", advice);
  if (finding.game.empty()) {
    finding.game = shrunk.file(kExampleFile);
  }
  return finding;
}

Finding explain_briefly(const Submission& submission, const Fault& fault) {
  const Attempt& attempt = fault.first.attempt;
  std::string cause = fmt::format("Call:  {}\n", name_of(attempt.call));
  std::string_view advice = explain_ending(attempt, "").advice;
  if (attempt.rule >= 0) {
    cause = fmt::format("Rule:  {}\n", text_of(static_cast<Rule>(attempt.rule)));
    advice = help_for(static_cast<Rule>(attempt.rule)).advice;
  }
  return {attempt.outcome, fmt::format("{}Test:  {}\n{}Next:  {}\n", cause, fault.first.name,
                                       point_at(submission, suspect_of(fault)), advice)};
}

Finding explain_no_answer(const Submission& submission, const NoAnswer& failure, int seconds) {
  if (failure.outcome == Outcome::not_registered) {
    return {failure.outcome,
            "The file must have one SNAKE_REGISTER(YourClass); after the class.\n"};
  }
  if (failure.outcome == Outcome::timed_out) {
    return {failure.outcome,
            fmt::format("It had not finished after {} s on the clock. Either the code sleeps or "
                        "waits, or this machine is very busy.\nThis result is not final.\n",
                        seconds)};
  }
  const Death death = explain_ending({.outcome = failure.outcome}, failure.output);
  return {
      death.outcome,
      fmt::format("{}\nThis happened before main(), while a global variable was being made.\n{}",
                  death.cause, locate(submission, failure.output))};
}

}  // namespace snake::grader
