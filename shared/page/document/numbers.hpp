// Measured figures, and numbers as people read them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace snake::document {

// A median with its quartiles. An exact count has all three alike.
struct Figure {
  double median;
  double low;
  double high;
  bool doubtful = false;  // it rests on disturbed timings, and `low` allows for that

  static Figure exactly(double value) { return {value, value, value}; }

  // Half the distance between the quartiles, as a share of the median.
  double spread() const { return median > 0 ? (high - low) / 2 / median : 0; }
};

enum class Unit : std::uint8_t { nanoseconds, bytes, memory, count, times };

// "1.97 µs", "14 B", "36 KiB", "2,048" or "3.3×". Times and ratios have about three digits.
std::string show(double value, Unit unit);

// The median, with a ? if it is doubtful.
std::string show(const Figure& figure, Unit unit);

// "1,048,576"
std::string show(std::size_t count);

// The value with this many significant digits at most, and no exponent.
std::string rounded(double value, int digits);

}  // namespace snake::document
