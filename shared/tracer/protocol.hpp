// How snake-trace, its driver and the debugger's script talk to each other.
//
//   runner MODE GAME FROM TO COLLISIONS CALL
//
// The driver plays GAME up to move TO, and numbers the calls that it makes to the variant.
// COLLISIONS is "checked" or "ignored". Its files are in the current folder.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace snake::tracer {

// The modes. The debugger stops in kEventFunction before and after a call that is of interest.
inline constexpr std::string_view kFindMode = "find";    // no debugger: where is the fault?
inline constexpr std::string_view kTraceMode = "trace";  // the moves from FROM on, and call CALL
inline constexpr std::string_view kDebugMode = "debug";  // call CALL alone, with no time limit

inline constexpr std::string_view kEventFunction = "snake_trace_event";

// The driver prints this, and then what() of an exception that nothing caught.
inline constexpr const char* kExceptionMark = "uncaught exception: ";

inline constexpr const char* kProgressFile = "progress";
inline constexpr const char* kCauseFile = "cause";        // of a wrong answer or a leak, in words
inline constexpr const char* kBoardFile = "board.jsonl";  // the board, and then its moves
inline constexpr const char* kPrintedFile = "printed";    // by the current call
// What segments() gives after a move that check() has already refused.
inline constexpr const char* kReportedFile = "reported.json";

enum class Fault : std::int64_t { unfinished, none, wrong_answer, leak, hang, early_exit };

struct CallName {
  std::array<char, 32> text{};  // such as "grow_to(10,1)"
  std::int64_t number = 0;
};

// The driver keeps this in a file that is mapped into memory, so it outlasts any crash.
// python/recorder.py reads it as far as call.text.
struct Progress {
  std::int64_t has_enough = 0;  // set by the script: play no further move
  std::int64_t is_watched = 0;  // the debugger stops before and after this call
  std::int64_t is_traced = 0;   // and at each of its lines
  std::int64_t is_at_fault = 0;
  std::int64_t move = 0;
  std::int64_t head_x = 0;
  std::int64_t head_y = 0;
  std::int64_t length = 0;
  std::uint64_t heap_events = 0;  // their address
  std::uint64_t heap_event_count = 0;
  std::uint64_t entry_hook = 0;  // the address of __cyg_profile_func_enter
  CallName call{};               // the latest, or else the one at fault
  CallName last_change{};        // the latest constructor, move_to() or grow_to()
  Fault fault = Fault::unfinished;
};

}  // namespace snake::tracer
