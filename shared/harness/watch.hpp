// Watches the student's code as it runs: counts its work, ends it when its fuel runs out, and
// reports how far it got when it dies.
//
// The compiler calls the harness at the start of each block of that code, where a block is a run of
// statements without a branch. One block is one unit of work, and uses one unit of fuel.
#pragma once

#include <cstddef>
#include <cstdint>

#include "gamefile/gamefile.hpp"
#include "harness/protocol.hpp"

namespace snake::grader {

// What this run was asked to do. Started by hand, it has no token.
Request& request();

void report(const Seen& seen);

// What will be reported if the code dies now.
Attempt& progress();

// Starts a new Attempt.
void begin_attempt();

// Notes the game that is being played, or null between games.
void watch_game(const GameFile* game);

// Reports progress() with this outcome, and ends the program without running any more of its code.
[[noreturn]] void finish(Outcome outcome);

// The same for a fault. In a replay or by hand it aborts, for the sanitizer or a debugger to see.
[[noreturn]] void die(Outcome outcome, Cause cause = Cause::unknown);

// All the work that the student's code has done.
std::int64_t work_so_far();

// The listener hears of each block from now on. Null ends that.
using BlockListener = void (*)(const void* instruction);
void listen_to_blocks(BlockListener next);

// Adds work that was done inside the C library, if it was done for the student's code.
void count_bytes(std::size_t bytes);

// Lives for one call of the student's code, and gives it fuel for a snake of this size. A call
// inside another one shares that one's fuel.
class Calling {
 public:
  Calling(Call call, const Arena& arena, std::size_t length);
  ~Calling();
  Calling(const Calling&) = delete;
  Calling& operator=(const Calling&) = delete;

 private:
  Call outer_;
};

// sanitized.cpp fills this in. Without AddressSanitizer the pointers stay null.
struct Sanitizer {
  void (*on_death)(void (*callback)());
  void (*describe_block)(const void* block);      // prints where it was allocated
  Place (*function_at)(const void* instruction);  // a function's first visit gives its first line

  // In a browser: how many more bytes the live blocks would take with pointers of 8 bytes.
  std::size_t (*missing_bytes)() = nullptr;
};
const Sanitizer& sanitizer();

}  // namespace snake::grader
