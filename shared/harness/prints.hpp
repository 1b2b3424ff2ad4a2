// Where a student's prints go, and how many bytes they come to.
#pragma once

#include "harness/protocol.hpp"

namespace snake::grader {

// A replay shows them, a measurement keeps them in a file, and a test drops them.
void direct_prints(Task task);

// The bytes that went to the screen or to a log file since the last call.
double take_printed_bytes();

}  // namespace snake::grader
