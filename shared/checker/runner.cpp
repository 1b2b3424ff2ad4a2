#include "checker/runner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <random>

#include "checker/sanitizer_report.hpp"

namespace snake::grader {
namespace {

// Finding a stack's lines takes long, so it is done only where they are shown.
bool shows_lines(Task task) { return task == Task::replay || task == Task::holders; }

std::vector<std::string> environment_for(const Request& request) {
  const bool checks_delete = !request.workarounds.has(Workaround::any_delete);
  const bool zeroes = request.workarounds.has(Workaround::zeroed_memory);
  return {
      fmt::format("ASAN_OPTIONS=symbolize={0:d}:stack_trace_format='{1}':malloc_context_size={2}:"
                  "alloc_dealloc_mismatch={3:d}:new_delete_type_mismatch={3:d}:"
                  "malloc_fill_byte={4}:max_malloc_fill_size=1048576:handle_abort=1:"
                  "handle_sigill=1:handle_sigtrap=1:abort_on_error=0:color=never:"
                  "max_allocation_size_mb=512:quarantine_size_mb=4",
                  shows_lines(request.task), kFrameFormat, shows_lines(request.task) ? 30 : 0,
                  checks_delete, zeroes ? 0 : 0xbe),
      fmt::format("UBSAN_OPTIONS=symbolize={:d}:color=never", shows_lines(request.task)),
      // The same filling for the build without a sanitizer, where the C library can do it.
      fmt::format("MALLOC_PERTURB_={}", zeroes ? 0xff : 0xff ^ 0xbe),
      "GLIBC_TUNABLES=glibc.malloc.tcache_count=0"};
}

// What the harness could not say itself.
Outcome outcome_of(const Ending& ending) {
  if (ending.exceeded == Exceeded::processor) {
    return Outcome::hang;
  }
  if (ending.exceeded == Exceeded::memory) {
    return Outcome::out_of_memory;
  }
  return ending.succeeded() ? Outcome::early_exit : Outcome::crash;
}

}  // namespace

void Runner::fit_fuel() {
  constexpr std::int64_t kUsualFuel = 500'000;
  const auto hangs_with = [&](std::int64_t fuel) {
    start_fuel_ = fuel;
    const Workarounds harmless{Workaround::zeroed_memory, Workaround::any_delete};
    return run({.task = Task::start, .workarounds = harmless}).ending.outcome == Outcome::hang;
  };
  if (!hangs_with(kUsualFuel / 2) || hangs_with(Request().start_fuel)) {
    start_fuel_ = kUsualFuel;
  }
}

Run Runner::run(Request request) {
  std::random_device random;
  request.token = fmt::format("{:x}{:x}", random(), random());
  request.seed = settings_.seed;
  if (request.stage == Stage::tests) {
    // A run gets only the games that it plays, so one whose prints are shown holds no hidden game.
    request.own_games.resize(settings_.scheme.games.size());
    for (const std::size_t test : request.tests) {
      request.own_games.at(test) = settings_.scheme.games.at(test).text;
    }
  }
  const bool measures = request.task == Task::work;
  request.start_fuel = measures ? request.start_fuel : start_fuel_;  // memset() counts there
  const bool is_sanitized = programs_.is_sanitized && !measures;
  // The address space runs out before the memory does, so the harness can say in which call.
  Command command{.words = {(measures ? programs_.measuring : programs_.checking).string()},
                  .folder = new_folder(),
                  .environment = environment_for(request),
                  .limits = {.seconds = settings_.seconds,
                             .file_bytes = 16 * kMebibyte,
                             .address_space = is_sanitized ? 0 : 576 * kMebibyte,
                             .memory_bytes = 600 * kMebibyte}};
  if (settings_.is_confined) {
    // Clang's sanitizer starts another program to find lines.
    command.confinement = {.starts_programs = kSymbolizerIsAProgram && shows_lines(request.task)};
  }
  fs::create_directories(command.folder);
  if (!(std::ofstream(command.folder / kRequestFile, std::ios::binary) << to_text(request))
           .flush()) {
    throw MachineFault("cannot write to the temporary folder. " + machine_troubles());
  }
  const Ending ending = run_program(command);
  std::error_code ignored;
  fs::remove_all(command.folder, ignored);
  if (ending.exceeded == Exceeded::clock) {
    throw CannotTest(Outcome::timed_out);
  }
  Run run{seen_in(ending.facts, request.token), {.outcome = outcome_of(ending)}, ending.output};
  if (run.seen.endings.empty()) {
    met_silent_death_ = true;
  } else {
    run.ending = run.seen.endings.front();
  }
  return run;
}

// A process per test would double the time. So tests share one until one of them fails, and from
// that one on each runs alone, where nothing that came before it can matter.
std::vector<Attempt> Runner::run_tests(Request request) {
  if (request.tests.empty()) {
    return {};
  }
  const Run shared = run(request);
  if (!shared.seen.endings.empty() && !shared.ending.passed() && shared.ending.call == Call::none) {
    throw CannotTest(shared.ending.outcome);
  }
  std::vector<Attempt> attempts = shared.seen.attempts;
  if (attempts.empty()) {
    attempts.push_back(shared.ending);
  }
  const std::size_t known = std::min(attempts.size(), request.tests.size());
  attempts.resize(request.tests.size());
  in_parallel(attempts.size() - known, settings_.jobs, [&](std::size_t i) {
    Request alone = request;
    alone.tests = {request.tests[known + i]};
    attempts[known + i] = run(alone).ending;
  });
  return attempts;
}

}  // namespace snake::grader
