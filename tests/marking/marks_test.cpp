// Marks from facts that are made by hand.
#include "marking/marks.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <functional>

#include "core/rng.hpp"

namespace snake::grader {
namespace {

using Result = Judgement::Result;
using Cost = std::function<double(double)>;

const Cost kConstant = [](double) { return 12; };
const Cost kLinear = [](double n) { return 12 + 3 * n; };

Series series_of(Operation operation, const Cost& cost, Shape shape = Shape::coil) {
  Series series{operation, shape};
  for (int length = 64; length <= 65536; length *= 4) {
    series.points.push_back({operation, length, cost(length)});
  }
  return series;
}

TEST(GrowthClass, FollowsTheRiseAndNotTheSize) {
  const auto class_of = [](const Cost& cost) {
    return growth_of(series_of(Operation::move, cost));
  };
  for (const double fixed : {1, 40, 5000}) {
    EXPECT_EQ(class_of([&](double) { return fixed; }), Growth::constant);
    EXPECT_EQ(class_of([&](double n) { return fixed + n / 16; }), Growth::linear) << fixed;
    EXPECT_EQ(class_of([&](double n) { return fixed + n * n; }), Growth::quadratic) << fixed;
  }
  EXPECT_EQ(class_of([](double n) { return 30 + 6 * std::log2(n); }), Growth::logarithmic);
  EXPECT_EQ(class_of([](double n) { return 5 * std::sqrt(n); }), Growth::linear);
  // A hash table's cost moves with its load.
  EXPECT_EQ(growth_of({40, 55, 41, 58, 44, 57}), Growth::constant);
  // A tree's rotations vary, and so do the chains of a poor hash function.
  EXPECT_EQ(growth_of({355, 450, 533, 640, 671, 830}), Growth::logarithmic);
  EXPECT_EQ(growth_of({44, 70, 113, 300, 410, 800}), Growth::linear);
  EXPECT_EQ(growth_of({50, 60, 70}), Growth::logarithmic);
}

// Six stages of 10 marks with 20 tests each, and 40 marks for two bounds, all of them earned.
class Marks : public testing::Test {
 protected:
  Marks() {
    for (const Stage stage : conformance::kStages) {
      scheme_.weights[stage] = 10;
      facts_.stages.push_back({stage, 20});
    }
    scheme_.bounds = {{"move", 25, {{Measure::move, true, Growth::constant}}},
                      {"at", 15, {{Measure::collision, true, Growth::constant}}}};
    scheme_.structure = {"a list", {{Measure::blocks_per_segment, false, 0.95}}};
    scheme_.least_per_fault = 2;
    scheme_.most_per_fault = 45;
    for (const Operation operation : {Operation::move, Operation::miss, Operation::hit}) {
      facts_.series.push_back(series_of(operation, kConstant));
    }
    facts_.figures[Measure::blocks_per_segment] = {Measure::blocks_per_segment, 1};
  }

  Fault& add_fault(Stage stage, std::size_t tests, std::optional<Workaround> workaround = {}) {
    const FailedTest test{stage, 0, {}, {Outcome::wrong_answer}};
    fail(stage, tests, facts_.faults.size());
    facts_.workarounds = workaround ? facts_.workarounds | Set{*workaround} : facts_.workarounds;
    return facts_.faults.emplace_back(Fault{test, workaround, Evidence{test.attempt}});
  }

  void fail(Stage stage, std::size_t tests, std::size_t fault) {
    StageFacts& facts = facts_.stages.at(static_cast<std::size_t>(stage));
    facts.failures.resize(tests, {stage, 0, {}, {Outcome::wrong_answer}});
    facts.faults.push_back(fault);
  }

  void break_everything() {
    add_fault(Stage::move, 20);
    for (const Stage stage : conformance::kStages) {
      fail(stage, 20, 0);
    }
    facts_.series.clear();
  }

  Marking marking() const { return mark(facts_, scheme_); }
  double score() const { return marking().score(); }

  Scheme scheme_;
  Facts facts_;
};

TEST_F(Marks, AStageLosesItsShareOfFailedTestsButAtLeastTheLeast) {
  EXPECT_EQ(score(), 100);
  add_fault(Stage::grow, 1, Workaround::grow_to);
  EXPECT_EQ(score(), 98);
  fail(Stage::grow, 10, 0);
  EXPECT_EQ(score(), 95);
}

TEST_F(Marks, OneFaultCostsAtMostTheLimit) {
  break_everything();
  EXPECT_EQ(score(), 55);
  EXPECT_EQ(marking().refunds.at(0).lost, 100);
}

TEST_F(Marks, CodeThatIsNotWrittenGetsNothingBack) {
  break_everything();
  facts_.empty_functions = 1;
  EXPECT_EQ(score(), 0);
  facts_.empty_functions = 0;
  facts_.faults[0].first.attempt.outcome = Outcome::early_exit;
  EXPECT_EQ(score(), 0);
}

TEST_F(Marks, AFaultInASharedHelperIsOneFault) {
  add_fault(Stage::move, 20, Workaround::move_to).evidence->visits = {
      {Call::move_to, {"snake.cpp", 5, "add_head()"}}};
  add_fault(Stage::grow, 20, Workaround::grow_to);
  EXPECT_EQ(score(), 80);
  facts_.faults[1].evidence->visits = {{Call::grow_to, {"snake.cpp", 5, "add_head()"}}};
  EXPECT_EQ(score(), 90);
}

TEST_F(Marks, ALeakThatComesWithWrongAnswersIsNotChargedAgain) {
  add_fault(Stage::collide, 20, Workaround::at);
  add_fault(Stage::memory, 10);
  EXPECT_EQ(score(), 85);
  facts_.faults[1].comes_with_wrong_answers = true;
  EXPECT_EQ(score(), 90);
}

TEST_F(Marks, TheWorstShapeDecidesABound) {
  facts_.series.push_back(series_of(Operation::hit, kLinear, Shape::row));
  EXPECT_EQ(score(), 85);
}

TEST_F(Marks, ABoundCountsOnlyWithTheOneThatItNeeds) {
  scheme_.bounds[1].needs = "move";
  facts_.series[0] = series_of(Operation::move, kLinear);
  EXPECT_EQ(score(), 60);
}

TEST_F(Marks, ASlowAttemptEarnsMoreThanAForbiddenContainer) {
  scheme_.bounds[0].weight = 100;
  facts_.series[0] = series_of(Operation::move, kLinear);
  facts_.series[1] = series_of(Operation::miss, kLinear);
  const double slow = score();
  facts_.breach = {"std::list"};
  EXPECT_GT(slow, 175 / 2.0);
  EXPECT_EQ(score(), 60);
}

TEST_F(Marks, AnotherStructureEarnsAtMostHalf) {
  facts_.figures[Measure::blocks_per_segment].value = 0;
  EXPECT_NEAR(score(), 50, 0.3);
  EXPECT_LE(score(), 50);
}

TEST_F(Marks, ACompilerThatCannotCountGivesNoMarksForGrowthClasses) {
  facts_.series.clear();
  facts_.can_count = false;
  EXPECT_EQ(score(), 60);
  EXPECT_EQ(marking().bounds[0].judgement.result, Result::cannot_count);
}

TEST_F(Marks, OneMoreFailedTestNeverEarnsMore) {
  const Facts right = facts_;
  Rng rng(1);
  for (int trial = 0; trial < 500; ++trial) {
    facts_ = right;
    scheme_.most_per_fault = 5 + static_cast<double>(rng.below(50));
    add_fault(Stage::move, 1);
    double before = score();
    for (int failure = 0; failure < 10; ++failure) {
      const Stage stage = conformance::kStages.at(rng.below(conformance::kStages.size()));
      const std::size_t failed = facts_.stages[static_cast<std::size_t>(stage)].failures.size();
      fail(stage, std::min<std::size_t>(20, failed + 1 + rng.below(20)), 0);
      const Marking after = marking();
      ASSERT_LE(after.score(), before) << "trial " << trial;
      ASSERT_GE(after.score(), 100 - *scheme_.most_per_fault) << "trial " << trial;
      for (const StageMark& part : after.stages) {
        ASSERT_TRUE(part.score >= 0 && part.score <= part.weight) << "trial " << trial;
      }
      before = after.score();
    }
  }
}

}  // namespace
}  // namespace snake::grader
