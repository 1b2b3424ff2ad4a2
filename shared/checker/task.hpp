// Runs one task of checker/protocol.hpp, and says what became of it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "checker/protocol.hpp"
#include "checker/submission.hpp"

namespace snake::grader {

struct Finding {
  std::string kind;      // kPassed, "wrong answer", "crash", "hang", "use after free" and so on
  std::string detail{};  // whole lines
  std::string game{};    // the text of a game file that shows it
  std::string cause{};   // the same for two findings that probably have one cause

  bool passed() const { return kind == kPassed; }
};

struct Task {
  std::string_view name;
  std::uint64_t number;
  Purpose purpose = Purpose::checking;
  std::vector<std::string> tool{};  // a command that the runner runs under
};

// Sets the environment that the compiler and the runners need. Call it before any thread starts.
void prepare_environment();

Finding run_task(const Submission& submission, const Program& program, const Task& task,
                 const fs::path& folder);

}  // namespace snake::grader
