#include "checker/structure.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "checker/explain/sanitizer_report.hpp"
#include "checker/source_text.hpp"
#include "support/text.hpp"

namespace snake::grader {
namespace {

constexpr std::array kRequired{Call::at,      Call::tail,     Call::move_to,
                               Call::grow_to, Call::put_food, Call::segments};

// A student thinks of a list's memory as the size of one node.
std::string advice_on(const Condition& condition, const Amount& amount, const Costs& costs) {
  const auto blocks = costs.values.find("blocks-a-segment");
  if (condition.measure->key == "bytes-a-segment" && condition.is_upper &&
      blocks != costs.values.end() && blocks->second.amount >= Amount(0.9)) {
    return fmt::format(
        "Each node takes {} bytes, and should take at most {}. A Cell takes 8 bytes and a pointer "
        "8. Padding can make one more small field cost another 8.",
        to_text(amount), static_cast<int>(std::get<double>(condition.limit)));
  }
  if (condition.measure->key == "grow" && costs.grows_by_a_step) {
    return "The array grows by a constant step, so it is copied again and again. Multiply its "
           "size, "
           "for example by 2.";
  }
  if (condition.measure->key == "bytes-a-segment" && !condition.is_upper) {
    return "The snake's memory did not grow with the snake. Start small, and ask for more when it "
           "is full. Do not set aside a large pool at the start.";
  }
  return std::string(condition.measure->advice);
}

// A slip can spoil a figure, but does not make it ten times too high.
bool may_be_judged(const Measured& measured, const Condition& condition, Evidence evidence) {
  return measured.is_checked ||
         (evidence == Evidence::any && condition.is_upper &&
          std::get<double>(measured.amount) > 10 * std::get<double>(condition.limit));
}

// Each standard library keeps its names in a namespace of its own inside std.
std::string with_plain_names(std::string text) {
  for (const char* inner : {"__cxx11::", "__1::", "__debug::", "__ndk1::"}) {
    text = replace_all(std::move(text), inner, "");
  }
  return text;
}

// How "std::deque", "std::vector<bool>" or "std::sort" stands in a symbol.
bool names(std::string_view symbol, const std::string& name) {
  if (name.ends_with('>')) {
    const std::string open = name.substr(0, name.size() - 1);
    return has(symbol, open + ",") || has(symbol, name);
  }
  return has(symbol, name + "<") || has(symbol, name + "(") || symbol.ends_with(" " + name);
}

bool allocates(std::string_view name) {
  return is_one_of(name.substr(0, name.find('<')),
                   {"std::vector", "std::deque", "std::list", "std::forward_list", "std::queue",
                    "std::stack", "std::priority_queue", "std::set", "std::multiset", "std::map",
                    "std::multimap", "std::unordered_set", "std::unordered_map"});
}

// A bitset that is only printed is no storage.
bool is_used(std::string_view symbols, const std::string& name) {
  const std::vector<std::string_view> lines = lines_of(symbols);
  return std::any_of(lines.begin(), lines.end(), [&](std::string_view line) {
    return names(line, name) && (name != "std::bitset" || has(line, "::reference") ||
                                 has(line, "::set(") || has(line, "operator|"));
  });
}

// The part of the sanitizer's report on a block of the body that this container allocated.
std::string_view block_held_by(std::string_view report, const std::string& name) {
  constexpr std::string_view kStart = "allocated by";
  for (std::size_t at = report.find(kStart); at != std::string_view::npos;) {
    const std::size_t next = report.find(kStart, at + 1);
    const std::string_view block = report.substr(at, next - at);
    // The frames below the student's own belong to the checker.
    const std::string_view library = block.substr(0, block.find(fmt::format("{}/", kSourceFolder)));
    if (names(library.substr(0, library.rfind('\n')), name) && !has(library, "core/grid.hpp")) {
      return block;
    }
    at = next;
  }
  return {};
}

}  // namespace

Judgement judge(const Submission& submission, const std::vector<Condition>& conditions,
                const Costs& costs, Evidence evidence) {
  Judgement judgement;
  for (const Condition& condition : conditions) {
    const Measure& measure = *condition.measure;
    const auto found = costs.values.find(measure.key);
    if (found == costs.values.end() || !may_be_judged(found->second, condition, evidence)) {
      if (judgement.result == Judgement::Result::met) {
        judgement.result = Judgement::Result::not_measured;
      }
      continue;
    }
    const Amount& amount = found->second.amount;
    if (condition.is_upper ? amount > condition.limit : amount < condition.limit) {
      const std::string summary =
          fmt::format("{}: {}, but must be at {} {}", measure.label, to_text(amount),
                      condition.is_upper ? "most" : "least", to_text(condition.limit));
      const std::string place = quote_definition(submission, measure.function);
      judgement.result = Judgement::Result::not_met;
      judgement.summary = judgement.summary.empty() ? summary : judgement.summary;
      judgement.detail +=
          fmt::format("{}\n{}{}Next:  {}\n", summary, place.empty() ? "" : "Look at ", place,
                      advice_on(condition, amount, costs));
    }
  }
  return judgement;
}

// A container counts only if it holds the body. A std::stack that turns the cells round in
// segments(), or a std::set of foods, is no breach.
Judgement look_for_forbidden(const Submission& submission, const Scheme& scheme, Runner& checking,
                             Workarounds workarounds) {
  const std::string symbols =
      scheme.forbidden.empty() ? "" : with_plain_names(symbols_of(checking.program()));
  std::optional<std::string> report;
  for (const std::string& name : scheme.forbidden) {
    if (!is_used(symbols, name)) {
      continue;
    }
    if (allocates(name) && !report) {
      report = with_plain_names(
          checking.run(checking.request(Task::holders, workarounds)).file(kReportFile));
    }
    const bool can_tell =
        allocates(name) && has(*report, "allocated by") && has(*report, kSourceName);
    const std::string_view block = can_tell ? block_held_by(*report, name) : "";
    // Every variant has some std::vector, if only in segments().
    if (can_tell ? !block.empty() : name != "std::vector") {
      return {Judgement::Result::not_met, fmt::format("it uses {}, which is forbidden", name),
              fmt::format("The code uses {}{}, which this exercise forbids.\n{}"
                          "Next:  Write the structure yourself.\n",
                          name, can_tell ? " for the body" : "", locate(submission, block))};
    }
  }
  return {};
}

bool is_unchanged_starter(const Submission& submission, const Scheme& scheme) {
  return !scheme.starter.empty() &&
         without_layout(submission.all_code()) == without_layout(scheme.starter);
}

int count_empty_functions(const Submission& submission) {
  return static_cast<int>(std::count_if(kRequired.begin(), kRequired.end(), [&](Call call) {
    const std::optional<Definition> own = find_definition(submission, call);
    return own &&
           (own->body.starts_with("{throw") ||
            is_one_of(own->body, {"{}", "{return;}", "{return{};}", "{returnTile::empty;}",
                                  "{return{0,0};}", "{returnCell{};}", "{returnCell{0,0};}"}));
  }));
}

bool is_complete(const Submission& submission, const Scheme& scheme) {
  const Submission starter{"", {{"", scheme.starter}}};
  const auto is_as_given = [&](Call call) {
    const std::optional<Definition> own = find_definition(submission, call);
    const std::optional<Definition> given = find_definition(starter, call);
    return own && given && given->body == own->body;
  };
  return count_empty_functions(submission) == 0 &&
         std::count_if(kRequired.begin(), kRequired.end(), is_as_given) <= 3;
}

}  // namespace snake::grader
