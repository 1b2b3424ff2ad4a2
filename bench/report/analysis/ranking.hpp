// Which of several things is fastest or smallest.
#pragma once

#include <string>
#include <vector>

#include "report/analysis/subjects.hpp"

namespace snake::report {

struct Rival {
  std::string name;
  Figure figure;
  std::string benchmark;
};

// Some structures, compared at one job.
struct Contest {
  std::string job;
  Unit unit;
  std::vector<Rival> rivals;  // those that were measured, the best first

  // The best and those that tie with it, by name.
  Names winners() const;
};

// `kind` gives the family and the board. With a counter, which must be of bytes, that is compared
// and not the time.
Contest contest_of(const Results& results, std::string job, const Series& kind,
                   const Names& subjects, std::size_t length, const std::string& counter = "");

// The jobs at which the four programs are compared, and then the four bodies with all else alike.
// Each has two rivals or more.
std::vector<Contest> program_contests(const Results& results);
std::vector<Contest> body_contests(const Results& results);

// "ring is fastest", or "doubly and ring tie"
std::string winners_in_words(const Names& winners);

// Whether a variant's step keeps up with its twin's, which is the same algorithm on a standard
// container. `nearly` lies between the other two, so that noise does not turn a yes into a no.
struct TwinVerdict {
  enum class KeepsUp : std::uint8_t { yes, nearly, no };

  static constexpr std::size_t kShortest = 64;     // below this, fixed costs decide
  static constexpr std::size_t kLongest = 16'384;  // and above it, the caches

  std::string variant;
  std::string twin;
  Curve ratios;  // variant ÷ twin, at those lengths
  std::size_t worst_length;
  KeepsUp keeps_up;
};

// One for each pair that was measured.
std::vector<TwinVerdict> twin_verdicts(const Results& results);

}  // namespace snake::report
