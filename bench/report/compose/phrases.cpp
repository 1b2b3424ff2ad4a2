#include "report/compose/phrases.hpp"

#include <fmt/format.h>

#include <cmath>

namespace snake::report {

std::string show_time(const Figure& figure) {
  return (figure.doubtful ? "perhaps " : "") + show(figure.median, Unit::nanoseconds);
}

std::string times_as_long(const Figure& a, const Figure& b) {
  const Figure factor = ratio(a, b);
  return fmt::format("{} {}as long as", factor.doubtful ? "perhaps" : "about",
                     ties(a, b) ? "" : rounded(factor.median, 2) + " times ");
}

std::string sentences(Names parts) {
  std::erase(parts, "");
  return joined(parts, " ");
}

std::string growth_class(int power, const std::string& variable) {
  return power == 0 ? "O(1)" : fmt::format("O({}{})", variable, power == 2 ? "²" : "");
}

Entry slope_entry(const std::optional<double>& slope, const std::string& variable) {
  if (!slope) {
    return absent();
  }
  const std::optional<int> power = power_near(*slope);
  return {fmt::format("{:.2f}", std::abs(*slope) < 0.005 ? 0 : *slope),
          power ? growth_class(*power, variable) : "no clear class"};
}

}  // namespace snake::report
