// A chart as plain data.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "report/results/results.hpp"
#include "report/text.hpp"

namespace snake::report {

// The last ones are for what is not data. render/palette.hpp has each in a light and a dark shade.
enum class Colour : std::uint8_t {
  red,
  pink,
  blue,
  green,
  gold,
  purple,
  ink,
  grey,
  axis,
  grid,
  panel,
  paper
};
enum class Marker : std::uint8_t { circle, square, diamond, triangle, wedge, cross, star };
enum class Dash : std::uint8_t { solid, dashes, dots, dash_dot, long_dashes, dash_dots, sparse };
inline constexpr std::size_t kDashCount = 7;

// Lines differ in their dashes and markers too, so they can be told apart without colour.
struct Style {
  Colour colour;
  Marker marker;
  Dash dash = Dash::solid;
  bool hollow = false;  // the marker of a baseline
};

struct Dot {
  double x;
  Figure y;
  std::size_t length;
  std::string where;    // x in words
  bool hidden = false;  // because the line that this one joins has a dot in the same place
};

struct Line {
  std::string label;
  Style style;
  std::vector<Dot> dots{};
  bool stressed = false;               // the chart is about this line
  std::optional<std::size_t> joins{};  // the index of the line whose end stands for both
};

struct Tick {
  double at;
  std::string label;
  std::string second_label{};
};

// A crossover that the text names: its likeliest place, and its range along the x axis.
struct Mark {
  double x;
  double y;
  double from;
  double to;
  std::string words;
};

struct Chart {
  // Both axes of `lines` are logarithmic. `bars` draws each line's one dot, on a linear axis.
  enum class Kind : std::uint8_t { lines, bars };

  std::string id;  // its file's name, so it never holds text from a results file
  std::string title;
  std::string y_label{};
  Unit unit = Unit::nanoseconds;
  Kind kind = Kind::lines;
  bool folded = false;        // closed until it is asked for
  bool open_numbers = false;  // its table is not folded
  std::string x_name{};       // one word, for the table
  std::string x_label{};
  std::vector<Tick> x_ticks{};  // where two would collide, the earlier is drawn
  Names tick_rows{};            // the names of the two rows of labels, if there are two
  std::vector<Line> lines{};
  std::vector<Mark> marks{};
  Names notes{};  // drawn in the chart, so that they stay with it on a slide
};

// Drops what cannot be drawn, joins lines that would hide each other, gives each of the others its
// own dashes, and adds the notes that explain this.
void prepare_for_drawing(Chart& chart);

}  // namespace snake::report
