#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <map>
#include <vector>

#include "checker/runner/isolation.hpp"
#include "checker/runner/measure.hpp"
#include "checker/runner/touring_snake.hpp"
#include "core/heap.hpp"
#include "support/files.hpp"

namespace snake::grader {
namespace {

constexpr int kSide = 256;
constexpr int kGrown = 2048;
constexpr double kSecondsPerTask = 3;

class HeapMeasurer {
 public:
  explicit HeapMeasurer(const Request& request)
      : request_(request),
        tour_(kSide, 1, request.workarounds),
        short_tour_(16, 4, request.workarounds) {}

  // Values are saved as they come, so that a crash leaves those before it. A later one wins.
  Outcome run() {
    watch(kSecondsPerTask, nullptr);
    tour_.start();
    first_bytes_ = static_cast<double>(ledger_.live_bytes());
    first_blocks_ = static_cast<double>(ledger_.live_blocks());
    note("bytes-a-cell", first_bytes_ / (kSide * kSide));
    if (request_.workarounds.has(Workaround::grow_to)) {
      measure_constructed_snake();
    } else if (measure_growth(kGrown / 8)) {
      // An array that starts large has not grown yet.
      for (int goal = kGrown; measure_growth(goal) && goal < 8 * kGrown && !has_grown();) {
        goal *= 2;
      }
    }
    measure_changed_bytes();
    measure_moves();
    return Outcome::passed;
  }

 private:
  bool has_grown() const { return static_cast<double>(ledger_.live_bytes()) > first_bytes_; }

  // A value that is not `checked` comes from a snake that gave wrong answers.
  void note(std::string_view key, double value, bool checked = true) {
    const HeapLedger::Pause pause(ledger_);
    lines_ += fmt::format("{} {} {:d}\n", key, value, checked);
    save(kDetailFile, lines_);
  }

  // Debug prints may allocate. So for code that prints, only what a call leaves behind counts.
  template <typename Work>
  double allocations_in(const Work& work) {
    const std::uint64_t before = allocations_so_far();
    const std::uint64_t newest = ledger_.blocks_so_far();
    work();
    const std::uint64_t all = allocations_so_far() - before;
    return static_cast<double>(request_.prints && all > 0 ? ledger_.live_blocks_since(newest)
                                                          : all);
  }

  // An array that doubles is at its worst just after it has done so, and any length may be that.
  bool measure_growth(int goal) {
    const bool was_checked = grown_ > 0;
    double bytes_per_segment = 0;
    while (grown_ < goal) {
      allocations_ += allocations_in([&] { tour_.grow(); });
      if (++grown_ >= goal / 2) {
        const double bytes = static_cast<double>(ledger_.live_bytes()) - first_bytes_;
        bytes_per_segment = std::max(bytes_per_segment, bytes / grown_);
      }
    }
    const double blocks = static_cast<double>(ledger_.live_blocks()) - first_blocks_;
    const auto note_all = [&](bool checked) {
      note("bytes-a-segment", bytes_per_segment, checked);
      note("blocks-a-segment", blocks / grown_, checked);
      note("allocations-to-grow", allocations_, checked);
    };
    if (!was_checked && bytes_per_segment > 0) {
      note_all(false);
    }
    const bool is_right = tour_.has_right_body();
    if (is_right) {
      note_all(true);
    }
    return is_right;
  }

  // If growth is at fault, a long snake from the constructor shows the size of a segment.
  void measure_constructed_snake() {
    {
      const HeapLedger::Pause pause(ledger_);
      tour_ = TouringSnake(kSide, 1 + kGrown, request_.workarounds);
    }
    tour_.start();
    const bool is_right = tour_.has_right_body();
    note("bytes-a-segment", (static_cast<double>(ledger_.live_bytes()) - 2 * first_bytes_) / kGrown,
         is_right);
    note("blocks-a-segment",
         (static_cast<double>(ledger_.live_blocks()) - 2 * first_blocks_) / kGrown, is_right);
  }

  // A ring or a list changes a few bytes per move, and an array that shifts changes thousands.
  void measure_changed_bytes() {
    std::size_t fewest = SIZE_MAX;
    for (int move = 0; move < 2; ++move) {
      std::map<const void*, std::string> before;
      {
        const HeapLedger::Pause pause(ledger_);
        for (const HeapLedger::Block& block : ledger_.blocks()) {
          before[block.address].assign(static_cast<const char*>(block.address), block.size);
        }
      }
      tour_.move();
      const HeapLedger::Pause pause(ledger_);
      std::size_t changed = 0;
      for (const HeapLedger::Block& block : ledger_.blocks()) {
        const std::string& old = before[block.address];
        const char* const bytes = static_cast<const char*>(block.address);
        for (std::size_t i = 0; i < block.size; ++i) {
          changed += i >= old.size() || old[i] != bytes[i] ? 1U : 0U;
        }
      }
      fewest = std::min(fewest, changed);
    }
    note("bytes-changed-a-move", static_cast<double>(fewest));
  }

  void measure_moves() {
    constexpr int kMoves = 256;
    double allocations = 0;
    for (int move = 0; move < kMoves; ++move) {
      allocations += allocations_in([&] { tour_.move(); });
    }
    if (!tour_.has_right_body()) {
      return;
    }
    note("allocations-a-move", allocations / kMoves);

    // A queue that never wraps round takes more memory with every move.
    constexpr int kManyMoves = 8192;
    short_tour_.start();
    const auto before = static_cast<double>(ledger_.live_bytes());
    for (int move = 0; move < kManyMoves; ++move) {
      short_tour_.move();
    }
    const double kept = static_cast<double>(ledger_.live_bytes()) - before;
    if (short_tour_.has_right_body()) {
      note("bytes-kept-a-move", std::max(kept, 0.0) / kManyMoves);
    }
  }

  const Request& request_;
  TouringSnake tour_;
  TouringSnake short_tour_;
  HeapLedger ledger_;
  std::string lines_;
  double first_bytes_ = 0;
  double first_blocks_ = 0;
  double allocations_ = 0;
  int grown_ = 0;
};

// An array that grows by a constant step copies O(n) bytes per segment, which memcpy can hide from
// a count of instructions. A step that comes three times shows as three evenly spaced sizes. A
// larger one shows as far more bytes allocated per segment, at some length, than a segment needs.
bool allocates_linear_bytes(const Request& request) {
  constexpr int kLongest = 1 << 17;
  constexpr int kLongestList = 1 << 13;
  constexpr double kMostCopies = 24;  // growth by a factor of 1.05 needs 22
  TouringSnake tour(384, 1, request.workarounds);
  const HeapLedger ledger;
  tour.start();
  const auto first_bytes = static_cast<double>(ledger.live_bytes());
  std::array<std::size_t, 3> sizes{};
  double allocated = 0;
  double most_allocated = 0;
  double least_needed = std::numeric_limits<double>::infinity();
  for (int grown = 1; grown <= kLongest && ledger.live_blocks() < kLongestList; ++grown) {
    const std::size_t live = ledger.live_bytes();
    const std::size_t before = ledger.bytes_so_far();
    tour.grow();
    const std::size_t size = ledger.bytes_so_far() - before;
    if (size > 0 && (!request.prints || ledger.live_bytes() != live)) {
      allocated += static_cast<double>(size);
      sizes = {sizes[1], sizes[2], size};
      if (grown > 1024 && sizes[0] > 0 && sizes[2] > sizes[1] + 1 && sizes[1] > sizes[0] &&
          sizes[2] - sizes[1] == sizes[1] - sizes[0] && ledger.live_bytes() < live + size) {
        return true;
      }
    }
    if (grown >= 64) {
      const double held = static_cast<double>(ledger.live_bytes()) - first_bytes;
      most_allocated = std::max(most_allocated, allocated / grown);
      least_needed =
          grown >= 4096 && held > 0 ? std::min(least_needed, (held + 1024) / grown) : least_needed;
    }
    if (most_allocated > kMostCopies * least_needed) {
      return true;
    }
  }
  return false;
}

}  // namespace

std::string measure_heap(const Request& request) {
  isolate([&] {
    watch(kSecondsPerTask, nullptr);
    TouringSnake smallest(2, 1, request.workarounds);
    const HeapLedger ledger;
    smallest.start();
    const std::size_t bytes = ledger.live_bytes();
    save(kDetailFile, fmt::format("bytes-at-start {} 1\n", bytes));
    return Outcome::passed;
  });
  const std::string at_start = read_file_or_empty(kDetailFile);
  isolate([&] { return HeapMeasurer(request).run(); });
  return at_start + read_file_or_empty(kDetailFile);
}

std::string measure_copying(const Request& request) {
  const Attempt attempt = isolate([&] {
    watch(kSecondsPerTask, nullptr);
    return allocates_linear_bytes(request) ? Outcome::too_slow : Outcome::passed;
  });
  return to_line(attempt);
}

// The body is in the blocks that growth allocates. If there are none, it is in the constructor's.
std::string describe_holders(const Request& request) {
  const auto describe = [&] {
    watch(kSecondsPerTask, nullptr);
    TouringSnake tour(kSide, 1, request.workarounds);
    HeapLedger ledger;
    tour.start();
    const std::uint64_t built = ledger.blocks_so_far();
    for (int grown = 0; grown < kGrown; ++grown) {
      tour.grow();
    }
    const HeapLedger::Pause pause(ledger);
    const std::vector<HeapLedger::Block> blocks = ledger.blocks();
    const std::size_t count = ledger.live_blocks_since(built);
    std::map<std::size_t, const void*> by_size;
    for (std::size_t i = count > 0 ? blocks.size() - count : 0; i < blocks.size(); ++i) {
      by_size[blocks[i].size] = blocks[i].address;
    }
    for (const auto& [size, address] : by_size) {
      describe_block(address);
    }
    return Outcome::passed;
  };
  return describe_block == nullptr ? "" : to_line(isolate(describe, Prints::kept));
}

}  // namespace snake::grader
