// A page of figures as plain data. Every string is plain text, which each writer escapes in its own
// way.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "page/document/numbers.hpp"

namespace snake::document {

using Names = std::vector<std::string>;

struct Entry {
  enum class Tone : std::uint8_t { plain, best, bad, absent };

  std::string text;
  std::string note{};  // in small print, such as the spread
  Tone tone = Tone::plain;
};

Entry absent(std::string why = "not measured");

// The median and its spread.
Entry entry_of(const std::optional<Figure>& figure, Unit unit = Unit::nanoseconds);

struct Table {
  std::string caption;
  Names header;
  std::vector<std::vector<Entry>> rows{};
  Names notes{};
  bool prose = false;  // sentences, not numbers
};

enum class Marker : std::uint8_t { circle, square, diamond, triangle, wedge, cross, star };
enum class Dash : std::uint8_t { solid, dashes, dots };

// Lines differ in their markers or dashes too, so they can be told apart without colour.
struct Style {
  std::string_view colour;  // a name in theme.css
  Marker marker = Marker::circle;
  Dash dash = Dash::solid;  // with dashes or dots, a marker or a bar is hollow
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

// A range along the x axis, which gets a letter and a note.
struct Band {
  double from;
  double to;
  std::string words;
};

// Both axes are logarithmic.
struct Plot {
  std::string y_label;
  Unit unit = Unit::nanoseconds;
  std::string x_label{};
  std::vector<Tick> x_ticks{};  // where two would collide, the earlier is drawn
  std::vector<Line> lines{};
  std::vector<Band> bands{};
  std::vector<double> y_covers{};  // values that the y axis must reach, to match other plots
};

struct Bar {
  std::string label;
  Style style;
  Figure figure;
};

// All groups of a chart that have the same unit share one linear scale.
struct BarGroup {
  std::string title;
  Unit unit;
  std::vector<Bar> bars{};
};

using Bars = std::vector<BarGroup>;

struct Chart {
  std::string id;  // its file's name, so it never holds a user's text
  std::string title;
  std::variant<Plot, Bars> picture;
  Names notes{};  // an SVG file has them too, so that they stay with the chart on a slide
};

// Drops what cannot be drawn, and adds the notes that explain its signs. Returns whether anything
// is left.
bool prepare_for_drawing(Chart& chart);

// Every value that the chart shows, under the chart's own names.
Table numbers_of(const Chart& chart);

using Paragraph = std::string;

// Names, each with what it means.
struct Terms {
  std::vector<std::pair<std::string, std::string>> items;
};

// Two tables, side by side where there is room.
struct TablePair {
  Table left;
  Table right;
};

// The reader picks one option in each group, and sees the outcome that belongs to them.
struct Picker {
  struct Outcome {
    Names picks;  // one of each group
    std::string text;
    std::vector<Chart> charts;
    std::string command;  // that plays it in a terminal
    std::string address;  // that plays it on the site
  };

  std::vector<std::pair<std::string, Names>> groups;
  std::vector<Outcome> outcomes;  // the first is shown at the start
};

using Block = std::variant<Paragraph, Terms, Chart, Table, TablePair, Picker>;

struct Section {
  // Cards stand side by side on the first screen. A folded section shows only its answer at first.
  enum class Place : std::uint8_t { card, open, folded };

  std::string id;
  std::string question;
  std::string answer{};
  Place place = Place::folded;
  std::vector<Block> blocks{};

  // These leave out a block that has nothing to show.
  void add(Paragraph paragraph);
  void add(Chart chart);
  void add(Table table);
  void add(Table left, Table right);
};

struct Document {
  std::string title;
  std::string subtitle;
  Names warnings;
  std::vector<Section> sections;
};

}  // namespace snake::document
