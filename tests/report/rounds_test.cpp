// Where a run spends its time, on a simulated machine with a simulated clock.
#include "report/measure/rounds.hpp"

#include <gtest/gtest.h>

#include <functional>
#include <map>

namespace snake::report {
namespace {

// Shuffling overtakes retrying between lengths 200 and 280, so only those decide a sentence.
class Simulated : public Machine {
 public:
  Simulated() {
    for (const char* subject : {"ring", "ring-grid"}) {
      for (const std::size_t length : {4U, 40U, 200U, 280U, 399U}) {
        points_.push_back({"food", subject, "20x20", length, {}});
      }
    }
  }

  Results measure() { return keep_calm(run_rounds(plan, points_, *this)); }

  std::vector<Trial> run(const Round& round) override {
    std::vector<Trial> trials;
    for (const std::size_t index : round.points) {
      const bench::Point& point = points_[index];
      const auto length = static_cast<double>(point.length);
      const double slowdown = is_slowed(point.name(), runs[point.name()]++) ? 1.6 : 1;
      const double time =
          slowdown * (point.subject == "ring" ? 300 : 200 * length / (400 - length));
      clock_ += 0.01;
      trials.push_back({{{{time, time, 1000 * slowdown}}}, 0.01});
    }
    return trials;
  }

  double seconds() const override { return clock_; }
  void tell(const std::string& /*message*/) override {}

  Plan plan;
  std::function<bool(const std::string&, int)> is_slowed = [](auto, auto) { return false; };
  std::map<std::string, int> runs;

 private:
  std::vector<bench::Point> points_;
  double clock_ = 0;
};

const Series kShuffle{"food", "ring", "20x20"};
const std::string kOrdinary = name_of(kShuffle, 4);

TEST(Rounds, APointThatDecidesASentenceGetsMoreRepetitions) {
  Simulated machine;
  machine.measure();
  EXPECT_EQ(machine.runs[kOrdinary], 9);
  EXPECT_EQ(machine.runs["food/ring-grid/20x20/399"], 9);
  EXPECT_EQ(machine.runs["food/ring-grid/20x20/200"], 30);
  EXPECT_EQ(machine.runs["food/ring/20x20/280"], 30);
}

TEST(Rounds, APointWithNoCalmRepetitionIsMeasuredAgain) {
  Simulated machine;
  machine.is_slowed = [](const std::string& name, int run) {
    return name == kOrdinary && run < 30;
  };
  const Figure figure = machine.measure().times(kShuffle).at(4);
  EXPECT_EQ(machine.runs[kOrdinary], 30 + 9);
  EXPECT_EQ(figure.median, 300);
  EXPECT_FALSE(figure.doubtful);
}

TEST(Rounds, APointThatIsNeverCalmIsDoubtfulAndTheRunEndsOnTime) {
  Simulated machine;
  machine.plan.seconds = 1;
  machine.is_slowed = [](const std::string& name, int /*run*/) { return name == kOrdinary; };
  const Figure figure = machine.measure().times(kShuffle).at(4);
  EXPECT_NEAR(machine.seconds(), 1, 0.1);
  EXPECT_GT(machine.runs[kOrdinary], 2 * machine.runs["food/ring-grid/20x20/4"]);
  EXPECT_TRUE(figure.doubtful);
  EXPECT_DOUBLE_EQ(figure.median, 480);
  EXPECT_DOUBLE_EQ(figure.low, 300);
}

TEST(Rounds, FixedRoundsIgnoreTheClockAndTheNoise) {
  Simulated machine;
  machine.plan.seconds = 0.05;
  machine.plan.fixed_rounds = 5;
  machine.is_slowed = [](const std::string& name, int /*run*/) { return name == kOrdinary; };
  machine.measure();
  ASSERT_EQ(machine.runs.size(), 10U);
  for (const auto& [name, count] : machine.runs) {
    EXPECT_EQ(count, 5) << name;
  }
}

}  // namespace
}  // namespace snake::report
