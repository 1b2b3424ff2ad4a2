// What the checker and a runner agree on.
//
// The checker links a student's code with runner/, and starts it in an empty folder with the words
// of a Request. The runner answers in files there, because the student may print anything.
#pragma once

#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "conformance/stage.hpp"

namespace snake::grader {

using conformance::Stage;

// A function of the variant.
enum class Call : std::uint8_t {
  none,
  constructor,
  at,
  tail,
  move_to,
  grow_to,
  put_food,
  segments,
  choose_food,
  check,
  destructor,
};
inline constexpr std::size_t kCallCount = 11;

// A way to test the rest of a variant despite one fault, so that the fault is charged only once.
// Most of them put a working function in the place of the student's.
enum class Workaround : std::uint8_t {
  reversed_segments,  // segments() is read backwards
  any_delete,         // delete, delete[] and free() are all accepted
  zeroed_memory,      // new memory holds zeros, so a pointer that is never set is null
  destructor,
  check,
  constructor,
  move_to,
  grow_to,
  put_food,
  tail,
  choose_food,
  at,
  segments,
};
inline constexpr std::size_t kWorkaroundCount = 13;

class Workarounds {
 public:
  Workarounds() = default;
  explicit Workarounds(std::uint64_t number) : bits_(number) {}
  Workarounds(std::initializer_list<Workaround> list) {
    for (const Workaround one : list) {
      bits_.set(static_cast<std::size_t>(one));
    }
  }

  bool has(Workaround one) const { return bits_[static_cast<std::size_t>(one)]; }
  bool empty() const { return bits_.none(); }
  std::uint64_t number() const { return bits_.to_ullong(); }

  Workarounds operator|(Workarounds other) const { return Workarounds(number() | other.number()); }
  Workarounds operator&(Workarounds other) const { return Workarounds(number() & other.number()); }
  Workarounds without(Workarounds other) const { return Workarounds(number() & ~other.number()); }
  bool operator==(const Workarounds&) const = default;

 private:
  std::bitset<kWorkaroundCount> bits_;
};

// What became of a test, a stage, a bound or the build.
enum class Outcome : std::uint8_t {
  passed,
  wrong_answer,
  leak,
  crash,
  use_after_free,
  out_of_memory,
  hang,
  too_slow,
  early_exit,
  not_registered,
  timed_out,  // on the clock, which may be the machine's fault
  compile_error,
  no_source_file,
  not_met,
  not_run,
};

constexpr std::string_view name_of(Outcome outcome) {
  constexpr std::array<std::string_view, 15> kNames{
      "passed",        "wrong answer",  "leak",           "crash",      "use after free",
      "out of memory", "hang",          "too slow",       "early exit", "not registered",
      "timed out",     "compile error", "no source file", "not met",    "not run"};
  return kNames[static_cast<std::size_t>(outcome)];
}

// One run of one test, in a process of its own.
struct Attempt {
  Outcome outcome = Outcome::crash;
  Call call = Call::none;         // the last function that was called
  Call last_change = Call::none;  // the last of those that change the snake
  int rule = -1;                  // the conformance::Rule that was broken, if one was
  std::int64_t calls = 0;         // how many calls were made
  std::int64_t move = 0;          // in the game that was being played
  int length = 0;                 // of the long snake that failed, if one did

  bool passed() const { return outcome == Outcome::passed; }
};

// A test of the stage, by its place in it.
struct Trial {
  std::size_t test;
  Workarounds workarounds;
};

enum class Task : std::uint8_t {
  test,     // the trials, or every test of the stage: an Attempt and a name per line of kAnswerFile
  shrink,   // the first trial: kDetailFile, and kGameFile or kExampleFile
  replay,   // what `shrink` left, once more, with the variant's prints and the sanitizer's report
  heap,     // a line "MEASURE VALUE" per measure
  copying,  // whether growth allocates O(1) bytes per segment: "constant" or "linear"
  holders,  // the sanitizer says which code allocated the body's memory
  time,     // per operation that is right, lines "OPERATION LENGTH CALLS NANOSECONDS"
  count,    // the same for `operations`, unchecked, for callgrind to count
};

// What is measured. `doubling` is growth from a length to twice that length.
enum class Operation : std::uint8_t { move, collision, food, grow, doubling };
inline constexpr std::size_t kOperationCount = 5;

struct Request {
  Task task = Task::test;
  Stage stage = Stage::move;
  std::uint64_t seed = 1;
  Workarounds workarounds{};
  bool is_known_to_hang = false;  // further hangs then get less time
  bool prints = false;            // the code has debug prints, which may allocate
  bool allows_quadratic = false;  // in a long snake, as long as it ends within the time limit
  int length = 0;                 // of the long snake to replay
  std::bitset<kOperationCount> operations{};
  std::vector<Trial> trials{};
};

std::vector<std::string> to_words(const Request& request);
Request request_from(const std::vector<std::string>& words);

// An Attempt as numbers on one line, without its end. Reading removes them from `line`.
std::string to_line(const Attempt& attempt);
Attempt attempt_from(std::string_view& line);

inline constexpr const char* kAnswerFile = "answer";  // written last, so it shows a complete run
inline constexpr const char* kDetailFile = "detail";
inline constexpr const char* kGameFile = "game";        // a game that fails
inline constexpr const char* kExampleFile = "example";  // a game that only runs the same code
inline constexpr const char* kPrintsFile = "prints";
inline constexpr const char* kReportFile = "report";
inline constexpr const char* kGamesFolder = "../games";  // the lecturer's: 0.snake, 1.snake...

inline constexpr std::array kLengths{64, 1024, 16384};
inline constexpr std::string_view kWindowFunction = "snake_measure_window";

// The stack that a test gets, which is all that a program gets on Windows, and a snake that is
// long enough to overflow it at 16 bytes per call.
inline constexpr std::size_t kStackBytes = 1 << 20;
inline constexpr int kLongestSnake = 100'000;

}  // namespace snake::grader
