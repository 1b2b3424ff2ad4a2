#include "console/canvas.hpp"

#include <algorithm>

#include "support/utf8.hpp"

namespace console {

Canvas::Canvas(Size size)
    : size_{std::max(size.columns, 0), std::max(size.rows, 0)}, glyphs_(index(0, size_.rows)) {}

void Canvas::put(int column, int row, Glyph glyph) {
  if (column >= 0 && column < size_.columns && row >= 0 && row < size_.rows) {
    glyphs_[index(column, row)] = glyph;
  }
}

int Canvas::draw(int column, int row, std::string_view text, Style style) {
  while (!text.empty() && column < size_.columns) {
    const auto [code, bytes] = unicode::first_code_point(text);
    text.remove_prefix(bytes);
    const int columns = unicode::columns_of(code);
    if (columns == 0) {
      continue;
    }
    const bool control = code < U' ' || (code >= 0x7f && code < 0xa0);
    const bool fits = column + columns <= size_.columns;
    put(column, row, {control || !fits ? U'?' : code, style});
    if (columns == 2) {
      put(column + 1, row, {Glyph::kRightHalf, style});
    }
    column += columns;
  }
  return column;
}

void Canvas::draw(int column, int row, const Canvas& other) {
  for (int y = 0; y < other.size_.rows; ++y) {
    for (int x = 0; x < other.size_.columns; ++x) {
      put(column + x, row + y, other.at(x, y));
    }
  }
}

std::string Canvas::text() const {
  std::string text;
  for (int row = 0; row < size_.rows; ++row) {
    for (int column = 0; column < size_.columns; ++column) {
      if (at(column, row).code != Glyph::kRightHalf) {
        unicode::append_utf8(text, at(column, row).code);
      }
    }
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

}  // namespace console
