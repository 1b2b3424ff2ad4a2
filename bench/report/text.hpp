// Numbers as people read them, and text that stays text wherever it is put.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "support/text.hpp"

namespace snake::report {

using Names = std::vector<std::string>;

enum class Unit : std::uint8_t { nanoseconds, bytes, memory, count, times };

// "1.97 µs", "14 B", "36 KiB", "2,048" or "3.3×". Times and ratios have about three digits.
std::string show(double value, Unit unit);

// "1,048,576"
std::string show(std::size_t count);

// The value with this many significant digits at most, and no exponent.
std::string rounded(double value, int digits);

// "a", "a and b", "a, b and c"
std::string listed(const std::vector<std::string>& parts);

bool is_among(const Names& names, std::string_view name);

std::size_t count_characters(std::string_view text);

std::string escape_xml(std::string_view text);

}  // namespace snake::report
