#include "support/csv.hpp"

#include "support/text.hpp"

namespace snake {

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

}  // namespace snake
