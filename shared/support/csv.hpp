// Fields of a CSV file.
#pragma once

#include <string>
#include <string_view>

namespace snake {

// The text in quotes if it needs them, and otherwise unchanged.
std::string csv_quoted(std::string_view text);

// For a spreadsheet: text that it would run as a formula also gets an apostrophe in front.
std::string csv_field(std::string_view text);

}  // namespace snake
