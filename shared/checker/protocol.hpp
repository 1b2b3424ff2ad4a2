// What the checker and a runner agree on.
//
// The checker links a student's file with runner/ and starts it as `runner TASK NUMBER` in an empty
// folder. The runner answers in files there, because the student may print anything.
#pragma once

#include <array>
#include <string_view>

namespace snake::grader {

// A task is a stage of the conformance suite, whose number is the seed, or one of these.
inline constexpr std::string_view kHeapTask = "heap";
inline constexpr std::string_view kCostTask = "cost";  // the number is how often to repeat it
inline constexpr std::string_view kCostTaskWithoutFood = "cost-without-food";

inline constexpr const char* kVerdictFile = "verdict";  // one of the words below
inline constexpr const char* kDetailFile = "detail";    // an explanation, or the measurements
inline constexpr const char* kDoingFile = "doing";      // the check that was started last
inline constexpr const char* kGameFile = "game";        // the game that went wrong

inline constexpr std::string_view kPassed = "passed";
inline constexpr std::string_view kWrongAnswer = "wrong answer";
inline constexpr std::string_view kLeak = "leak";
inline constexpr std::string_view kHang = "hang";
inline constexpr std::string_view kEarlyExit = "early exit";
inline constexpr std::string_view kNotRegistered = "not registered";

// The cost task writes a line "OPERATION LENGTH NANOSECONDS" for each call of the function
// kWindowFunction, which does the operation kWindow times.
inline constexpr std::array kLengths{64, 1024, 16384};
inline constexpr int kWindow = 64;
inline constexpr std::string_view kWindowFunction = "snake_measure_window";

// The stack that a stage gets, which is all that a program gets on Windows, and a snake that is
// long enough to overflow it at 16 bytes a call.
inline constexpr int kStackBytes = 1 << 20;
inline constexpr int kLongestSnake = 100'000;

}  // namespace snake::grader
