#include "harness/watch.hpp"

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <fstream>
#include <new>
#include <utility>

#include "harness/prints.hpp"
#include "support/files.hpp"

#ifdef _WIN32
#define SNAKE_OPEN_DESCRIPTOR _fdopen
#else
#define SNAKE_OPEN_DESCRIPTOR fdopen
#endif

namespace snake::grader {
namespace {

constexpr std::int64_t kMillion = 1'000'000;

// Between two calls, the student's globals are made. On Windows the harness also runs counted code
// there, since the linker gives it the student's copy of each template that both use. That work
// belongs to no call.
constexpr std::int64_t kFuelBetweenCalls = 200 * kMillion;

// The student's code and a signal handler can reach nothing but globals. These need no constructor,
// since that code may run before main().
std::int64_t work_done = 0;
std::int64_t work_at_last_return = 0;
std::int64_t out_of_fuel_at = kFuelBetweenCalls;
std::uintptr_t stack_top = 0;
Call running = Call::none;
const GameFile* game_in_play = nullptr;
std::FILE* channel = nullptr;
bool shows_faults = false;
BlockListener listener = nullptr;

struct Block {
  Call call;
  const void* instruction;
};

// In a replay, each block that ran, in the order of its first visit.
std::array<Block, 2048> visited;
std::size_t visited_count = 0;
std::array<const void*, std::size_t{1} << 14U> known_blocks;

struct FailedAssert {
  const char* file;
  int line;
};
FailedAssert failed_assert{};

void note_visit(const void* instruction) {
  const std::uintptr_t slot =
      reinterpret_cast<std::uintptr_t>(instruction) + 1447 * static_cast<std::uintptr_t>(running);
  if (std::exchange(known_blocks[slot % known_blocks.size()], instruction) != instruction &&
      visited_count < visited.size()) {
    visited[visited_count++] = {running, instruction};
  }
}

// Far more than any correct code needs, even if it is quadratic.
std::int64_t fuel_for(Call call, std::int64_t cells, std::int64_t length) {
  if (call == Call::constructor || call == Call::destructor) {
    return request().start_fuel +
           std::max(3000 * (cells + length), std::min(400 * length * length, 400 * kMillion));
  }
  const std::int64_t search = length * (call == Call::choose_food ? 2000 * cells : 100 * length);
  return 2 * kMillion + 300 * cells + std::min(search, 200 * kMillion);
}

void leave_call() {
  running = Call::none;
  work_at_last_return = work_done;
  out_of_fuel_at = work_done + kFuelBetweenCalls;
}

[[noreturn]] void report_exception() {
  try {
    if (const std::exception_ptr exception = std::current_exception()) {
      std::rethrow_exception(exception);
    }
  } catch (const std::bad_alloc&) {
    die(Outcome::out_of_memory, Cause::too_much_memory);
  } catch (const std::exception& error) {
    progress().thrown = error.what();
  } catch (...) {
    progress().thrown.clear();
  }
  die(Outcome::crash, Cause::exception);
}

void report_death() { finish(progress().outcome); }

// The request is gone before the student's first line runs, with the seed and the hidden games.
Request read_request() {
  const std::string text = read_file_or_empty(kRequestFile);
  if (text.empty()) {
    shows_faults = true;
    return {};
  }
  std::ofstream(kRequestFile).close();  // the sandbox has no truncate()
  Request asked = request_from(text);
  channel = SNAKE_OPEN_DESCRIPTOR(3, "wb");
  shows_faults = asked.task == Task::replay;
  listener = shows_faults ? note_visit : nullptr;
  direct_prints(asked.task);
  std::set_terminate(report_exception);
  if (sanitizer().on_death != nullptr) {
    sanitizer().on_death(report_death);
  } else {
    for (const int signal : {SIGABRT, SIGSEGV, SIGFPE, SIGILL}) {
      std::signal(signal, [](int) { report_death(); });
    }
  }
  return asked;
}

#ifdef __GNUC__
[[gnu::constructor(101)]] void start_before_the_students_globals() {
  request();
  std::atexit([] { die(Outcome::early_exit); });
}
#endif

}  // namespace

// Neither is ever destroyed, because exit() must still be able to report.
Request& request() {
  static Request& asked = *new Request(read_request());
  return asked;
}

Attempt& progress() {
  static Attempt& attempt = *new Attempt;
  return attempt;
}

void report(const Seen& seen) {
  if (channel != nullptr) {
    const std::string text = to_text(seen, request().token);
    std::fwrite(text.data(), 1, text.size(), channel);
    std::fflush(channel);
  }
}

void begin_attempt() { progress() = {}; }

void watch_game(const GameFile* game) {
  game_in_play = game;
  progress().move = game == nullptr ? 0 : game->moves.size();
}

void finish(Outcome outcome) {
  static bool is_finishing = false;
  if (!std::exchange(is_finishing, true)) {
    leave_call();
    std::fflush(nullptr);
    Seen seen{.endings = {progress()}};
    seen.endings[0].outcome = outcome;
    if (game_in_play != nullptr && progress().game.empty()) {
      seen.endings[0].game = format_game_file(*game_in_play);
    }
    if (failed_assert.file != nullptr) {
      seen.failed_asserts.push_back({failed_assert.file, failed_assert.line});
    }
    report(std::exchange(seen, {}));
    for (std::size_t i = 0; i < visited_count && sanitizer().function_at != nullptr; ++i) {
      seen.visits.push_back({visited[i].call, sanitizer().function_at(visited[i].instruction)});
    }
    report(seen);
  }
  std::_Exit(outcome == Outcome::passed ? EXIT_SUCCESS : EXIT_FAILURE);
}

void die(Outcome outcome, Cause cause) {
  progress().outcome = outcome;
  progress().cause = cause;
  if (shows_faults) {
    std::abort();
  }
  finish(outcome);
}

std::int64_t work_so_far() { return running == Call::none ? work_at_last_return : work_done; }

void listen_to_blocks(BlockListener next) { listener = next; }

void count_bytes(std::size_t bytes) {
  constexpr std::size_t kBytesPerUnit = 16;
  work_done += running == Call::none ? 0 : static_cast<std::int64_t>(bytes / kBytesPerUnit);
}

Calling::Calling(Call call, const Arena& arena, std::size_t length)
    : outer_(std::exchange(running, call)) {
  if (outer_ != Call::none) {
    running = outer_;
    return;
  }
  Attempt& attempt = progress();
  attempt.call = call;
  if (Set<Call>{Call::constructor, Call::move_to, Call::grow_to, Call::put_food}.has(call)) {
    attempt.last_change = call;
  }
  stack_top = reinterpret_cast<std::uintptr_t>(this);
  work_done = work_at_last_return;
  out_of_fuel_at = work_done + fuel_for(call, static_cast<std::int64_t>(arena.cell_count()),
                                        static_cast<std::int64_t>(length));
}

Calling::~Calling() {
  if (outer_ == Call::none) {
    leave_call();
  }
}

}  // namespace snake::grader

#ifdef __GNUC__
[[gnu::always_inline]] static inline void count_block() {
  using namespace snake::grader;
  if (++work_done > out_of_fuel_at) {
    die(Outcome::hang);
  }
  const auto depth = stack_top - reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
  if (depth > kStackBytes && depth < 8 * kStackBytes) {  // further away is another thread's stack
    die(Outcome::crash, Cause::stack_overflow);
  }
}

extern "C" {

#ifdef __wasm__
// WebAssembly has no return address to read. Each block passes a word of its own in its place.
const void* snake_block_with(std::uint32_t* word);

void __sanitizer_cov_trace_pc_guard(std::uint32_t* word) {
  using namespace snake::grader;
  if (count_block(); listener != nullptr) {
    listener(snake_block_with(word));
  }
}
#else
void __sanitizer_cov_trace_pc() {
  using namespace snake::grader;
  if (count_block(); listener != nullptr) {
    listener(__builtin_return_address(0));
  }
}
#endif

// These two are for include/assert.h.
bool snake_evaluates_asserts() {
  using namespace snake::grader;
  progress().met_assert = true;
  return request().workarounds.has(Workaround::asserts);
}

void snake_assert_failed(const char* file, int line) {
  using namespace snake::grader;
  if (failed_assert.file == nullptr) {
    failed_assert = {file, line};
  }
  if (request().token.empty()) {
    std::fprintf(stderr, "%s:%d: this assert failed\n", file, line);
    std::abort();
  }
}
}
#endif
