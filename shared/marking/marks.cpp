#include "marking/marks.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace snake::grader {
namespace {

using Result = Judgement::Result;

// Another structure earns at most half of the marks, and the right one at least this share of them
// if its only fault is that it is slow.
constexpr double kShareIfSlow = 0.55;

// Marks have one decimal place. The margin keeps 0.3, which a double cannot hold, from becoming
// 0.2.
double round_down(double marks) { return std::floor(marks * 10 + 1e-6) / 10; }
double round_up(double marks) { return -round_down(-marks); }

// Whether two faults are one, in a function that two calls share: both calls run that function, and
// both fail in the same way.
bool share_a_helper(const Fault& a, const Fault& b) {
  const Workarounds changes{Workaround::constructor, Workaround::move_to, Workaround::grow_to};
  const auto is_in_a_change = [&](const Fault& fault) {
    return fault.evidence && fault.workaround && changes.has(*fault.workaround);
  };
  if (!is_in_a_change(a) || !is_in_a_change(b) ||
      a.evidence->attempt.outcome != b.evidence->attempt.outcome) {
    return false;
  }
  for (const Visit& first : a.evidence->visits) {
    for (const Visit& second : b.evidence->visits) {
      if (first.call == function_of(*a.workaround) && second.call == function_of(*b.workaround) &&
          first.place.function == second.place.function) {
        return true;
      }
    }
  }
  return false;
}

class Marker {
 public:
  Marker(const Facts& facts, const Scheme& scheme)
      : facts_(facts), scheme_(scheme), faults_(facts.faults) {
    marking_.costs = costs_of(facts);
    marking_.stages.resize(facts.stages.size());
    marking_.bounds.resize(scheme.bounds.size());
  }

  Marking mark() {
    marking_.structure = judge_structure();
    for (std::size_t i = 0; i < scheme_.bounds.size(); ++i) {
      mark_bound(scheme_.bounds[i], marking_.bounds[i]);
    }
    for (std::size_t i = 0; i < facts_.stages.size(); ++i) {
      mark_stage(facts_.stages[i], marking_.stages[i]);
    }
    if (marking_.structure.result == Result::not_met) {
      limit_to_half();
      return marking_;
    }
    for (const auto& [cause, parts] : charges_) {
      limit_charge(cause, parts);
    }
    return marking_;
  }

 private:
  // A cause is the number of a fault, or this.
  static constexpr std::size_t kSlowness = SIZE_MAX;

  // Faults that may have one cause are charged as one. A fault without a workaround may be behind
  // every other. So may the constructor or a helper, if both move_to() and grow_to() fail.
  // Damage that makes at() wrong may also be why the structure is slow, or dies later.
  void charge(Mark& part, std::size_t cause) {
    const auto damage =
        std::ranges::find(faults_, std::optional(Workaround::at), &Fault::workaround);
    if (damage != faults_.end() &&
        (cause == kSlowness ? is_the_structure() : faults_.at(cause).comes_with_wrong_answers)) {
      cause = static_cast<std::size_t>(damage - faults_.begin());
    }
    const auto is_known = [](const Fault& one) {
      return one.workaround || one.comes_with_wrong_answers;
    };
    const Workarounds both{Workaround::move_to, Workaround::grow_to};
    const bool are_separate =
        std::ranges::all_of(faults_, is_known) && (facts_.workarounds & both) != both;
    charges_[are_separate || cause == kSlowness ? cause : 0].push_back(&part);
  }

  bool is_the_structure() const {
    return scheme_.structure && marking_.structure.result == Result::met;
  }

  // Whether an earlier stage has been charged for the cause of this fault.
  bool is_repeat(std::size_t index) const {
    const Fault& fault = faults_[index];
    const auto is_its_cause = [&](const Fault& other) {
      return other.first.stage < fault.first.stage && share_a_helper(other, fault);
    };
    return fault.comes_with_wrong_answers || std::ranges::any_of(faults_, is_its_cause);
  }

  // A constructor that adds one segment at a time is slow if growth is, and a bound charges that.
  std::vector<Series> slow_functions() const {
    std::vector<Series> slow = too_slow_for_long_snakes(facts_.series);
    for (const BoundMark& bound : marking_.bounds) {
      for (const Miss& miss : bound.judgement.misses) {
        std::erase_if(slow, [&](const Series& series) {
          return miss.condition.measure == Measure::grow &&
                 series.operation == Operation::constructor;
        });
      }
    }
    return slow;
  }

  void mark_stage(const StageFacts& stage, StageMark& part) {
    part.weight = part.score = scheme_.weights.at(stage.stage);
    const bool is_charged =
        stage.stage == Stage::tests ||
        !std::ranges::all_of(stage.faults, [&](std::size_t fault) { return is_repeat(fault); });
    part.failed = is_charged ? stage.failures.size() : 0;
    const std::size_t cause = part.failed > 0 ? stage.faults.front() : kSlowness;
    if (stage.stage == Stage::memory) {
      part.too_slow = slow_functions();
      part.failed = std::min(stage.tests, part.failed + (part.too_slow.empty() ? 0 : 1));
    }
    if (part.failed > 0) {
      const double share = static_cast<double>(part.failed) / static_cast<double>(stage.tests);
      const double least = stage.stage == Stage::tests ? 0 : scheme_.least_per_fault;
      part.score = std::max(0.0, round_down(part.weight - std::max(share * part.weight, least)));
      charge(part, cause);
    }
  }

  // A bound needs figures from code that gave right answers. Another structure may show without
  // them: a slip can spoil a figure, but does not make it ten times too high. Nor does it
  // build what a lower limit looks for.
  Judgement judge(const std::vector<Condition>& conditions, bool takes_unchecked) const {
    Judgement judgement;
    for (const Condition& condition : conditions) {
      const auto found = marking_.costs.find(condition.measure);
      const bool is_known = found != marking_.costs.end() &&
                            (found->second.is_checked ||
                             (takes_unchecked && std::get<double>(found->second.amount) >
                                                     (condition.is_upper ? 10 : 1) *
                                                         std::get<double>(condition.limit)));
      if (!is_known) {
        const bool cannot_count = is_growth(condition.measure) && !facts_.can_count;
        judgement.result = cannot_count ? Result::cannot_count : Result::not_measured;
      } else if (const Amount& amount = found->second.amount;
                 condition.is_upper ? amount > condition.limit : amount < condition.limit) {
        judgement.misses.push_back({condition, amount});
      }
    }
    judgement.result = judgement.misses.empty() ? judgement.result : Result::not_met;
    return judgement;
  }

  Judgement judge_structure() const {
    if (facts_.breach) {
      return {Result::not_met};
    }
    return scheme_.structure ? judge(scheme_.structure->conditions, true) : Judgement();
  }

  void mark_bound(const Bound& bound, BoundMark& part) {
    part.weight = bound.weight;
    if (marking_.structure.result == Result::not_met) {
      part.judgement.result = Result::not_met;
      return;
    }
    part.judgement = judge(bound.conditions, false);
    std::vector<Miss> reasons = part.judgement.misses;
    if (part.judgement.result == Result::met && !bound.needs.empty()) {
      const auto needed = std::ranges::find(scheme_.bounds, bound.needs, &Bound::name);
      const Judgement& other =
          marking_.bounds.at(static_cast<std::size_t>(needed - scheme_.bounds.begin())).judgement;
      part.judgement.result = other.result;
      reasons = other.misses;
    }
    const auto is_slow = [](const Miss& miss) { return is_growth(miss.condition.measure); };
    if (part.judgement.result == Result::met) {
      part.score = part.weight;
    } else if (part.judgement.result == Result::not_measured) {
      charge(part, fault_behind(bound));
    } else if (std::ranges::any_of(reasons, is_slow)) {
      charge(part, kSlowness);
    }
  }

  // The fault that kept a bound from being measured.
  std::size_t fault_behind(const Bound& bound) const {
    const auto fault = std::ranges::find_if(faults_, [&](const Fault& one) {
      return one.workaround &&
             function_of(*one.workaround) == function_of(bound.conditions.front().measure);
    });
    return fault == faults_.end() ? 0 : static_cast<std::size_t>(fault - faults_.begin());
  }

  // The limits are for an answer that has been written: not one that lacks a function or calls
  // exit(), and not the starter with a few changes, unless that is measured to be the structure
  // asked for.
  double most_for(std::size_t cause) const {
    constexpr double kMostOfStarter = 0.75;
    const auto exits = [](const Fault& one) {
      return one.first.attempt.outcome == Outcome::early_exit;
    };
    const bool is_written = facts_.empty_functions == 0 && !facts_.is_starter &&
                            std::ranges::none_of(faults_, exits) &&
                            (is_the_structure() || facts_.share_of_starter < kMostOfStarter);
    const double most = is_written ? scheme_.most_per_fault.value_or(HUGE_VAL) : HUGE_VAL;
    if (cause != kSlowness) {
      return most;
    }
    const bool is_honest = is_written && is_the_structure();
    return is_honest ? std::min(most, round_down((1 - kShareIfSlow) * total())) : HUGE_VAL;
  }

  void limit_charge(std::size_t cause, const std::vector<Mark*>& parts) {
    double lost = 0;
    for (const Mark* part : parts) {
      lost += part->weight - part->score;
    }
    const double most = most_for(cause);
    if (lost <= most + 1e-6) {
      return;
    }
    double left = most;
    for (Mark* part : parts) {
      const double share =
          part == parts.back() ? left : round_up((part->weight - part->score) * most / lost);
      part->score = std::max(part->score, round_up(part->weight - std::min(share, left)));
      left -= part->weight - part->score;
    }
    marking_.refunds.push_back({cause == kSlowness, lost, most});
  }

  double total() const {
    double sum = 0;
    for (const auto& [stage, weight] : scheme_.weights) {
      sum += weight;
    }
    for (const Bound& bound : scheme_.bounds) {
      sum += bound.weight;
    }
    return sum;
  }

  void limit_to_half() {
    const double factor = total() / 2 / std::max(marking_.score(), 1e-9);
    for (Mark& part : marking_.stages) {
      part.score = factor < 1 ? round_down(part.score * factor) : part.score;
    }
  }

  const Facts& facts_;
  const Scheme& scheme_;
  const std::vector<Fault>& faults_;
  Marking marking_;
  std::map<std::size_t, std::vector<Mark*>> charges_;  // by cause
};

}  // namespace

double Marking::score() const {
  double sum = 0;
  for (const Mark& part : stages) {
    sum += part.score;
  }
  for (const Mark& part : bounds) {
    sum += part.score;
  }
  return std::round(sum * 1e6) / 1e6;
}

Marking mark(const Facts& facts, const Scheme& scheme) { return Marker(facts, scheme).mark(); }

}  // namespace snake::grader
