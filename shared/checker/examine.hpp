// Decides which runs of the harness to make, and in which order. It returns facts.
#pragma once

#include <cstdint>
#include <string>

#include "marking/facts.hpp"
#include "marking/scheme.hpp"
#include "support/files.hpp"

namespace snake::grader {

struct Settings {
  Scheme scheme{};
  std::uint64_t seed = 1;
  int jobs = 1;
  int seconds = 30;  // on the clock, for one run of the harness
  bool is_confined = false;
};

// A student's code, built twice with the harness. .cmake/Harness.cmake has the flags.
struct Programs {
  fs::path checking;
  fs::path measuring;         // empty if the compiler cannot count work
  fs::path object;            // the student's code alone, as it was compiled for checking
  fs::path nm;                // empty if there is no such program
  std::string source_folder;  // the end of the path of the student's folder, with its last '/'
  bool is_sanitized = false;
};

// Throws MachineFault.
Facts examine(const Programs& programs, const Settings& settings);

}  // namespace snake::grader
