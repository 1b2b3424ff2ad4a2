// A page as plain data. Every string is plain text, which each writer escapes in its own way.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "report/document/chart.hpp"

namespace snake::report {

struct Entry {
  enum class Tone : std::uint8_t { plain, best, bad, absent };

  std::string text;
  std::string note{};  // in small print, such as the spread
  Tone tone = Tone::plain;
};

Entry absent(std::string why = "not measured");

// The median and its spread, with a ? if it is doubtful.
Entry entry_of(const std::optional<Figure>& figure, Unit unit = Unit::nanoseconds);

struct Table {
  std::string caption;
  Names header;
  std::vector<std::vector<Entry>> rows{};
  bool folded = false;  // for looking things up: closed until it is asked for
  bool prose = false;   // sentences, not numbers
};

// Every value that the chart shows, under the chart's own names.
Table numbers_of(const Chart& chart);

using Paragraph = std::string;

// The answer to a section's question, which stands out from the paragraphs.
struct Answer {
  std::string text;
};

// Names, each with what it means.
struct Terms {
  std::vector<std::pair<std::string, std::string>> items;
};

// The drawing of the four structures.
struct StructuresPicture {
  static constexpr const char* kId = "structures";
  static constexpr const char* kTitle = "One snake in four data structures";
};

using Block = std::variant<Paragraph, Answer, Terms, StructuresPicture, Chart, Table>;

struct Section {
  std::string id;
  std::string title;
  std::vector<Block> blocks{};

  // These leave out a block that has nothing to show.
  void add(Paragraph paragraph);
  void add(Chart chart);
  void add(Table table);
  void add(Terms terms);

  // An empty text says that the run did not measure it.
  void answer(std::string text);
};

struct Document {
  std::string title;
  std::string subtitle;
  Names warnings;
  std::vector<Section> sections;  // the contents list stands after the first
};

}  // namespace snake::report
