// The student's variant as the tests see it: each call is watched, and workarounds are applied.
#pragma once

#include <memory>
#include <span>

#include "conformance/referee.hpp"
#include "harness/protocol.hpp"

namespace snake::grader {

// The student's own object. If the constructor has a workaround, it gets one cell and grows.
Snake* make_own_snake(const Arena& arena, std::span<const Cell> body, Workarounds workarounds);

conformance::Subject watched_subject(Workarounds workarounds);

}  // namespace snake::grader
