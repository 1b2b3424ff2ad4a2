// Turns what AddressSanitizer, UBSan and the standard library print into data.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "marking/facts.hpp"

namespace snake::grader {

// How the sanitizer is asked to print one line of a stack.
inline constexpr std::string_view kFrameFormat = "#%n|%l|%s|%f";

#ifdef __clang__
inline constexpr bool kSymbolizerIsAProgram = true;
#else
inline constexpr bool kSymbolizerIsAProgram = false;
#endif

struct Stack {
  std::string_view heading;
  std::vector<Place> frames{};  // the innermost first
};

// The report has a stack for the error, and then for where the memory was freed and allocated.
std::vector<Stack> stacks_in(std::string_view report);

// Those that are in the student's files, with short names such as "node.h" and "insert()".
std::vector<Place> own_places(const std::vector<Place>& places, std::string_view source_folder);

// `output` is all that a program printed.
Accident accident_in(std::string_view output, std::string_view source_folder);

// What the student's code printed, before any report.
std::string_view prints_in(std::string_view output);

}  // namespace snake::grader
