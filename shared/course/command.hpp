// What the programs snake-check and snake-course have in common.
#pragma once

#include <cstdio>
#include <functional>
#include <string>

#include "checker/check.hpp"
#include "exercise/exercise.hpp"
#include "feedback/formats.hpp"

namespace snake::grader {

// The flags as they were typed.
struct MarkingFlags {
  std::string exercise;
  std::string seed = "1";
  int jobs = 0;  // one per core
  int seconds = Settings().seconds;
  bool is_confined = false;
};

// Takes --seed as it was typed, or else the seed that an earlier run kept, or else a random one,
// since students practise on seed 1. Prints its choice. Throws InputError.
std::uint64_t choose_seed(std::string_view given, std::string_view kept);

// Throws InputError.
Settings settings_from(const MarkingFlags& flags, const Exercise& exercise);

// Observes, marks and explains. Throws MachineFault, and never gives a mark for it.
Report check(const Submission& submission, const Settings& settings);

// The whole of main(): an error becomes one line, and an interruption the status 130.
int run_command_line(const char* program, const std::function<int()>& work);

// Where a command tells the user what it did: standard error, if `output` is standard output.
std::FILE* message_stream(const fs::path& output);

}  // namespace snake::grader
