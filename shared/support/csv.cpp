#include "support/csv.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "support/error.hpp"
#include "support/text.hpp"

namespace snake {
namespace {

constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";

// The one that the first line has most often, outside quotes.
char separator_in(std::string_view text) {
  std::string outside;
  bool is_quoted = false;
  for (const char sign :
       text.substr(0, text.find_first_of("\r\n", text.find_first_not_of("\r\n")))) {
    is_quoted = is_quoted != (sign == '"');
    outside += is_quoted ? ' ' : sign;
  }
  return std::max({',', ';', '\t'}, [&](char a, char b) {
    return std::count(outside.begin(), outside.end(), a) <
           std::count(outside.begin(), outside.end(), b);
  });
}

// Removes one cell from the start of `text`, up to its separator or the end of its line.
std::string take_cell(std::string_view& text, char separator, int& line) {
  std::string cell;
  const int first_line = line;
  while (text.starts_with('"')) {
    const std::size_t close = text.find('"', 1);
    if (close == std::string_view::npos) {
      throw InputError("a quote is opened here and never closed", first_line);
    }
    line += static_cast<int>(std::count(text.data(), text.data() + close, '\n'));
    cell.append(text.substr(1, close - 1));
    text.remove_prefix(close + 1);
    cell.append(text.starts_with('"') ? "\"" : "");
  }
  const std::string_view rest =
      text.substr(0, text.find_first_of(std::string{separator, '\r', '\n'}));
  text.remove_prefix(rest.size());
  return cell.append(rest);
}

void add_row(std::vector<std::string> row, int line, CsvTable& table) {
  const std::size_t width = table.rows.empty() ? row.size() : table.rows.front().size();
  while (!row.empty() && trimmed(row.back()).empty()) {
    row.pop_back();
  }
  if (row.size() > width) {
    throw InputError("this row has more cells than the first; put text with commas in quotes",
                     line);
  }
  if (!row.empty()) {
    row.resize(width);
    table.rows.push_back(std::move(row));
    table.lines.push_back(line);
  }
}

}  // namespace

std::string csv_quoted(std::string_view text) {
  if (text.find_first_of("\",;\t\r\n") == std::string_view::npos) {
    return std::string(text);
  }
  return std::string("\"").append(replace_all(std::string(text), "\"", "\"\"")).append("\"");
}

std::string csv_field(std::string_view text) {
  const std::size_t first = text.find_first_not_of(' ');
  const bool is_formula =
      first != std::string_view::npos && text.find_first_of("=+-@\t\r\n") == first;
  return csv_quoted(std::string(is_formula ? "'" : "").append(text));
}

CsvTable parse_csv(std::string bytes) {
  CsvTable table{.has_byte_order_mark = bytes.starts_with(kByteOrderMark)};
  bytes = decode_text(std::move(bytes));
  std::string_view text = bytes;
  table.separator = separator_in(text);
  for (int line = 1; !text.empty(); ++line) {
    const int first_line = line;
    std::vector<std::string> row{take_cell(text, table.separator, line)};
    while (text.starts_with(table.separator)) {
      text.remove_prefix(1);
      row.push_back(take_cell(text, table.separator, line));
    }
    text.remove_prefix(std::min<std::size_t>(text.starts_with("\r\n") ? 2 : 1, text.size()));
    add_row(std::move(row), first_line, table);
  }
  return table;
}

std::string format_csv(const CsvTable& table) {
  std::string text(table.has_byte_order_mark ? kByteOrderMark : "");
  for (std::vector<std::string> row : table.rows) {
    for (std::string& cell : row) {
      const bool is_plain =
          cell.find_first_of(std::string{table.separator, '"', '\r', '\n'}) == std::string::npos;
      cell = is_plain ? cell : csv_quoted(cell);
    }
    text.append(joined(row, {&table.separator, 1})).append("\r\n");
  }
  return text;
}

std::optional<double> parse_decimal(std::string_view text) {
  std::string number(trimmed(text));
  if (has(number, ".") && has(number, ",")) {
    std::erase(number, number.rfind('.') < number.rfind(',') ? '.' : ',');
  }
  std::replace(number.begin(), number.end(), ',', '.');
  char* end = nullptr;
  const double value = std::strtod(number.c_str(), &end);
  const bool is_plain = number.find_first_not_of("0123456789.+-") == std::string::npos;
  return is_plain && !number.empty() && *end == '\0' ? std::optional(value) : std::nullopt;
}

}  // namespace snake
