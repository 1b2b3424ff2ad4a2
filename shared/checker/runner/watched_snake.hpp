// The student's variant as the tests see it: each call is noted, and workarounds are applied.
#pragma once

#include <array>
#include <memory>
#include <span>

#include "checker/protocol.hpp"
#include "conformance/referee.hpp"

namespace snake::grader {

// The student's own object. If the constructor has a workaround, it gets one cell and grows.
std::unique_ptr<Snake> make_own_snake(const Arena& arena, std::span<const Cell> body,
                                      Workarounds workarounds);

// Processor seconds, by Call.
using CallTimes = std::array<double, kCallCount>;

// With `times`, which makes every call slower, the time in each function is added to it.
conformance::Subject watched_subject(std::uint64_t seed, Workarounds workarounds,
                                     CallTimes* times = nullptr);

}  // namespace snake::grader
