#include "tracer/driver/watched_snake.hpp"

#include <sys/time.h>
#include <unistd.h>

#include <cstdio>

#include "tracer/driver/heap_log.hpp"

extern "C" [[gnu::noinline]] void snake_trace_event() { asm volatile("" ::: "memory"); }

extern "C" void __cyg_profile_func_enter(void* /*function*/, void* /*caller*/) {}
extern "C" void __cyg_profile_func_exit(void* /*function*/, void* /*caller*/) {}

namespace snake::tracer {
namespace {

enum class Purpose : std::uint8_t { construct, change, play, compare };

// Processor time, so that neither a busy machine nor the debugger makes a call look endless.
// The alarm is for a call that sleeps.
void set_time_limit(std::int64_t seconds, bool on_the_clock_too) {
  const itimerval timer{.it_interval = {}, .it_value = {.tv_sec = seconds, .tv_usec = 0}};
  setitimer(ITIMER_PROF, &timer, nullptr);
  alarm(on_the_clock_too ? static_cast<unsigned>(10 * seconds) : 0);
}

// Lives for one call to the variant.
class WatchedCall {
 public:
  WatchedCall(Watch& watch, Purpose purpose, const char* format, Cell cell = {})
      : progress_(watch.progress), is_timed_(watch.mode != kDebugMode) {
    CallName& call = progress_.call;
    ++call.number;
    std::snprintf(call.text.data(), call.text.size(), format, cell.x, cell.y);
    if (purpose == Purpose::construct || purpose == Purpose::change) {
      progress_.last_change = call;
    }
    watch.is_comparing = watch.is_comparing || purpose != Purpose::play;

    const bool is_chosen = call.number == watch.chosen_call;
    const bool is_traced = is_chosen || (watch.traces_this_move && purpose != Purpose::compare);
    progress_.is_at_fault = is_chosen ? 1 : 0;
    progress_.is_traced = is_traced ? 1 : 0;
    // The nodes get their labels after the constructor, whichever moves are traced.
    const bool is_watched =
        is_traced || (purpose == Purpose::construct && watch.mode == kTraceMode);
    progress_.is_watched = is_watched ? 1 : 0;
    if (is_timed_) {
      // Only what this call prints is kept. A pipe or a terminal cannot be emptied, which is fine.
      [[maybe_unused]] const int ignored = ftruncate(STDOUT_FILENO, 0);
      constexpr std::int64_t kSegmentsPerSecond = 100'000;
      const std::int64_t seconds = 1 + progress_.length / kSegmentsPerSecond;
      set_time_limit(is_watched ? 5 * seconds : seconds, !is_watched);
    }
    if (is_watched) {
      snake_trace_event();
    }
    log_allocations(true);
  }

  ~WatchedCall() {
    log_allocations(false);
    if (is_timed_) {
      set_time_limit(0, false);
    }
    if (progress_.is_watched != 0) {
      progress_.is_watched = 0;
      snake_trace_event();
    }
  }

  WatchedCall(const WatchedCall&) = delete;
  WatchedCall& operator=(const WatchedCall&) = delete;

 private:
  Progress& progress_;
  bool is_timed_;
};

Purpose of_question(const Watch& watch) {
  return watch.is_comparing ? Purpose::compare : Purpose::play;
}

}  // namespace

WatchedSnake::WatchedSnake(Watch& watch, const SnakeFactory& make, const Arena& arena,
                           std::span<const Cell> body)
    : Snake(arena), watch_(watch) {
  const WatchedCall call(watch_, Purpose::construct, "constructor");
  variant_ = make(arena, body);
}

WatchedSnake::~WatchedSnake() {
  const WatchedCall call(watch_, Purpose::play, "destructor");
  variant_.reset();
}

Tile WatchedSnake::at(Cell cell) const {
  const WatchedCall call(watch_, of_question(watch_), "at(%d,%d)", cell);
  return variant_->at(cell);
}

Cell WatchedSnake::tail() const {
  const WatchedCall call(watch_, of_question(watch_), "tail()");
  return variant_->tail();
}

void WatchedSnake::move_to(Cell target) {
  const WatchedCall call(watch_, Purpose::change, "move_to(%d,%d)", target);
  variant_->move_to(target);
}

void WatchedSnake::grow_to(Cell target) {
  const WatchedCall call(watch_, Purpose::change, "grow_to(%d,%d)", target);
  variant_->grow_to(target);
}

void WatchedSnake::put_food(Cell cell) {
  const WatchedCall call(watch_, Purpose::play, "put_food(%d,%d)", cell);
  variant_->put_food(cell);
}

std::vector<Cell> WatchedSnake::segments() const {
  std::vector<Cell> cells = [&] {
    const WatchedCall call(watch_, Purpose::compare, "segments()");
    return variant_->segments();
  }();
  watch_.reported = cells;
  return cells;
}

void WatchedSnake::show_segments() const {
  const WatchedCall call(watch_, Purpose::play, "segments()");
  variant_->segments();
}

void WatchedSnake::choose_food(std::span<Cell> out, Rng& rng) const {
  const WatchedCall call(watch_, Purpose::play, "choose_food()");
  watch_.last_choice = watch_.progress.call;
  variant_->choose_food(out, rng);
}

std::string WatchedSnake::check() const {
  const WatchedCall call(watch_, Purpose::compare, "check()");
  return variant_->check();
}

}  // namespace snake::tracer
