#include "report/render/drawing.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "report/render/palette.hpp"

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

// The lengths of strokes and gaps in the order of Dash, in tenths of an em. Round ends add to each.
const std::array<std::vector<double>, kDashCount> kDashPatterns{
    {{}, {5, 5}, {0.1, 3.6}, {8, 4.5, 0.1, 4.5}, {15, 5}, {6, 4, 0.1, 4, 0.1, 4}, {2, 8}}};

std::string points_of(const std::vector<Spot>& spots) {
  std::string points;
  for (const Spot spot : spots) {
    points += fmt::format("{:.1f},{:.1f} ", spot.x, spot.y);
  }
  return points;
}

// Lines of at most this many characters, unless a word is longer.
Names wrapped_lines(std::string_view text, double most) {
  Names lines;
  while (!text.empty()) {
    std::size_t end = text.size();
    while (static_cast<double>(count_characters(text.substr(0, end))) > most &&
           text.rfind(' ', end - 1) < end) {
      end = text.rfind(' ', end - 1);
    }
    lines.emplace_back(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return lines;
}

}  // namespace

double Drawing::width_of(std::string_view text) const {
  return 0.6 * em_ * static_cast<double>(count_characters(text));
}

double Drawing::heading(const std::string& title) {
  double y = 1.4 * em_;
  for (const std::string& line : wrapped_lines(title, width_ / (0.74 * em_))) {
    body_ += fmt::format(R"(<text x="4" y="{:.1f}" font-size="{:.0f}" font-weight="600">{}</text>)"
                         "\n",
                         y, 1.15 * em_, escape_xml(line));
    y += 1.5 * em_;
  }
  return y - 0.8 * em_;
}

double Drawing::paragraph(Spot top_left, double width, std::string_view words,
                          Lettering lettering) {
  double y = top_left.y;
  for (const std::string& line : wrapped_lines(words, width / (0.57 * em_))) {
    text({top_left.x, y + 0.7 * em_}, line, lettering);
    y += 1.35 * em_;
  }
  return y;
}

void Drawing::text(Spot spot, std::string_view words, Lettering lettering) {
  constexpr std::array kAnchors{"", R"( text-anchor="middle")", R"( text-anchor="end")"};
  body_ += fmt::format(R"(<text x="{:.1f}" y="{:.1f}" fill="{}"{}{}>{}</text>)"
                       "\n",
                       spot.x, spot.y + 0.35 * em_, light(lettering.colour),
                       kAnchors[static_cast<std::size_t>(lettering.anchor)],
                       lettering.bold ? R"( font-weight="700")" : "", escape_xml(words));
}

void Drawing::rule(Spot from, Spot to, Colour colour, double thickness) {
  body_ += fmt::format(R"(<path d="M{:.1f} {:.1f}L{:.1f} {:.1f}" stroke="{}" stroke-width="{}"/>)"
                       "\n",
                       from.x, from.y, to.x, to.y, light(colour), thickness);
}

void Drawing::curve(const std::vector<Spot>& spots, const Style& style, bool stressed) {
  Names pattern;
  for (const double length : kDashPatterns[static_cast<std::size_t>(style.dash)]) {
    pattern.push_back(fmt::format("{:.1f}", length * em_ / (stressed ? 7.5 : 10)));
  }
  body_ += fmt::format(R"(<polyline points="{}" fill="none" stroke="{}" stroke-width="{:.1f}" )"
                       R"(stroke-linecap="round" stroke-linejoin="round" stroke-dasharray="{}"/>)"
                       "\n",
                       points_of(spots), light(style.colour), em_ / (stressed ? 3.2 : 6),
                       pattern.empty() ? "none" : joined(pattern, " "));
}

void Drawing::marker(Spot spot, const Style& style, std::string_view tip) {
  body_ += fmt::format(
      R"svg(<path transform="translate({:.1f} {:.1f}) scale({:.2f})" d="{}" fill="{}" stroke="{}" )svg"
      R"(stroke-width="1.5">{}</path>)"
      "\n",
      spot.x, spot.y, em_ / 15, kMarkerPaths[static_cast<std::size_t>(style.marker)],
      light(style.hollow ? Colour::paper : style.colour), light(style.colour),
      tip.empty() ? "" : "<title>" + escape_xml(tip) + "</title>");
}

void Drawing::ring(Spot centre, double radius, bool dotted) {
  body_ += fmt::format(
      R"(<circle cx="{:.1f}" cy="{:.1f}" r="{:.1f}" fill="none" stroke="{}" {}/>)"
      "\n",
      centre.x, centre.y, radius, light(Colour::ink),
      dotted ? R"(stroke-width="1.5" stroke-dasharray="2 2.5")" : R"(stroke-width="2")");
}

void Drawing::disc(Spot centre, double radius, Colour colour) {
  body_ += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{:.1f}" fill="{}"/>)"
                       "\n",
                       centre.x, centre.y, radius, light(colour));
}

void Drawing::box(Spot corner, Spot size, Colour fill, Colour edge, double fill_opacity) {
  body_ += fmt::format(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" rx="2" )"
                       R"(fill="{}" fill-opacity="{}" stroke="{}" stroke-width="1.5"/>)"
                       "\n",
                       corner.x, corner.y, size.x, size.y, light(fill), fill_opacity, light(edge));
}

void Drawing::band(Spot corner, Spot size) {
  body_ += fmt::format(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" fill="{}" )"
                       R"(fill-opacity=".22"/>)"
                       "\n",
                       corner.x, corner.y, size.x, size.y, light(Colour::grey));
}

void Drawing::arrow(const std::vector<Spot>& spots, Colour colour) {
  const Spot tip = spots.back();
  const Spot before = spots[spots.size() - 2];
  const double angle = std::atan2(tip.y - before.y, tip.x - before.x);
  const auto corner = [&](double turn) {
    return Spot{tip.x - em_ / 2 * std::cos(angle + turn), tip.y - em_ / 2 * std::sin(angle + turn)};
  };
  body_ +=
      fmt::format(R"(<path d="M{0}" fill="none" stroke="{1}" stroke-width="1.6"/>)"
                  R"(<path d="M{2}z" fill="{1}"/>)"
                  "\n",
                  points_of(spots), light(colour), points_of({tip, corner(0.5), corner(-0.5)}));
}

std::string Drawing::finish(double height, std::string_view title) const {
  return fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0:.0f}" height="{1:.0f}" )"
                     R"(viewBox="0 0 {0:.0f} {1:.0f}" role="img" font-size="{2}" fill="{3}" )"
                     R"(font-family="system-ui, 'Segoe UI', Helvetica, Arial, sans-serif">)"
                     "\n<title>{4}</title>\n"
                     R"(<rect width="100%" height="100%" fill="{5}"/>)"
                     "\n{6}</svg>\n",
                     width_, height, em_, light(Colour::ink), escape_xml(title),
                     light(Colour::paper), body_);
}

}  // namespace snake::report
