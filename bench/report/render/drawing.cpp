#include "report/render/drawing.hpp"

#include <fmt/format.h>

#include <array>

namespace snake::report {
namespace {

// Outlines about the origin, in the order of Marker.
constexpr std::array<std::string_view, 7> kMarkerPaths{
    "M-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0z",
    "M-4.5-4.5h9v9h-9z",
    "M0-5.5L5.5 0 0 5.5-5.5 0z",
    "M0-5.5L5 4H-5z",
    "M0 5.5L5-4H-5z",
    "M-1.8-5h3.6v3.2H5v3.6H1.8V5h-3.6V1.8H-5v-3.6h3.2z",
    "M0-6L1.6-2 5.7-1.9 2.5.8 3.5 4.9 0 2.6-3.5 4.9-2.5.8-5.7-1.9-1.6-2z"};

}  // namespace

double Drawing::width_of(std::string_view text) const {
  return 0.58 * font_size_ * static_cast<double>(count_characters(text));
}

double Drawing::heading(const std::string& title) {
  double y = 1.1 * em();
  for (std::string_view rest = title; !rest.empty(); y += 1.5 * em()) {
    std::size_t end = rest.size();
    while (1.25 * width_of(rest.substr(0, end)) > width_ && rest.rfind(' ', end - 1) < end) {
      end = rest.rfind(' ', end - 1);
    }
    text({4, y}, rest.substr(0, end),
         fmt::format(R"( font-size="{:.0f}" font-weight="600")", 1.15 * em()));
    rest.remove_prefix(std::min(end + 1, rest.size()));
  }
  return y - 0.5 * em();
}

void Drawing::text(Spot spot, std::string_view words, std::string_view attributes) {
  body_ += fmt::format(R"(<text x="{:.1f}" y="{:.1f}"{}>{}</text>)", spot.x, spot.y + 0.35 * em(),
                       attributes, escape_xml(words));
  body_ += '\n';
}

void Drawing::rule(Spot from, Spot to, std::string_view colour, double thickness) {
  body_ += fmt::format(R"(<path d="M{:.1f} {:.1f}L{:.1f} {:.1f}" stroke="{}" stroke-width="{}"/>)",
                       from.x, from.y, to.x, to.y, colour, thickness);
  body_ += '\n';
}

void Drawing::curve(const std::vector<Spot>& spots, const Style& style) {
  std::string points;
  for (const Spot spot : spots) {
    points += fmt::format("{:.1f},{:.1f} ", spot.x, spot.y);
  }
  body_ += fmt::format(R"(<polyline points="{}" fill="none" stroke="{}" stroke-width="{:.1f}"{}/>)",
                       points, style.colour, em() / 6.5,
                       style.dashed ? R"( stroke-dasharray="6 4")" : "");
  body_ += '\n';
}

void Drawing::marker(Spot spot, const Style& style, std::string_view tip) {
  body_ += fmt::format(
      R"svg(<path transform="translate({:.1f} {:.1f}) scale({:.2f})" d="{}" fill="{}" stroke="{}" )svg"
      R"(stroke-width="1.5">{}</path>)",
      spot.x, spot.y, em() / 16, kMarkerPaths[static_cast<std::size_t>(style.marker)],
      style.dashed ? "#fff" : style.colour, style.colour,
      tip.empty() ? "" : "<title>" + escape_xml(tip) + "</title>");
  body_ += '\n';
}

void Drawing::bar(Spot corner, double width, double height, const Style& style) {
  body_ += fmt::format(
      R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" rx="2" fill="{}" stroke="{}"{}/>)",
      corner.x, corner.y, width, height, style.colour, style.colour,
      style.dashed ? R"( fill-opacity=".25")" : "");
  body_ += '\n';
}

std::string Drawing::finish(double height, std::string_view title) const {
  return fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0:.0f}" height="{1:.0f}" )"
                     R"(viewBox="0 0 {0:.0f} {1:.0f}" role="img" font-size="{2}" fill="#1c2430" )"
                     R"(font-family="system-ui, 'Segoe UI', Helvetica, Arial, sans-serif">)"
                     "\n<title>{3}</title>\n"
                     R"(<rect width="100%" height="100%" fill="#fff"/>)"
                     "\n{4}</svg>\n",
                     width_, height, font_size_, escape_xml(title), body_);
}

}  // namespace snake::report
