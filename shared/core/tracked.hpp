// Tracked<T> marks storage whose reads and writes are worth counting.
//
// Each variant is compiled twice. In the plain build, which benchmarks time, Tracked<T> is just T.
// In the counted build, which the games link, it reports every access to the Meter.
#pragma once

#include <type_traits>

#include "core/meter.hpp"

namespace snake {

// Behaves as a T does, so that a variant's two builds run alike. A write through a plain reference
// or pointer to the value (`Cell&`, `Node**`) works, but cannot be counted.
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

  operator const T&() const {
    report_read();
    return value_;
  }
  // Not for a number, where it would let `n *= 2` pass as a read.
  operator T&() requires(!std::is_arithmetic_v<T>) {
    report_read();
    return value_;
  }
  T operator->() const { return *this; }

  // For an index or a count. Each is one read and one write.
  template <typename Amount>
  Counted& operator+=(Amount amount) {
    return *this = static_cast<T>(T(*this) + amount);
  }
  template <typename Amount>
  Counted& operator-=(Amount amount) {
    return *this = static_cast<T>(T(*this) - amount);
  }
  Counted& operator++() { return *this = static_cast<T>(T(*this) + 1); }
  Counted& operator--() { return *this = static_cast<T>(T(*this) - 1); }
  T operator++(int) {
    const T old = value_;
    ++*this;
    return old;
  }
  T operator--(int) {
    const T old = value_;
    --*this;
    return old;
  }

  // What `&link` gives. It can be kept as a `Node**` or as a `Tracked<Node*>*`.
  struct LinkAddress {
    Counted* link;

    operator Counted*() const { return link; }
    operator T*() const { return &link->value_; }
    operator const void*() const { return link; }
    Counted& operator*() const { return *link; }
    bool operator==(const LinkAddress&) const = default;
  };
  LinkAddress operator&() requires std::is_pointer_v<T> { return {this}; }

 private:
  void report_read() const {
    Meter::report(this, std::is_pointer_v<T> ? Access::hop : Access::read);
  }
  void store(T value) {
    Meter::report(this, Access::write);
    value_ = value;
  }

  T value_;  // not set until the variant sets it, like a plain T
};

#ifdef SNAKE_COUNTED
template <typename T>
using Tracked = Counted<T>;
#else
template <typename T>
using Tracked = T;
#endif

}  // namespace snake
