#include "checker/marks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "checker/source_text.hpp"
#include "conformance/failure.hpp"

namespace snake::grader {
namespace {

using Result = Judgement::Result;

// Marks have one decimal place. The margin keeps 0.3, which a double cannot hold, from becoming
// 0.2.
double round_down(double marks) { return std::floor(marks * 10 + 1e-6) / 10; }
double round_up(double marks) { return -round_down(-marks); }

class Marker {
 public:
  Marker(const Submission& submission, const Scheme& scheme, const Examination& examination,
         Report& report)
      : submission_(submission),
        scheme_(scheme),
        found_(examination),
        faults_(examination.results.faults),
        report_(report),
        explained_in_(faults_.size()) {}

  void mark() {
    std::size_t index = 0;
    for (const StageResult& stage : found_.results.stages) {
      mark_stage(stage, report_.parts[index++]);
    }
    mark_cost(report_.parts[index++]);
    const Result structure = judge_structure();
    first_bound_ = index;
    for (const Bound& bound : scheme_.bounds) {
      mark_bound(bound, report_.parts[index++]);
    }
    if (structure == Result::not_met) {
      limit_to_half();
    } else if (scheme_.most_per_fault && is_complete(submission_, scheme_)) {
      limit_each_fault(*scheme_.most_per_fault);
    }
    add_review(structure);
  }

 private:
  // Faults that may have one cause are charged as one. A fault without a workaround may be behind
  // every other. So may the constructor or a helper, if both move_to() and grow_to() fail.
  void charge(Part& part, std::size_t fault) {
    const auto is_known = [](const Fault& one) { return one.workaround.has_value(); };
    const Workarounds used = found_.results.workarounds;
    const bool are_separate = std::all_of(faults_.begin(), faults_.end(), is_known) &&
                              !(used.has(Workaround::move_to) && used.has(Workaround::grow_to));
    charges_[are_separate ? fault : 0].push_back(&part);
  }

  void mark_stage(const StageResult& stage, Part& part) {
    if (stage.failures.empty()) {
      part.finding.outcome = Outcome::passed;
      part.score = part.weight;
      part.remark = stage.workarounds.empty() ? "" : ", apart from the fault in another stage";
      return;
    }
    const double share =
        static_cast<double>(stage.failures.size()) / static_cast<double>(stage.tests);
    const double least = stage.stage == Stage::tests ? 0 : scheme_.least_per_fault;
    const double lost = std::max(share * part.weight, least);
    part.score = scheme_.is_all_or_nothing ? 0 : std::max(0.0, round_down(part.weight - lost));
    part.remark = fmt::format(" in {} of {} tests", stage.failures.size(), stage.tests);
    part.finding.outcome = found_.findings[stage.faults.front()].outcome;
    for (const std::size_t fault : stage.faults) {
      explain_once(fault, part);
    }
    if (stage.stage == Stage::tests) {
      for (const FailedTest& test : stage.failures) {
        part.finding.detail +=
            fmt::format("Failed: {} ({})\n", test.name, name_of(test.attempt.outcome));
      }
    }
    charge(part, stage.faults.front());
  }

  void explain_once(std::size_t fault, Part& part) {
    const Finding& finding = found_.findings[fault];
    if (!explained_in_[fault].empty()) {
      part.remark += part.remark.ends_with("tests") ? ", as in " + explained_in_[fault] : "";
    } else if (part.finding.detail.empty()) {
      part.finding = finding;
    } else {
      part.finding.detail +=
          fmt::format("\nAlso: {}\n{}", name_of(finding.outcome), finding.detail);
    }
    explained_in_[fault] = explained_in_[fault].empty() ? part.name : explained_in_[fault];
  }

  // A fault may show only in the long snakes that are measured.
  void mark_cost(Part& part) const {
    const Costs& costs = found_.costs;
    if (costs.table.empty()) {
      part.finding.detail = "Cost is measured once move, grow and collide pass.\n";
      return;
    }
    part.finding = {costs.failures.empty() ? Outcome::passed : Outcome::not_run, costs.table};
    part.remark = costs.failures.empty() ? "" : " for the operations that give wrong answers";
    if (!costs.failures.empty() && faults_.empty()) {
      constexpr std::array kFunctions{Call::move_to, Call::at, Call::choose_food, Call::grow_to,
                                      Call::grow_to};
      const auto& [operation, attempt] = costs.failures.front();
      const Call function = kFunctions[static_cast<std::size_t>(operation)];
      part.finding.outcome = attempt.outcome;
      part.remark = " in a long snake";
      part.finding.detail += fmt::format(
          "{} went wrong in a snake that started at a length of {}, though short snakes are "
          "right.\n"
          "Look at {}Next:  Look for a fixed size, a type that is too small, or very slow work.\n",
          name_of(function), attempt.length, quote_definition(submission_, function));
    }
  }

  Result judge_structure() {
    Judgement judgement = found_.forbidden;
    if (judgement.result == Result::met && scheme_.structure) {
      judgement = judge(submission_, scheme_.structure->conditions, found_.costs, Evidence::any);
    }
    if (is_unchanged_starter(submission_, scheme_) && !scheme_.is_all_or_nothing) {
      judgement.summary = "it is the unchanged starter";
      judgement.detail.insert(0, "This is the starter, unchanged.\n");
    }
    if (judgement.result == Result::not_met) {
      const std::string wanted =
          scheme_.structure ? fmt::format("The exercise asks for {}.\n", scheme_.structure->name)
                            : "";
      report_.structure = {
          Outcome::not_met,
          wanted + judgement.detail + "Another structure earns at most half of the marks.\n"};
      report_.review.push_back("not the structure asked for: " + judgement.summary);
    } else if (!judgement.summary.empty()) {
      report_.review.push_back(judgement.summary);
    }
    return judgement.result;
  }

  void mark_bound(const Bound& bound, Part& part) {
    if (!report_.structure.passed()) {
      part.finding.outcome = Outcome::not_met;
      part.remark = ", as this is another structure";
      return;
    }
    Judgement judgement =
        judge(submission_, bound.conditions, found_.costs, Evidence::checked_only);
    if (judgement.result == Result::met && !bound.needs.empty()) {
      const auto needed = std::find_if(
          report_.parts.begin() + static_cast<std::ptrdiff_t>(first_bound_), report_.parts.end(),
          [&](const Part& other) { return other.name == bound.needs; });
      if (needed->finding.outcome == Outcome::not_run) {
        judgement.result = Result::not_measured;
      } else if (!needed->finding.passed()) {
        judgement = {Result::not_met, "",
                     fmt::format("It counts only together with \"{}\".\n", bound.needs)};
      }
    }
    if (judgement.result == Result::not_measured) {
      part.remark = ", as its code gives wrong answers";
      charge(part, fault_behind(bound));
    } else {
      part.finding = {judgement.result == Result::met ? Outcome::passed : Outcome::not_met,
                      judgement.detail};
      part.score = part.finding.passed() ? part.weight : 0;
    }
  }

  // The fault that kept a bound from being measured.
  std::size_t fault_behind(const Bound& bound) const {
    const auto in_its_function = [&](const Fault& fault) {
      return fault.workaround &&
             function_of(*fault.workaround) == bound.conditions.front().measure->function;
    };
    const auto fault = std::find_if(faults_.begin(), faults_.end(), in_its_function);
    return fault == faults_.end() ? 0 : static_cast<std::size_t>(fault - faults_.begin());
  }

  void limit_each_fault(double most) {
    for (const auto& [fault, parts] : charges_) {
      double lost = 0;
      for (const Part* part : parts) {
        lost += part->weight - part->score;
      }
      if (lost <= most) {
        continue;
      }
      double left = most;
      for (Part* part : parts) {
        const double share =
            part == parts.back() ? left : round_down((part->weight - part->score) * most / lost);
        part->score = std::max(part->score, round_up(part->weight - share));
        left -= part->weight - part->score;
      }
      report_.notes += fmt::format(
          "One fault breaks many tests. It would cost {:g} marks, but one fault costs at most "
          "{:g}.\n"
          "The rest is given back, shared among the parts that it broke.\n",
          lost, most);
      report_.review.emplace_back("one fault breaks many tests, and may hide others");
    }
  }

  void limit_to_half() {
    const double factor = report_.max_score() / 2 / std::max(report_.score(), 1e-9);
    for (Part& part : report_.parts) {
      part.score = factor < 1 ? round_down(part.score * factor) : part.score;
    }
  }

  void add_review(Result structure) {
    if (structure == Result::not_measured && report_.score() > 0) {
      report_.review.emplace_back("a fault kept the structure from being measured");
    }
    for (const Fault& fault : faults_) {
      if (fault.first.attempt.rule == static_cast<int>(conformance::Rule::order)) {
        report_.review.emplace_back("the order of segments() is reversed");
      }
    }
  }

  const Submission& submission_;
  const Scheme& scheme_;
  const Examination& found_;
  const std::vector<Fault>& faults_;
  Report& report_;
  std::vector<std::string> explained_in_;  // by fault, the part that has its explanation
  std::map<std::size_t, std::vector<Part*>> charges_;  // by fault
  std::size_t first_bound_ = 0;
};

}  // namespace

void award_marks(const Submission& submission, const Scheme& scheme, const Examination& examination,
                 Report& report) {
  Marker(submission, scheme, examination, report).mark();
}

}  // namespace snake::grader
