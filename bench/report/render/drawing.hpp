#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "report/document/chart.hpp"

namespace snake::report {

// A picture is laid out twice, because a slide that is shrunk to a phone's width cannot be read.
enum class Medium : std::uint8_t { slide, phone };

struct Spot {
  double x;
  double y;
};

struct Lettering {
  enum class Anchor : std::uint8_t { start, middle, end };

  Colour colour = Colour::ink;
  Anchor anchor = Anchor::start;
  bool bold = false;
};

// The SVG elements that pictures are made of.
class Drawing {
 public:
  explicit Drawing(Medium medium)
      : on_slide_(medium == Medium::slide),
        width_(on_slide_ ? 900 : 340),
        em_(on_slide_ ? 17 : 12) {}

  bool on_slide() const { return on_slide_; }
  double width() const { return width_; }
  double em() const { return em_; }

  // An estimate, on the wide side: the reader's font is not known.
  double width_of(std::string_view text) const;

  // Both take as many lines as they need, and return the y below the last.
  double heading(const std::string& title);
  double paragraph(Spot top_left, double width, std::string_view words, Lettering lettering = {});

  // The spot is at the height of the text's middle.
  void text(Spot spot, std::string_view words, Lettering lettering = {});
  void rule(Spot from, Spot to, Colour colour, double thickness = 1);
  void curve(const std::vector<Spot>& spots, const Style& style, bool stressed);
  void marker(Spot spot, const Style& style, std::string_view tip = "");
  void ring(Spot centre, double radius, bool dotted);
  void disc(Spot centre, double radius, Colour colour);
  void box(Spot corner, Spot size, Colour fill, Colour edge, double fill_opacity = 1);
  void band(Spot corner, Spot size);

  // Straight pieces through the spots, with an arrowhead at the last.
  void arrow(const std::vector<Spot>& spots, Colour colour);

  std::string finish(double height, std::string_view title) const;

 private:
  bool on_slide_;
  double width_;
  double em_;
  std::string body_;
};

}  // namespace snake::report
