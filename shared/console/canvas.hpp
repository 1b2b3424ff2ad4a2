#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace console {

struct Size {
  int columns = 0;
  int rows = 0;

  bool operator==(const Size&) const = default;
};

// The values are the terminal's codes for text of that colour; a background's is 10 more.
enum class Color : std::uint8_t {
  none = 0,
  black = 30,
  red,
  green,
  yellow,
  blue,
  magenta,
  cyan,
  white,
  grey = 90,
  bright_red,
  bright_green,
  bright_yellow,
  bright_blue,
  bright_magenta,
  bright_cyan,
  bright_white,
};

struct Style {
  Color text = Color::none;
  Color background = Color::none;
  bool bold = false;

  bool operator==(const Style&) const = default;
};

struct Glyph {
  static constexpr char32_t kRightHalf = 0;  // of the wide character before it

  char32_t code = U' ';
  Style style{};

  bool operator==(const Glyph&) const = default;
};

// A frame of styled text. What falls outside it is clipped, and control codes become '?'.
class Canvas {
 public:
  explicit Canvas(Size size = {});

  Size size() const { return size_; }
  const Glyph& at(int column, int row) const { return glyphs_[index(column, row)]; }

  // Draws UTF-8 text, and returns the column after it.
  int draw(int column, int row, std::string_view text, Style style = {});

  // Copies another canvas onto this one.
  void draw(int column, int row, const Canvas& other);

  // The rows without their styles or trailing spaces, each ended by a newline.
  std::string text() const;

 private:
  std::size_t index(int column, int row) const {
    const int position = row * size_.columns + column;
    return static_cast<std::size_t>(position);
  }
  void put(int column, int row, Glyph glyph);

  Size size_;
  std::vector<Glyph> glyphs_;
};

}  // namespace console
