// What a run concludes, in a form that can be compared with another run's. The same list tells a
// run which points are worth more repetitions.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "report/analysis/crossover.hpp"
#include "report/analysis/ranking.hpp"

namespace snake::report {

struct Conclusion {
  std::string question;
  std::string answer;
  Names possible;                    // the answers that the run does not rule out, or else
  std::optional<Crossover> range{};  // the range in which the answer lies
  Names deciding{};                  // the benchmarks that could change the answer
};

std::vector<Conclusion> conclusions_of(const Results& results);

// One benchmark's time divided by another's.
struct KeyRatio {
  std::string what;
  Figure figure;
  Names benchmarks;
};

// The ratios that the report's answers state.
std::vector<KeyRatio> key_ratios(const Results& results);

// The names of the benchmarks on which a conclusion, a key ratio or a target depends.
std::set<std::string> deciding_points(const Results& results);

// Where shuffling overtakes retrying, when both ask a grid. Against a retry that searches the body,
// it would get the credit for the grid.
std::optional<Crossover> food_crossover(const Results& results, const std::string& board);

// The subject that shows a way of placing food beside a grid: the ring, or a deque in a run that
// lacks it. The body plays no part in that.
std::string food_subject(const Results& results, const std::string& food);

// Where a walk of scattered nodes comes to take twice as long as a walk in order.
std::optional<Crossover> cache_crossover(const Results& results);

// How far a run can be trusted.
struct Reliability {
  explicit Reliability(const Results& results);

  std::size_t measured = 0;  // benchmarks
  std::size_t doubtful = 0;
  Figure repetitions{};  // per benchmark
  Figure spread{};       // of a benchmark's time, as a share of it
  Names disturbances;    // what shows that the machine was disturbed, as clauses
};

}  // namespace snake::report
