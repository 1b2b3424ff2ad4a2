#pragma once

#include <cstdint>
#include <string>

#include "suite/points.hpp"

namespace snake::report {

struct Trial {
  enum class End : std::uint8_t { done, too_slow, out_of_time, failed };

  End end;
  std::string text;  // Google Benchmark's JSON, or else why there is none
};

// Runs one repetition of one point in a child process. Every repetition thus starts from a heap
// that no other benchmark has churned, and one that crashes or never ends loses only its own point.
// The counter probe_ns tells how calm the machine was just before and after the timed loop.
Trial run_trial(const bench::Point& point, double cpu_seconds, double wall_seconds);

}  // namespace snake::report
