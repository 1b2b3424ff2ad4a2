// Tracked<T> marks storage whose reads and writes are worth counting.
//
// Each variant is compiled twice. In the plain build, which benchmarks time, Tracked<T> is just T.
// In the counted build, which the games link, it reports every access to the Meter.
#pragma once

#include <type_traits>

#include "core/meter.hpp"

namespace snake {

template <typename T>
class Counted {
 public:
  Counted() = default;
  Counted(T value) { store(value); }
  Counted(const Counted& other) { store(other); }

  Counted& operator=(T value) {
    store(value);
    return *this;
  }
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it is one read and one write like any other
  Counted& operator=(const Counted& other) {
    store(other);
    return *this;
  }

  operator T() const {
    Meter::report(this, std::is_pointer_v<T> ? Access::hop : Access::read);
    return value_;
  }
  T operator->() const { return *this; }

 private:
  void store(T value) {
    Meter::report(this, Access::write);
    value_ = value;
  }

  T value_{};
};

#ifdef SNAKE_COUNTED
template <typename T>
using Tracked = Counted<T>;
#else
template <typename T>
using Tracked = T;
#endif

}  // namespace snake
