// A report as text for its reader, and as Gradescope's results.json.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "checker/check.hpp"

namespace snake::grader {

// Tells the reader how to replay the game of a part that failed.
using ReplayAdvice = std::function<std::string(const Part&)>;

// For a reader on another machine: the game itself, to save and replay.
std::string advice_with_game(const Part& part);

std::string format_text(const Report& report, const ReplayAdvice& advice);

// The fingerprint stands for what was checked and how, so that a result can be used again.
std::string format_json(const Report& report, const std::string& fingerprint = "");

// One row of a table of marks.
struct Marks {
  std::vector<double> scores;  // by part
  std::string problems;        // such as "food: hang; memory: leak"
};

// Reads what format_json() wrote. Nothing if it is damaged or has another fingerprint.
std::optional<Marks> read_marks(const std::string& json, const std::string& fingerprint);

// 12.5, or 40 for a whole number.
std::string format_score(double score);

}  // namespace snake::grader
