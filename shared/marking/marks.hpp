// Marks, as a pure function of the facts and the exercise. docs/marks.md gives the rules in words.
#pragma once

#include <cstdint>
#include <vector>

#include "marking/costs.hpp"

namespace snake::grader {

// A condition that is not met.
struct Miss {
  Condition condition;
  Amount amount;
};

struct Judgement {
  enum class Result : std::uint8_t {
    met,
    not_met,
    not_measured,  // the code gives wrong answers
    cannot_count,  // with this compiler
  };

  Result result = Result::met;
  std::vector<Miss> misses{};  // none if it fails only for want of another bound or the structure
};

struct Mark {
  double weight = 0;
  double score = 0;
};

struct StageMark : Mark {
  std::size_t failed = 0;          // tests
  std::vector<Series> too_slow{};  // the functions that are far from O(n) on a long snake
};

struct BoundMark : Mark {
  Judgement judgement{};
};

// Marks that were given back, because one cause would have cost too many.
struct Refund {
  bool is_for_slowness;
  double lost;
  double most;
};

struct Marking {
  Costs costs{};
  Judgement structure{};
  std::vector<StageMark> stages{};  // as in Facts
  std::vector<BoundMark> bounds{};  // as in the Scheme
  std::vector<Refund> refunds{};

  double score() const;
};

// The facts must be of code that could be run.
Marking mark(const Facts& facts, const Scheme& scheme);

}  // namespace snake::grader
