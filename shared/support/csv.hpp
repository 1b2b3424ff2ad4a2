// Reading and writing CSV files.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace snake {

// The text in quotes if it needs them, and otherwise unchanged.
std::string csv_quoted(std::string_view text);

// For a spreadsheet: text that it would run as a formula also gets an apostrophe in front.
std::string csv_field(std::string_view text);

struct CsvTable {
  std::vector<std::vector<std::string>> rows{};  // all as wide as the first; none is empty
  std::vector<int> lines{};                      // where each row starts in its file
  char separator = ',';
  bool has_byte_order_mark = false;
};

// Reads a file as a spreadsheet saves it: with commas, semicolons or tabs, and in an encoding that
// decode_text() takes. Throws an InputError with the line.
CsvTable parse_csv(std::string bytes);

// The cells unchanged, with the table's own separator.
std::string format_csv(const CsvTable& table);

// "12.5" or "12,5". With both signs, as in "1,000.00", the last is the decimal point.
std::optional<double> parse_decimal(std::string_view text);

}  // namespace snake
