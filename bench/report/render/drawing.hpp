#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "report/compose/document.hpp"

namespace snake::report {

struct Spot {
  double x;
  double y;
};

// The SVG elements that charts are made of.
class Drawing {
 public:
  Drawing(double width, double font_size) : width_(width), font_size_(font_size) {}

  double width() const { return width_; }
  double em() const { return font_size_; }

  // An estimate, on the wide side: the reader's font is not known.
  double width_of(std::string_view text) const;

  // Returns the y below the heading, which takes as many lines as it needs.
  double heading(const std::string& title);

  // The spot is at the height of the text's middle.
  void text(Spot spot, std::string_view words, std::string_view attributes = "");
  void rule(Spot from, Spot to, std::string_view colour, double thickness = 1);
  void curve(const std::vector<Spot>& spots, const Style& style);
  void marker(Spot spot, const Style& style, std::string_view tip = "");
  void bar(Spot corner, double width, double height, const Style& style);

  std::string finish(double height, std::string_view title) const;

 private:
  double width_;
  double font_size_;
  std::string body_;
};

}  // namespace snake::report
