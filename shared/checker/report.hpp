// A report as text for its reader, and as Gradescope's results.json.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "checker/check.hpp"

namespace snake::grader {

// How the reader gets at the games that failed.
struct GameAccess {
  std::string run;     // the command ./run
  std::string source;  // the variant or the file, as a word of a command

  // Returns the path of a part's game, once it has saved it. Without this the game is printed.
  std::function<std::string(const Part&)> save{};
};

// For a reader on another machine, who has their own file and must save the game.
GameAccess games_in_the_text(const std::string& file_name);

// If anything failed in a game, the last line is the command that steps through it.
std::string format_text(const Report& report, const GameAccess& access);

// The fingerprint stands for what was checked and how, so that a result can be used again.
std::string format_json(const Report& report, const GameAccess& access,
                        const std::string& fingerprint = "");

// What a table of marks needs of a report.
struct Marks {
  std::vector<double> scores;  // by part
  double score;
  std::string problems;  // such as "food: hang; memory: leak"
  std::vector<std::string> review;
  bool is_final;
};

// Reads what format_json() wrote. Nothing if it is damaged or has another fingerprint.
std::optional<Marks> read_marks(const std::string& json, const std::string& fingerprint);

// 12.5, or 40 for a whole number.
std::string format_score(double score);

}  // namespace snake::grader
