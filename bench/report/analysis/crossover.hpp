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
  double y;                          // of the one curve, at `likeliest`
  bool doubtful;                     // if a point of `lengths` is
  std::vector<std::size_t> lengths;  // of the points that decide it

  // Whether the range has an end among the points that were measured.
  bool can_be_marked() const { return likeliest != kAlways && likeliest != kNever; }
};

// Where `one` becomes lower than `factor` times `other`, and stays so. Nothing if they share no
// length.
std::optional<Crossover> find_crossover(const Curve& one, const Curve& other, Scale scale = {},
                                        double factor = 1);

// Whether they have a place in common, as crossover_in_words() rounds them.
bool ranges_overlap(const Crossover& a, const Crossover& b, Scale scale);

// To follow a verb such as "overtakes": "at 44% to 49% full", "at 9 to 5 cells left", "at a length
// of 11 to 15", "from the start". Rounding never makes the range narrower.
std::string crossover_in_words(const Crossover& crossover, Scale scale = {});

}  // namespace snake::report
