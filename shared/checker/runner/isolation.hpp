// Runs a student's code in a child process, so that a crash or a hang ends one test and no more.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "checker/protocol.hpp"
#include "gamefile/gamefile.hpp"

namespace snake::grader {

enum class Prints : std::uint8_t { dropped, kept };

// Runs `work` in a child with a stack of kStackBytes, and returns how far it got.
Attempt isolate(const std::function<Outcome()>& work, Prints prints = Prints::dropped);

// After one real hang, the variant's further hangs get far less time.
void expect_hangs();

// The rest is for the child.

// What the parent will get, even after a crash.
Attempt& progress();

// A count of the work's own, which the parent can read after the child has ended.
std::size_t& finished_tests();

// Allows the work from now on this much processor time, so a busy machine makes no hang.
void watch(double seconds, const GameFile* game);

// Notes a call of the variant.
void enter(Call call);

// Just before that many calls have been made, the child saves its game as kGameFile and ends.
void save_game_at(std::int64_t calls);

// Writes a file of the protocol. A failure ends the runner without an answer.
void save(const char* name, std::string_view text);

// Set if there is a sanitizer. It prints where a block of the heap was allocated.
extern void (*describe_block)(const void* block);

}  // namespace snake::grader
