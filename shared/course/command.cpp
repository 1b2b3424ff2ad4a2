#include "course/command.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <chrono>
#include <random>
#include <thread>

#include "process/run.hpp"
#include "support/error.hpp"

namespace snake::grader {
namespace {

// CLI11 would take -1 for the largest number, and 010 for eight.
std::uint64_t parse_seed(std::string_view text, std::string_view context = "") {
  std::uint64_t seed = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), seed);
  if (error != std::errc() || end != text.data() + text.size()) {
    throw InputError(
        fmt::format("{}--seed needs a whole number from 0 to {}", context, UINT64_MAX));
  }
  return seed;
}

}  // namespace

std::uint64_t choose_seed(std::string_view given, std::string_view kept) {
  std::random_device device;
  std::uint64_t seed =
      std::uniform_int_distribution<std::uint64_t>(100'000'000, 999'999'999)(device);
  std::string_view origin = ", chosen at random";
  if (!given.empty()) {
    seed = parse_seed(given);
    origin = "";
  } else if (!kept.empty()) {
    seed = parse_seed(kept.substr(0, kept.find('\n')), "the seed of the last run is damaged; ");
    origin = ", as last time";
  }
  fmt::print(stderr, "The seed is {}{}. Keep it from the students.\n", seed, origin);
  return seed;
}

Settings settings_from(const MarkingFlags& flags, const Exercise& exercise) {
  const int cores = static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
  return {exercise.scheme, parse_seed(flags.seed), flags.jobs > 0 ? flags.jobs : cores,
          flags.seconds, flags.is_confined};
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
