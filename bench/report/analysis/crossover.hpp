// Where one curve becomes lower than another, as a range that comes from their spread.
#pragma once

#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "report/results/results.hpp"

namespace snake::report {

// A chart's x axis, which is logarithmic. For most it is the snake's length. For food it is the
// taken cells per empty cell, which gives room both to the first few per cent and to the last few
// cells, and along which the time of retrying is nearly a straight line.
struct Scale {
  double cells = 0;  // of the board for food, and otherwise 0

  double x_of(std::size_t length) const;
  double cells_left(double x) const { return cells / (1 + x); }
  double percent_full(double x) const { return 100 * x / (1 + x); }
  bool is_nearly_full(double x) const { return percent_full(x) > 92; }
};

// Before `earliest` the one is clearly not lower, after `latest` it clearly is, and in between the
// two tie.
struct Crossover {
  static constexpr double kAlways = 0;
  static constexpr double kNever = std::numeric_limits<double>::infinity();

  double earliest;  // these three are places on the x axis, kAlways or kNever
  double latest;
  double likeliest;
  bool doubtful;                     // if a point of `lengths` is
  std::vector<std::size_t> lengths;  // of the points that decide it

  bool overlaps(const Crossover& other) const {
    return earliest <= other.latest && other.earliest <= latest;
  }
};

// Where `one` becomes lower than `factor` times `other`, and stays so. Nothing if they share no
// length.
std::optional<Crossover> find_crossover(const Curve& one, const Curve& other, Scale scale = {},
                                        double factor = 1);

// To follow a verb such as "overtakes": "when the board is more than about 47% full", "when fewer
// than about 7 cells are left", "from a length of about 13", "from the start".
std::string crossover_in_words(const Crossover& crossover, Scale scale = {});

}  // namespace snake::report
