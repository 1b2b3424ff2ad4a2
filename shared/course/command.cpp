#include "course/command.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <chrono>
#include <thread>

#include "process/run.hpp"
#include "support/error.hpp"

namespace snake::grader {

Settings settings_from(const MarkingFlags& flags, const Exercise& exercise) {
  // CLI11 would take -1 for the largest number, and 010 for eight.
  std::uint64_t seed = 0;
  const char* const end = flags.seed.data() + flags.seed.size();
  const std::from_chars_result result = std::from_chars(flags.seed.data(), end, seed);
  if (result.ec != std::errc() || result.ptr != end) {
    throw InputError(fmt::format("--seed needs a whole number from 0 to {}", UINT64_MAX));
  }
  const int cores = static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
  return {exercise.scheme, seed, flags.jobs > 0 ? flags.jobs : cores, flags.seconds,
          flags.is_confined};
}

Report check(const Submission& submission, const Settings& settings) {
  const auto start = std::chrono::steady_clock::now();
  const Submission whole = with_given_files(submission, settings.scheme.given);
  Report report = report_on(observe(whole, settings), settings.scheme, whole);
  report.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return report;
}

int run_command_line(const char* program, const std::function<int()>& work) {
  constexpr int kExitInterrupted = 130;
  const int status = run_reporting_errors(program, [&] {
    try {
      catch_interrupts();
      return work();
    } catch (const Interrupted&) {
      return kExitInterrupted;
    }
  });
  return was_interrupted() ? kExitInterrupted : status;
}

std::FILE* message_stream(const fs::path& output) {
  return is_standard_output(output) ? stderr : stdout;
}

}  // namespace snake::grader
