// Reads an exercise: a folder, or a single file of format 1. docs/exercises.md describes both.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "checker/scheme.hpp"
#include "support/outputs.hpp"

namespace snake::grader {

struct Exercise {
  Scheme scheme{};
  std::string name{};  // of its folder or file
  fs::path folder{};   // empty for a file of format 1
  std::string json{};
  std::string sheet{};
  std::optional<Submission> answer{};
  std::vector<NamedFile> files{};  // all that it was read from
};

// Takes a name in docs/exercises/, a folder or a file. With "" the stages weigh the same, and there
// are no bounds. Throws InputError.
Exercise load_exercise(const std::string& name);

}  // namespace snake::grader
