// A report as text for its reader, and as Gradescope's results.json.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "feedback/report.hpp"

namespace snake::grader {

// How the reader gets at the games that failed.
struct GameAccess {
  std::string trace{};   // such as "./run trace"; empty if the reader has no such command
  std::string source{};  // the variant or the file, as a word of a command

  // Returns the path of a part's game, once it has saved it. Without this the game is printed.
  std::function<std::string(const Part&)> save{};
};

// If anything failed in a game, the last line is the command that steps through it.
std::string format_text(const Report& report, const GameAccess& access = {});

// The fingerprint stands for what was checked and how, so that a result can be used again.
std::string format_json(const Report& report, const std::string& fingerprint = "");

// What a table of marks needs of a report.
struct Marks {
  struct Fault {
    std::string part;     // or "build", or "structure"
    std::string result;   // such as "hang"
    std::string summary;  // see Finding
    std::string file;
    int line;  // 0 if it is not known
  };

  std::vector<double> scores;  // by part
  double score;
  std::string problems;  // such as "food: hang; memory: leak"
  std::vector<std::string> review;
  bool is_final;
  std::vector<Fault> faults{};
};

// Reads what format_json() wrote. Nothing if it is damaged or has another fingerprint.
std::optional<Marks> read_marks(const std::string& json, const std::string& fingerprint);

}  // namespace snake::grader
