// Tells a student what a fault is, where it is, and what to try next.
#include <fmt/format.h>

#include <algorithm>

#include "conformance/failure.hpp"
#include "feedback/words.hpp"
#include "support/text.hpp"

namespace snake::grader {
namespace {

using conformance::Rule;

struct Explanation {
  std::string cause;
  std::string_view advice;
};

constexpr std::string_view kCycleAdvice =
    "Check that each round of the loop comes nearer to its end. If it follows links, look for a "
    "cycle: a link that leads back to an earlier node.";
constexpr std::string_view kCheckIndex =
    "Print the index and the array's size just before this line.";
constexpr std::string_view kSetAll = "Give every variable, member and field a value.";
constexpr std::string_view kPrintValues = "Print the values on this line just before it.";

Explanation explain(const Accident& accident) {
  const std::string& message = accident.message;
  switch (accident.cause) {
    case Cause::stack_overflow:
      return {"The stack overflowed: a function calls itself, once per segment or for ever.",
              "Use a loop. A chain of unique_ptr or shared_ptr must be freed in a loop too."};
    case Cause::exception:
      return {"An exception was not caught: " + (message.empty() ? "it has no message" : message),
              kPrintValues};
    case Cause::too_much_memory:
      return {"The program asked for too much memory.",
              "Look for a loop that keeps adding, or a wrong size."};
    case Cause::use_after_free:
      return {"Memory was used after it had been freed.",
              "Copy what you need out of a node or an array before you delete it."};
    case Cause::double_free:
      return {"Memory was freed twice.",
              "Look for two pointers to the same memory that are both deleted."};
    case Cause::dead_local:
      return {"A local variable was used after its end, through a pointer or a reference.",
              "Keep no pointer to a local variable. What must last longer comes from new."};
    case Cause::wrong_delete:
      return {"Memory was freed in the wrong way.",
              "new needs delete, new[] needs delete[], and malloc() needs free(). A base class "
              "needs a virtual destructor."};
    case Cause::bad_delete:
      return {"Something was deleted that did not come from new.",
              "Delete only the very pointer that new gave. Members and locals free themselves."};
    case Cause::overlapping_copy:
      return {"memcpy() or a function like it was given two ranges that overlap.",
              "Use memmove() to shift the items of one array."};
    case Cause::unset_pointer:
      return {"A pointer was followed that had never been given a value.", kSetAll};
    case Cause::null_pointer:
      return {"A null pointer was followed.",
              "Think of a snake of one cell, and of the first and the last item."};
    case Cause::wild_pointer:
      return {"A pointer led to no valid memory.", kSetAll};
    case Cause::bad_index:
      return {"An index or a pointer went outside its array.", kCheckIndex};
    case Cause::division_by_zero:
      return {"A number was divided by zero.", "Can the capacity or the length be 0 here?"};
    case Cause::no_return:
      return {"A function ended without returning a value.",
              "Every path through this function needs a return."};
    case Cause::undefined_behaviour:
      return {"Undefined behaviour: " + message, kPrintValues};
    case Cause::library_check:
      return {fmt::format("A check failed{}{}",
                          message.empty() ? " in the standard library." : ": ", message),
              "Can the container be empty here, or the index too large?"};
    case Cause::other_memory_error:
      return {"Memory was used wrongly: " + message.substr(0, message.find(" on ")), kPrintValues};
    case Cause::unknown:
      break;
  }
  return {"The program was stopped.", "Step through the last move."};
}

// For a test that ended without a broken rule.
Explanation explain(const Attempt& attempt, const Accident& accident) {
  if (attempt.outcome == Outcome::early_exit) {
    return {"The code ended the program before the tests were done.", "Remove the call of exit()."};
  }
  if (attempt.outcome != Outcome::hang) {
    return explain(accident);
  }
  const auto is_own_choice = [](const Place& place) { return place.function == "choose_food()"; };
  if (attempt.call == Call::choose_food && !accident.at.empty() &&
      std::ranges::none_of(accident.at, is_own_choice)) {
    return {"The default choose_food() never met a cell that at() calls empty.",
            "Check that at() says empty for a cell that the tail has left."};
  }
  return {fmt::format("A call of {} did not return: a loop never ends, or takes far too long.",
                      name_of(attempt.call)),
          attempt.call == Call::choose_food ? "Check that each round of the loop can end it."
                                            : kCycleAdvice};
}

std::string_view advice_on(Rule rule) {
  switch (rule) {
    case Rule::start:
      return "The constructor gets the body head first. Store every cell of it.";
    case Rule::order:
      return "The constructor gets the head first, and segments() must give it first.";
    case Rule::tile:
      return "Check what at() looks at, and that each call keeps all of that up to date.";
    case Rule::tail:
      return "tail() must give the last cell of segments(), also after a move.";
    case Rule::independent:
      return "Keep all storage in members. A static or global variable is shared by every snake.";
    case Rule::food_on_empty:
    case Rule::food_distinct:
      return "Take a cell only if it is empty and is not in `out` already.";
    case Rule::food_uniform:
    case Rule::food_seeded:
      return "Draw every number from rng, and give each empty cell the same chance.";
    case Rule::leak:
      return "Every new needs one delete: when the memory is replaced, or in the destructor.";
    default:
      return "Draw your storage before this move, and follow each line on paper. Check their "
             "order.";
  }
}

// The functions that may have done the damage, the likeliest first. A workaround that changes the
// snake proves which one it is. One that only answers a question hides the damage, whoever did it.
std::vector<Call> suspects_of(const Fault& fault, const Attempt& attempt) {
  const Call replaced = fault.workaround ? function_of(*fault.workaround) : Call::none;
  const auto rule = static_cast<Rule>(attempt.rule);
  const bool is_wrong_tile = replaced == Call::none && attempt.rule >= 0 && rule == Rule::tile;
  const Call question = is_wrong_tile ? Call::at : replaced;
  if (Set{Call::at, Call::tail, Call::segments}.has(question)) {
    // A function that is right for shorter snakes, or before a move, was probably given wrong data.
    const bool is_short =
        attempt.move == 0 && (!fault.evidence || fault.evidence->first_length < 3);
    return is_short && attempt.last_change != Call::put_food
               ? std::vector{question, attempt.last_change}
               : std::vector{attempt.last_change, question};
  }
  if (replaced != Call::none || attempt.rule < 0) {
    return {replaced != Call::none ? replaced : attempt.call};
  }
  switch (rule) {
    case Rule::order:
    case Rule::start:
      return {Call::constructor, Call::segments};
    case Rule::independent:
      return {Call::constructor};
    case Rule::tail:
      return {Call::tail, attempt.last_change};
    case Rule::leak:
      return {Call::destructor};
    default:
      return {rule >= Rule::food_on_empty ? Call::choose_food : attempt.last_change};
  }
}

std::string last_prints(std::string_view prints) {
  constexpr std::size_t kMostLines = 12;
  const std::vector<std::string_view> lines = lines_of(prints);
  const std::size_t skipped = lines.size() - std::min(lines.size(), kMostLines);
  std::string shown = lines.empty() ? ""
                                    : fmt::format("In this game your code printed{}:\n",
                                                  skipped > 0 ? ", at the end" : "");
  for (std::size_t i = skipped; i < lines.size(); ++i) {
    shown += fmt::format("  | {}\n", lines[i]);
  }
  return shown;
}

// The game that fails, with a title that says how, or else one that runs the same code.
void add_game(const Evidence& evidence, Finding& finding) {
  const Attempt& attempt = evidence.attempt;
  finding.game = evidence.example;
  if (!attempt.game.empty()) {
    GameFile game = parse_game_file(attempt.game, "the game");
    game.title = attempt.rule >= 0
                     ? fmt::format("Broken here: {}", text_of(static_cast<Rule>(attempt.rule)))
                     : fmt::format("This game ends in a {}", name_of(attempt.outcome));
    finding.game = format_game_file(game);
    finding.move = game.moves.size();
    finding.detail += attempt.rule < 0 ? conformance::describe_moment(game) : "";
  }
}

}  // namespace

std::string cause_of(const Accident& accident) { return explain(accident).cause; }

Finding explain_death(const Attempt& attempt, const Accident& accident) {
  const Set<Cause> after_free{Cause::use_after_free, Cause::double_free, Cause::dead_local};
  const std::string cause = explain(attempt, accident).cause;
  return {.outcome = after_free.has(accident.cause)             ? Outcome::use_after_free
                     : accident.cause == Cause::too_much_memory ? Outcome::out_of_memory
                                                                : attempt.outcome,
          .detail = cause + "\n",
          .summary = cause.substr(0, cause.find(':'))};
}

// Without evidence it says nothing of the game, and repeats no text of the code's. So it suits a
// hidden game.
Finding explain_fault(const Quoter& quoter, const Fault& fault) {
  const Attempt& first = fault.first.attempt;
  const Evidence evidence = fault.evidence.value_or(
      Evidence{.attempt = {first.outcome, first.cause, first.call, first.last_change, first.rule},
               .accident = {first.cause}});
  const Attempt& attempt = evidence.attempt;
  Finding finding{attempt.outcome};
  std::string_view advice;
  if (attempt.rule >= 0) {
    const auto rule = static_cast<Rule>(attempt.rule);
    finding.summary = fmt::format("Broken rule: {}", text_of(rule));
    finding.detail = fault.evidence ? attempt.verdict : fmt::format("Rule:  {}\n", text_of(rule));
    advice = evidence.hangs_without_check ? kCycleAdvice : advice_on(rule);
    add_game(evidence, finding);
  } else {
    finding = explain_death(attempt, evidence.accident);
    advice = explain(attempt, evidence.accident).advice;
    add_game(evidence, finding);
    finding.detail += fmt::format("Call:  {}\n", name_of(attempt.call));
  }
  if (attempt.length > 0 && attempt.outcome == Outcome::hang) {
    finding.detail += fmt::format("The snake had a length of {}.\n", attempt.length);
  } else if (attempt.length > 1) {
    finding.detail += fmt::format("It first fails at a length of {}. A snake of {} is right.\n",
                                  attempt.length, attempt.length - 1);
    advice = attempt.outcome == Outcome::wrong_answer && attempt.length > 16
                 ? "Look for a fixed size, or a type that is too small for a long snake."
                 : advice;
  }
  finding.detail +=
      fmt::format("Test:  {}\n", fault.first.is_hidden ? "a hidden game" : fault.first.name);

  const Accident& accident = evidence.accident;
  const bool has_place = quoter.quote("At", accident.at, 3, finding);
  quoter.quote("Freed at", accident.freed, 1, finding);
  const bool has_block =
      quoter.quote(accident.cause == Cause::dead_local ? "A local of" : "Allocated at",
                   accident.allocated, 1, finding);
  const bool is_all_in_one_place = accident.cause == Cause::no_return;
  std::string_view label = "Look at";
  for (const Call suspect : suspects_of(fault, attempt)) {
    const bool is_shown = has_place && (suspect == attempt.call || is_all_in_one_place);
    if (!is_shown && (fault.workaround || !has_block)) {
      quoter.point_at(label, suspect, finding);
      label = "and at";
    }
  }
  if (evidence.failed_assert) {
    quoter.quote("Your assert fails at", *evidence.failed_assert, finding);
  }
  finding.detail += last_prints(evidence.prints) + fmt::format("Next:  {}\n", advice);
  return finding;
}

}  // namespace snake::grader
