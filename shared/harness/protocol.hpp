// What the checker asks of the harness, and what the harness answers. It is all plain data.
//
// The harness is linked with a student's code. It starts in a folder that holds one Request, as
// kRequestFile, and writes what it has Seen to descriptor 3, because the student may print
// anything.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string>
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

// A way to test the rest of a variant despite one fault, so that the fault is charged only once.
// Most of them put a working function in the place of the student's.
enum class Workaround : std::uint8_t {
  asserts,            // each assert is evaluated, for code that does its work inside one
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
inline constexpr std::size_t kWorkaroundCount = 14;

// The function that a workaround replaces, if it replaces one.
Call function_of(Workaround workaround);

// A set of an enum's values.
template <typename Enum>
struct Set {
  std::uint32_t bits = 0;

  Set() = default;
  Set(std::initializer_list<Enum> list) {
    for (const Enum one : list) {
      bits |= 1U << static_cast<unsigned>(one);
    }
  }

  bool has(Enum one) const { return !(*this & Set{one}).empty(); }
  bool empty() const { return bits == 0; }
  Set operator|(Set other) const { return with_bits(bits | other.bits); }
  Set operator&(Set other) const { return with_bits(bits & other.bits); }
  Set without(Set other) const { return with_bits(bits & ~other.bits); }
  bool operator==(const Set&) const = default;

 private:
  static Set with_bits(std::uint32_t bits) {
    Set set;
    set.bits = bits;
    return set;
  }
};

using Workarounds = Set<Workaround>;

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

// Why a program died. The harness knows the first few, and the sanitizers' report has the rest.
enum class Cause : std::uint8_t {
  unknown,
  stack_overflow,
  exception,
  too_much_memory,
  use_after_free,
  double_free,
  dead_local,
  wrong_delete,
  bad_delete,
  overlapping_copy,
  unset_pointer,
  null_pointer,
  wild_pointer,
  bad_index,
  division_by_zero,
  no_return,
  undefined_behaviour,
  library_check,
  other_memory_error,
};

// What is counted. `hit` and `miss` are at() on and off the body, and `doubling` is growth from a
// length to twice that length. The constructor, segments() and the destructor count per segment.
enum class Operation : std::uint8_t {
  constructor,
  segments,
  miss,
  hit,
  food,
  move,
  grow,
  doubling,
  destructor,
};

// How the body lies. A coil fills a quarter of its board, and a crowded one all but four cells.
enum class Shape : std::uint8_t { coil, crowded, row, column, diagonal, other_diagonal };

// What an exercise can set a limit on. The first five are growth classes, and the rest numbers.
enum class Measure : std::uint8_t {
  move,
  grow,
  collision,
  food,
  food_at_any_fill,
  bytes_per_segment,
  bytes_per_cell,
  blocks_per_segment,
  allocations_per_move,
  allocations_to_grow,
  bytes_changed_per_move,
  bytes_kept_per_move,
  bytes_at_start,
  static_bytes,
  buckets,
  forks,
  values_per_cell,
  draws_per_food,
};

// One run of one test, as far as it got.
struct Attempt {
  Outcome outcome = Outcome::crash;
  Cause cause = Cause::unknown;
  Call call = Call::none;         // the last function that was called
  Call last_change = Call::none;  // the last of those that change the snake
  int rule = -1;                  // the conformance::Rule that was broken, if one was
  std::int64_t move = 0;          // in the game that was being played
  int length = 0;                 // of a long snake that is being tested or measured
  int step = 0;                   // the Operation being counted, or the simpler games tried
  bool met_assert = false;
  std::string game{};     // a game file that ends where it failed, if a game was being played
  std::string verdict{};  // the referee's account of a broken rule
  std::string thrown{};   // what() of an exception

  bool passed() const { return outcome == Outcome::passed; }
};

// A line of code.
struct Place {
  std::string file{};
  int line = 0;
  std::string function{};
};

// A function that ran during a call.
struct Visit {
  Call call = Call::none;
  Place place{};
};

// The mean of a few calls at one length.
struct Point {
  Operation operation = Operation::move;
  int length = 0;
  double work = 0;
  double printed = 0;  // bytes
};

struct Figure {
  Measure measure = Measure::move;
  double value = 0;
  bool is_checked = true;  // the code gave right answers while it was measured
};

// The harness reports a part of this at a time, so a crash loses nothing that came before it.
struct Seen {
  std::vector<Attempt> attempts{};
  std::vector<Attempt> endings{};  // one, unless the program died without a word
  std::vector<Visit> visits{};
  std::vector<Place> failed_asserts{};
  std::vector<Point> points{};
  std::vector<Figure> figures{};
};

// Each task ends with an Attempt. A task that asks a question passes if the answer is no.
enum class Task : std::uint8_t {
  start,    // builds and destroys a snake of one cell
  test,     // the `tests` of a stage, until one fails
  shrink,   // simpler forms of `game`, but for the first `skipped`, that break `rule`
  replay,   // `game`, or else one of the `tests`, with its prints and the lines of a fault
  work,     // Points for `operations` on `shape`
  memory,   // Figures
  layout,   // more Figures, on the storage that `function` uses: at() or choose_food()
  copying,  // does growth allocate more than O(1) bytes per segment?
  grid,     // is the body marked in a grid?
  empty,    // does `function` do nothing?
  holders,  // the sanitizer prints which code allocated the body's memory
};

struct Request {
  Task task = Task::test;
  Stage stage = Stage::move;
  Workarounds workarounds{};
  std::vector<std::size_t> tests{};
  std::string game{};
  int skipped = 0;
  bool is_strict = false;  // at() must know the body, whatever the stage
  int rule = -1;
  int length = 0;  // of the long snake
  Call function = Call::none;
  Shape shape = Shape::coil;
  Set<Operation> operations{};
  std::vector<std::string> own_games{};  // the lecturer's, for Stage::tests
  std::int64_t start_fuel = 40'000'000;  // for what a constructor or destructor does at any size
  std::uint64_t seed = 1;
  std::string token{};  // starts each report, so that the student's code cannot just write one
};

inline constexpr const char* kRequestFile = "request";

std::string to_text(Request request);
Request request_from(const std::string& text);

std::string to_text(Seen seen, const std::string& token);
Seen seen_in(const std::string& text, const std::string& token);

// The stack that a test gets, which is all that a program gets on Windows, and a snake that is
// long enough to overflow it at 16 bytes per call.
inline constexpr std::size_t kStackBytes = 1 << 20;
inline constexpr int kLongestSnake = 100'000;

}  // namespace snake::grader
