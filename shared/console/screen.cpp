#include "console/screen.hpp"

#include <fmt/format.h>

#include <utility>

#include "support/utf8.hpp"

namespace console {

void Screen::write_style(std::string& bytes, Style style) {
  if (!abilities_.color || style == style_) {
    return;
  }
  style_ = style;
  bytes += style.bold ? "\x1b[0;1" : "\x1b[0";
  if (style.text != Color::none) {
    bytes += fmt::format(";{}", static_cast<int>(style.text));
  }
  if (style.background != Color::none) {
    bytes += fmt::format(";{}", static_cast<int>(style.background) + 10);
  }
  bytes += 'm';
}

std::string Screen::update(Canvas frame) {
  std::string bytes;
  if (!known_ || frame.size() != shown_.size()) {
    bytes = abilities_.color ? "\x1b[0m\x1b[2J" : "\x1b[2J";
    shown_ = Canvas(frame.size());
    style_ = {};
    known_ = true;
  }
  for (int row = 0; row < frame.size().rows; ++row) {
    int cursor = -1;  // its column, if it is known to be in this row
    for (int column = 0; column < frame.size().columns; ++column) {
      const Glyph& glyph = frame.at(column, row);
      if (glyph == shown_.at(column, row) ||
          (glyph.code == Glyph::kRightHalf && abilities_.unicode)) {
        continue;
      }
      if (column != cursor) {
        bytes += fmt::format("\x1b[{};{}H", row + 1, column + 1);
      }
      write_style(bytes, glyph.style);
      const bool ascii = glyph.code >= U' ' && glyph.code < 0x80;
      unicode::append_utf8(bytes, ascii || abilities_.unicode ? glyph.code : U'?');
      cursor = ascii ? column + 1 : -1;
    }
  }
  shown_ = std::move(frame);
  return bytes;
}

}  // namespace console
