#include <algorithm>
#include <map>
#include <string>

#include "core/heap.hpp"
#include "harness/prints.hpp"
#include "harness/tasks.hpp"
#include "harness/walk.hpp"
#include "harness/watch.hpp"

namespace snake::grader {
namespace {

constexpr int kLargeSide = 256;
constexpr int kSmallSide = 128;
constexpr std::size_t kGrown = 2048;

// What the first few segments cost is paid once, like a buffer or a first array.
constexpr std::size_t kFirstGrown = 2;

class MemoryMeasurer {
 public:
  // Figures are reported as they come, so that a crash leaves those before it. A later one wins.
  void run() {
    note(Measure::bytes_at_start, start(smallest_).bytes);
    const Use small = start(small_);
    const Use large = start(walk_);
    note(Measure::bytes_per_cell, std::max(0.0, large.bytes - small.bytes) /
                                      (kLargeSide * kLargeSide - kSmallSide * kSmallSide));
    if (request().workarounds.has(Workaround::grow_to)) {
      measure_constructed_snake(large);
    } else {
      measure_growth();
      measure_moves(walk_);
    }
  }

 private:
  struct Use {
    double bytes;
    double blocks;
  };

  // A print may allocate, to put its text together or to open a file. So where there are prints,
  // only the blocks that a call leaves behind count, unless it took far more than its text needs.
  class Allocations {
   public:
    explicit Allocations(HeapLedger& ledger) : ledger_(ledger) { printed(); }

    template <typename Work>
    void add(const Work& work) {
      const std::uint64_t newest = ledger_.blocks_so_far();
      work();
      const std::uint64_t made = ledger_.blocks_so_far() - newest;
      all_ += static_cast<double>(made);
      kept_ += static_cast<double>(made > 0 ? ledger_.live_blocks_since(newest) : 0);
      ++calls_;
    }

    double count() {
      constexpr double kBytesPerPrint = 15'000;
      constexpr double kBytesPerLetter = 64;
      printed_ += printed();
      const auto bytes = static_cast<double>(ledger_.bytes_so_far() - first_bytes_);
      const bool served_prints =
          printed_ > 0 && bytes <= kBytesPerPrint * calls_ + kBytesPerLetter * printed_;
      return served_prints ? kept_ : all_;
    }

   private:
    double printed() {
      const HeapLedger::Pause pause(ledger_);
      return take_printed_bytes();
    }

    HeapLedger& ledger_;
    std::size_t first_bytes_ = ledger_.bytes_so_far();
    double all_ = 0;
    double kept_ = 0;
    double calls_ = 0;
    double printed_ = 0;
  };

  Use use_since(Use before) const {
    const auto missing = sanitizer().missing_bytes;
    const std::size_t bytes = ledger_.live_bytes() + (missing == nullptr ? 0 : missing());
    return {static_cast<double>(bytes) - before.bytes,
            static_cast<double>(ledger_.live_blocks()) - before.blocks};
  }

  Use start(Walk& walk) {
    const Use before = use_since({});
    walk.start();
    return use_since(before);
  }

  void note(Measure measure, double value, bool is_checked = true) {
    const HeapLedger::Pause pause(ledger_);
    report({.figures = {{measure, value, is_checked}}});
  }

  // An array that doubles is at its worst just after it has done so, and any length may be that.
  // One that starts large is followed until it has grown.
  void measure_growth() {
    Allocations allocations(ledger_);
    const auto grow = [&] { allocations.add([&] { walk_.grow(); }); };
    while (walk_.length() <= kFirstGrown) {
      grow();
    }
    const Use first = use_since({});
    const auto grown = [&] { return static_cast<double>(walk_.length() - 1 - kFirstGrown); };
    for (const std::size_t goal : {kGrown / 8, kGrown, 2 * kGrown, 4 * kGrown, 8 * kGrown}) {
      double bytes_per_segment = 0;
      while (walk_.length() <= goal) {
        grow();
        if (walk_.length() > goal / 2) {
          bytes_per_segment = std::max(bytes_per_segment, use_since(first).bytes / grown());
        }
      }
      const Use use = use_since(first);
      const auto note_all = [&](bool is_checked) {
        note(Measure::bytes_per_segment, bytes_per_segment, is_checked);
        note(Measure::blocks_per_segment, use.blocks / grown(), is_checked);
        note(Measure::allocations_to_grow, allocations.count(), is_checked);
      };
      if (goal < kGrown && bytes_per_segment > 0) {
        note_all(false);
      }
      if (!walk_.has_right_body()) {
        return;
      }
      note_all(true);
      if (goal >= kGrown && use.bytes > 0) {
        return;
      }
    }
  }

  // If growth is at fault, a long snake from the constructor shows the size of a segment.
  void measure_constructed_snake(Use of_one_cell) {
    const Use use = start(long_);
    const bool is_right = long_.has_right_body();
    note(Measure::bytes_per_segment, (use.bytes - of_one_cell.bytes) / kGrown, is_right);
    note(Measure::blocks_per_segment, (use.blocks - of_one_cell.blocks) / kGrown, is_right);
    measure_moves(long_);
  }

  // A ring or a list changes a few bytes per move, and an array that shifts changes thousands.
  double bytes_changed_by_a_move(Walk& walk) {
    std::map<const void*, std::string> before;
    {
      const HeapLedger::Pause pause(ledger_);
      for (const HeapLedger::Block& block : ledger_.blocks()) {
        before[block.address].assign(static_cast<const char*>(block.address), block.size);
      }
    }
    walk.move();
    const HeapLedger::Pause pause(ledger_);
    double changed = 0;
    for (const HeapLedger::Block& block : ledger_.blocks()) {
      const std::string& old = before[block.address];
      const char* const bytes = static_cast<const char*>(block.address);
      for (std::size_t i = 0; i < block.size; ++i) {
        changed += i >= old.size() || old[i] != bytes[i] ? 1 : 0;
      }
    }
    return changed;
  }

  void measure_moves(Walk& walk) {
    const double first = bytes_changed_by_a_move(walk);
    note(Measure::bytes_changed_per_move, std::min(first, bytes_changed_by_a_move(walk)));

    // A move that is wrong shows far sooner in a short snake.
    short_.start();
    short_.move();
    if (!short_.has_right_body()) {
      return;
    }

    constexpr int kMoves = 256;
    Allocations allocations(ledger_);
    for (int move = 0; move < kMoves; ++move) {
      allocations.add([&] { walk.move(); });
    }
    const double count = allocations.count();
    if (!walk.has_right_body()) {
      return;
    }
    note(Measure::allocations_per_move, count / kMoves);

    // A queue that never wraps round takes more memory with every move.
    constexpr int kManyMoves = 8192;
    const Use before = use_since({});
    for (int move = 0; move < kManyMoves; ++move) {
      short_.move();
    }
    const double kept = use_since(before).bytes;
    if (short_.has_right_body()) {
      note(Measure::bytes_kept_per_move, std::max(kept, 0.0) / kManyMoves);
    }
  }

  Walk smallest_{2, 1};
  Walk short_{16, 4};
  Walk small_{kSmallSide, 1};
  Walk walk_{kLargeSide, 1};
  Walk long_{kLargeSide, 1 + kGrown};
  HeapLedger ledger_;  // last, so that it lists none of the above
};

}  // namespace

Outcome measure_memory() {
  Walk(2, 1).start();  // a library may keep what it allocates on first use
  MemoryMeasurer().run();
  return Outcome::passed;
}

}  // namespace snake::grader
