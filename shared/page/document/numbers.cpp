#include "page/document/numbers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace snake::document {
namespace {

// Drops the zeros that end a fraction, and puts commas between thousands.
std::string with_commas(std::string number) {
  if (number.find('.') != std::string::npos) {
    number.erase(number.find_last_not_of('0') + 1);
    if (number.back() == '.') {
      number.pop_back();
    }
  }
  const std::size_t sign = number.starts_with('-') ? 1 : 0;
  for (std::size_t end = std::min(number.find('.'), number.size()); end > sign + 3; end -= 3) {
    number.insert(end - 3, ",");
  }
  return number;
}

std::string scaled(double value, double step, const std::array<const char*, 4>& units) {
  std::size_t unit = 0;
  for (; unit + 1 < units.size() && value >= step - 0.5; ++unit) {
    value /= step;
  }
  return fmt::format("{} {}", rounded(value, 3), units[unit]);
}

}  // namespace

std::string rounded(double value, int digits) {
  if (std::abs(value) < 1e-9) {
    return "0";
  }
  const int decimals = digits - 1 - static_cast<int>(std::floor(std::log10(std::abs(value))));
  const double step = std::pow(10.0, -decimals);
  return with_commas(
      fmt::format("{:.{}f}", std::round(value / step) * step, std::max(decimals, 0)));
}

std::string show(double value, Unit unit) {
  switch (unit) {
    case Unit::nanoseconds:
      return scaled(value, 1000, {"ns", "µs", "ms", "s"});
    case Unit::memory:
      return scaled(value, 1024, {"B", "KiB", "MiB", "GiB"});
    case Unit::times:
      return (value < 10 ? fmt::format("{:.2f}", value) : rounded(value, 2)) + "×";
    case Unit::bytes:
    case Unit::count:
      break;
  }
  const std::string number =
      value < 1000 ? rounded(value, 3) : with_commas(fmt::format("{:.0f}", value));
  return unit == Unit::bytes ? number + " B" : number;
}

std::string show(const Figure& figure, Unit unit) {
  return show(figure.median, unit) + (figure.doubtful ? "?" : "");
}

std::string show(std::size_t count) { return with_commas(std::to_string(count)); }

}  // namespace snake::document
