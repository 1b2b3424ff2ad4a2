// Reads an exercise. docs/exercises.md describes its folder.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "marking/scheme.hpp"
#include "submission/submission.hpp"
#include "support/outputs.hpp"

namespace snake::grader {

struct Exercise {
  Scheme scheme{};
  std::string name{};  // of its folder or file
  fs::path folder{};   // empty for an exercise that is one file
  std::string json{};
  std::string sheet{};
  std::optional<Submission> answer{};
  std::vector<std::string> handed_out{};  // more files of its folder that the students get
  std::vector<NamedFile> files{};         // all that it was read from
};

// Takes a name in docs/exercises/, a folder or a file. With "" the stages weigh the same, and there
// are no bounds. Throws InputError.
Exercise load_exercise(const std::string& name);

}  // namespace snake::grader
