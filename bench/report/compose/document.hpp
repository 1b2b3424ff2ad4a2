// The report as plain data. Every string is plain text, which each writer escapes in its own way.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "report/results/results.hpp"
#include "report/text.hpp"

namespace snake::report {

enum class Marker : std::uint8_t { circle, square, diamond, triangle, wedge, cross, star };

// No two lines of a chart differ in colour alone.
struct Style {
  std::string_view colour;
  Marker marker;
  bool dashed = false;  // and the marker is hollow
};

struct Dot {
  double x;
  Figure y;
  std::string where;  // x in words
};

struct Line {
  std::string label;
  Style style;
  std::vector<Dot> dots{};
};

struct Tick {
  double at;
  std::string label;
};

struct Chart {
  // Both axes of `lines` are logarithmic. `bars` draws each line's one dot, on a linear axis.
  enum class Kind : std::uint8_t { lines, bars };

  std::string id;  // its file's name, so it never holds text from a results file
  std::string title;
  Kind kind = Kind::lines;
  std::string x_label{};
  std::string y_label{};
  Unit unit = Unit::nanoseconds;
  std::vector<Tick> x_ticks{};  // where two would collide, the earlier is drawn
  std::vector<Line> lines{};
};

struct Entry {
  enum class Tone : std::uint8_t { plain, best, bad, absent };

  std::string text;
  std::string note{};  // in small print, such as the spread
  Tone tone = Tone::plain;
};

struct Table {
  std::string caption;
  std::vector<std::string> header;
  std::vector<std::vector<Entry>> rows{};
  bool folded = false;  // for looking things up: closed until it is asked for
  bool prose = false;   // sentences, not numbers
};

using Paragraph = std::string;
using Block = std::variant<Paragraph, Chart, Table>;

struct Section {
  std::string id;
  std::string title;
  std::string answer{};
  std::vector<Block> blocks{};

  // These leave out a block that has nothing to show.
  void add(Paragraph paragraph);
  void add(Chart chart);
  void add(Table table);
};

struct Document {
  std::string title;
  std::vector<std::pair<std::string, std::string>> facts;  // machine, compiler and so on
  std::vector<std::string> warnings;
  std::vector<Section> questions;
  Section method;
};

}  // namespace snake::report
