#pragma once

#include <cstdint>

namespace snake {

// The work that a structure did. A hop is a read of a stored link, so it counts as a read too.
struct Cost {
  std::uint64_t reads = 0;
  std::uint64_t writes = 0;
  std::uint64_t hops = 0;
  std::uint64_t allocations = 0;

  std::uint64_t accesses() const { return reads + writes; }

  Cost& operator+=(const Cost& other);
  Cost& operator-=(const Cost& other);
  bool operator==(const Cost&) const = default;
};

enum class Access : std::uint8_t { read, hop, write };

// Hears the address of each access that a Meter counts.
class AccessListener {
 public:
  virtual ~AccessListener() = default;
  virtual void on_access(const void* address, Access access) = 0;
};

// Adds to `total` the accesses of tracked storage and the calls of operator new that happen while
// it lives. Declare it as a local in the function that calls the code to be measured.
class Meter {
 public:
  // Leave out `stack_top`. It is an argument so that it is worked out in the caller's own frame.
  explicit Meter(Cost& total, AccessListener* listener = nullptr,
                 std::uintptr_t stack_top = end_of_callers_frame());
  ~Meter();
  Meter(const Meter&) = delete;
  Meter& operator=(const Meter&) = delete;

  // For one Meter around a run of moves: the run says where each move begins, and the Meter can
  // then tell what it had counted before the latest one.
  static void begin_move();
  const Cost& before_latest_move() const { return before_latest_move_; }

  // Called by Tracked in the counted build. It never reads what is at the address.
#if defined(__GNUC__) && __GNUC__ >= 11
  [[gnu::access(none, 1)]]
#endif
  static void
  report(const void* address, Access access);

 private:
  static std::uintptr_t end_of_callers_frame();
  bool is_a_local(const void* address) const;

  Cost& total_;
  AccessListener* listener_;
  Meter* outer_;
  std::uintptr_t stack_top_;
  std::uint64_t allocations_before_;
  Cost before_latest_move_{};
};

}  // namespace snake
