// Figures in words. A doubtful one gets a "perhaps".
#pragma once

#include <optional>
#include <string>

#include "report/document/document.hpp"

namespace snake::report {

std::string show_time(const Figure& figure);

// "about 3.1 times as long as", or "about as long as" for a tie
std::string times_as_long(const Figure& a, const Figure& b);

// The sentences that are not empty, one after another.
std::string sentences(Names parts);

// "O(1)", "O(n)" or "O(n²)", for some variable n.
std::string growth_class(int power, const std::string& variable = "n");

// A slope, and the class that it is close to, if any.
Entry slope_entry(const std::optional<double>& slope, const std::string& variable = "n");

}  // namespace snake::report
