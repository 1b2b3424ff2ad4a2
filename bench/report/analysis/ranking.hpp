// Which of several things is fastest.
#pragma once

#include <string>
#include <vector>

#include "report/results/results.hpp"
#include "report/text.hpp"

namespace snake::report {

struct Rival {
  std::string name;
  Curve curve;
};

std::vector<Rival> rivals_of(const Results& results, const std::string& family,
                             const Names& subjects, const std::string& board = "");

// Those that have this length, fastest first.
std::vector<std::pair<std::string, Figure>> ranking(const std::vector<Rival>& rivals,
                                                    std::size_t length);

// The fastest at this length and those that tie with it, in the order of `rivals`.
Names fastest(const std::vector<Rival>& rivals, std::size_t length);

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
