#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <map>

#include "page/document/writers.hpp"
#include "page/frame.hpp"

namespace snake::document {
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
constexpr std::array<std::string_view, 3> kDashes{"none", "7 5", "1 5"};

constexpr std::string_view kFaint = R"svg( fill="var(--faint)")svg";
constexpr std::string_view kFaintMiddle = R"svg( fill="var(--faint)" text-anchor="middle")svg";
constexpr std::string_view kFaintEnd = R"svg( fill="var(--faint)" text-anchor="end")svg";
constexpr std::string_view kBold = R"( font-weight="600")";

bool starts_a_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80; }

// A long name would squeeze the chart. Its table has the name in full.
std::string short_label(std::string_view label) {
  std::size_t end = 0;
  for (int characters = 0; end < label.size(); ++end) {
    if (starts_a_character(label[end]) && ++characters > 22) {
      return std::string(label.substr(0, end)) + "…";
    }
  }
  return std::string(label);
}

// The elements that charts are made of. `y` is the lower edge of what has been drawn.
struct Canvas {
  explicit Canvas(Medium medium)
      : is_wide(medium != Medium::narrow), width(is_wide ? 860 : 330), em(is_wide ? 15 : 12.5) {}

  // An estimate, on the wide side: the reader's font is not known.
  double width_of(std::string_view words) const {
    return 0.61 * em *
           static_cast<double>(std::count_if(words.begin(), words.end(), starts_a_character));
  }

  void text(double x, double middle, std::string_view words, std::string_view attributes = "") {
    body += fmt::format("<text x=\"{:.0f}\" y=\"{:.1f}\"{}>{}</text>\n", x, middle + 0.35 * em,
                        attributes, escape_html(words));
  }

  // Takes as many lines as it needs.
  void paragraph(std::string_view words, std::string_view attributes) {
    while (!words.empty()) {
      std::size_t end = words.size();
      while (width_of(words.substr(0, end)) > width && words.rfind(' ', end - 1) < end) {
        end = words.rfind(' ', end - 1);
      }
      text(1, y + 0.7 * em, words.substr(0, end), attributes);
      y += 1.4 * em;
      words.remove_prefix(std::min(end + 1, words.size()));
    }
  }

  void rule(double x1, double y1, double x2, double y2, std::string_view colour) {
    body += fmt::format("<path d=\"M{:.1f} {:.1f}L{:.1f} {:.1f}\" stroke=\"var(--{})\"/>\n", x1, y1,
                        x2, y2, colour);
  }

  void box(double x, double top, double across, double down, std::string_view paint) {
    body += fmt::format(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" {}/>)"
                        "\n",
                        x, top, across, down, paint);
  }

  void curve(std::string_view points, const Style& style) {
    body += fmt::format(R"svg(<polyline points="{}" fill="none" stroke="var(--{})" )svg"
                        R"(stroke-width="{:.1f}" stroke-linecap="round" stroke-dasharray="{}"/>)"
                        "\n",
                        points, style.colour, em / 6.5,
                        kDashes.at(static_cast<std::size_t>(style.dash)));
  }

  void marker(double x, double middle, const Style& style, std::string_view tip = "") {
    body += fmt::format(R"svg(<path transform="translate({:.1f} {:.1f}) scale({:.1f})" d="{}" )svg"
                        R"svg(fill="var(--{})" stroke="var(--{})" stroke-width="1.5">{}</path>)svg"
                        "\n",
                        x, middle, is_wide ? 0.9 : 0.6,
                        kMarkerPaths.at(static_cast<std::size_t>(style.marker)),
                        style.dash == Dash::solid ? style.colour : "panel", style.colour,
                        tip.empty() ? "" : "<title>" + escape_html(tip) + "</title>");
  }

  bool is_wide;
  double width;
  double em;
  double y = 0;
  std::string body;
};

// A logarithmic axis: the values from low to high lie from one place on the page to another.
struct Axis {
  double low = std::numeric_limits<double>::max();
  double high = 0;
  double from = 0;
  double to = 0;

  void cover(double value) {
    low = std::min(low, value / 1.001);
    high = std::max(high, value * 1.001);
  }

  double place(double value) const {
    return std::lerp(from, to, std::log(std::clamp(value, low, high) / low) / std::log(high / low));
  }

  // Widens the axis to round values, and returns those within it.
  std::vector<double> round_out() {
    const bool fine = high / low < 300;
    std::vector<double> ticks;
    for (auto power = static_cast<int>(std::floor(std::log10(low * 1.002)));
         ticks.size() < 2 || ticks.back() < high; ++power) {
      for (const double digit : {1, 2, 5}) {
        const double value = digit * std::pow(10.0, power);
        if ((fine || digit == 1) && (ticks.size() < 2 || ticks.back() < high)) {
          ticks.resize(value <= low * 1.002 ? 0 : ticks.size());
          ticks.push_back(value);
        }
      }
    }
    low = ticks.front();
    high = ticks.back();
    return ticks;
  }
};

class Plotter {
 public:
  Plotter(const Plot& plot, Canvas& canvas) : plot_(plot), canvas_(canvas), em_(canvas.em) {
    for (const Line& line : plot.lines) {
      widest_ = std::max(widest_, 1.05 * canvas.width_of(short_label(line.label)));
      for (const Dot& dot : line.dots) {
        x_.cover(dot.x);
        y_.cover(dot.y.low);
        y_.cover(dot.y.high);
      }
    }
    for (const double value : plot.y_covers) {
      y_.cover(value);
    }
  }

  void draw() {
    canvas_.paragraph(plot_.y_label + " (log scale)", kFaint);
    y_.to = canvas_.y + (plot_.bands.empty() ? 1 : 1.6) * em_;
    y_.from = y_.to + (canvas_.is_wide ? 310 : 190);
    x_.to = canvas_.width - (canvas_.is_wide ? widest_ + 3.2 * em_ : 2 * em_);
    draw_axes();
    double next_free = 0;
    char letter = 'A';
    for (const Band& band : plot_.bands) {
      const double left = x_.place(band.from);
      const double across = std::max(x_.place(band.to) - left, 2.0);
      canvas_.box(left, y_.to, across, y_.from - y_.to,
                  R"svg(fill="var(--faint)" opacity=".2")svg");
      const double x = std::max(left + across / 2 - 0.35 * em_, next_free);
      canvas_.text(x, y_.to - 0.7 * em_, std::string(1, letter++), kBold);
      next_free = x + em_;
    }
    for (const Line& line : plot_.lines) {
      draw_line(line);
    }
    canvas_.is_wide ? draw_end_labels() : draw_legend();
  }

 private:
  void draw_axes() {
    const std::vector<double> values = y_.round_out();
    for (const double value : values) {
      x_.from = std::max(x_.from, canvas_.width_of(show(value, plot_.unit)) + 1.4 * em_);
    }
    for (const double value : values) {
      const double y = y_.place(value);
      canvas_.rule(x_.from - em_ / 2, y, x_.to, y, value == y_.low ? "faint" : "shade");
      canvas_.text(x_.from - em_, y, show(value, plot_.unit), kFaintEnd);
    }
    std::vector<std::pair<double, double>> taken;
    for (const Tick& tick : plot_.x_ticks) {
      const double x = x_.place(tick.at);
      const double reach = canvas_.width_of(tick.label) / 2 + 0.3 * em_;
      const bool collides = std::any_of(taken.begin(), taken.end(), [&](const auto& span) {
        return x - reach < span.second && x + reach > span.first;
      });
      if (!collides && tick.at >= x_.low && tick.at <= x_.high) {
        taken.emplace_back(x - reach, x + reach);
        canvas_.rule(x, y_.to, x, y_.from + 4, "shade");
        canvas_.text(x, y_.from + 1.3 * em_, tick.label, kFaintMiddle);
      }
    }
    canvas_.text((x_.from + x_.to) / 2, y_.from + 2.7 * em_, plot_.x_label, kFaintMiddle);
    canvas_.y = y_.from + 3.6 * em_;
  }

  void draw_line(const Line& line) {
    std::string points;
    for (const Dot& dot : line.dots) {
      points += fmt::format("{:.1f},{:.1f} ", x_.place(dot.x), y_.place(dot.y.median));
    }
    canvas_.curve(points, line.style);
    for (const Dot& dot : line.dots) {
      const double x = x_.place(dot.x);
      const double y = y_.place(dot.y.median);
      if (y_.place(dot.y.low) - y_.place(dot.y.high) > 0.6 * em_) {
        canvas_.rule(x, y_.place(dot.y.low), x, y_.place(dot.y.high), line.style.colour);
      }
      if (dot.y.doubtful) {
        canvas_.box(x - 0.6 * em_, y - 0.6 * em_, 1.2 * em_, 1.2 * em_,
                    R"svg(rx="20" fill="none" stroke="var(--ink)" stroke-dasharray="2 2")svg");
      }
      canvas_.marker(x, y, line.style,
                     fmt::format("{} at {}: {}", line.label, dot.where, show(dot.y, plot_.unit)));
    }
  }

  // From the top line to the bottom one.
  std::vector<std::pair<double, const Line*>> lines_by_their_ends() const {
    std::vector<std::pair<double, const Line*>> ends;
    ends.reserve(plot_.lines.size());
    for (const Line& line : plot_.lines) {
      ends.emplace_back(y_.place(line.dots.back().y.median), &line);
    }
    std::stable_sort(ends.begin(), ends.end(), [](auto a, auto b) { return a.first < b.first; });
    return ends;
  }

  // Each name stands level with the end of its line, as far as the others leave it room.
  void draw_end_labels() {
    auto labels = lines_by_their_ends();
    const double gap = 1.3 * em_;
    // Neighbours that are too close push each other apart, a little in each pass.
    for (int pass = 0; pass < 300; ++pass) {
      labels.front().first = std::max(labels.front().first, y_.to);
      labels.back().first = std::min(labels.back().first, y_.from - 0.2 * em_);
      for (std::size_t i = 1; i < labels.size(); ++i) {
        const double overlap = std::max(0.0, gap - (labels[i].first - labels[i - 1].first));
        labels[i - 1].first -= overlap / 2;
        labels[i].first += overlap / 2;
      }
    }
    for (const auto& [y, line] : labels) {
      canvas_.marker(x_.to + 1.7 * em_, y, line->style);
      canvas_.text(x_.to + 2.5 * em_, y, short_label(line->label));
    }
  }

  void draw_legend() {
    const double column = widest_ + 3.6 * em_;
    double x = canvas_.width;
    for (const auto& [end, line] : lines_by_their_ends()) {
      if (x + column > canvas_.width) {
        x = 2;
        canvas_.y += 1.4 * em_;
      }
      const double y = canvas_.y - 0.7 * em_;
      canvas_.curve(fmt::format("{0:.0f},{2:.1f} {1:.0f},{2:.1f}", x, x + 2.4 * em_, y),
                    line->style);
      canvas_.marker(x + 1.2 * em_, y, line->style);
      canvas_.text(x + 2.9 * em_, y, short_label(line->label));
      x += column;
    }
  }

  const Plot& plot_;
  Canvas& canvas_;
  double em_;
  double widest_ = 0;  // of the lines' labels
  Axis x_;
  Axis y_;
};

void draw(const Plot& plot, Canvas& canvas) { Plotter(plot, canvas).draw(); }

void draw(const Bars& groups, Canvas& canvas) {
  const double em = canvas.em;
  std::map<Unit, double> longest;
  double left = 0;
  double right = 0;
  for (const BarGroup& group : groups) {
    for (const Bar& bar : group.bars) {
      longest[group.unit] = std::max({longest[group.unit], bar.figure.median, 1e-9});
      left = std::max(left, canvas.width_of(short_label(bar.label)) * 1.05 + 0.6 * em);
      right = std::max(right, canvas.width_of(show(bar.figure, group.unit)) + 0.6 * em);
    }
  }
  const double row = (canvas.is_wide ? 1.6 : 1.3) * em;
  for (const BarGroup& group : groups) {
    canvas.paragraph(group.title, kBold);
    for (const auto& [label, style, figure] : group.bars) {
      const double y = canvas.y + row / 2;
      const double across =
          std::max(1.0, (canvas.width - left - right) * figure.median / longest[group.unit]);
      canvas.text(left - 0.5 * em, y, short_label(label), R"( text-anchor="end")");
      canvas.box(left, y - 0.35 * row, across, 0.7 * row,
                 fmt::format(R"svg(fill="var(--{0})" stroke="var(--{0})" fill-opacity="{1}")svg",
                             style.colour, style.dash == Dash::solid ? 0.9 : 0.35));
      canvas.text(left + across + 0.4 * em, y, show(figure, group.unit));
      canvas.y += row;
    }
    canvas.y += 0.3 * em;
  }
}

}  // namespace

std::string write_svg(const Chart& chart, Medium medium) {
  const bool is_file = medium == Medium::file;
  Canvas canvas(medium);
  if (is_file) {
    canvas.paragraph(chart.title, R"( font-weight="700")");
    canvas.y += 0.4 * canvas.em;
  }
  std::visit([&](const auto& picture) { draw(picture, canvas); }, chart.picture);
  for (const std::string& note : is_file ? chart.notes : Names{}) {
    canvas.paragraph(note, kFaint);
  }
  const double margin = is_file ? 12 : 0;
  const double width = canvas.width + 2 * margin;
  const double height = std::ceil(canvas.y) + 2 * margin;
  const std::string svg = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="-{2} -{2} {0} {1}" )"
      R"svg(class="snake-chart" role="img" aria-label="{3}" font-size="{4}" fill="var(--ink)" )svg"
      R"(font-family="system-ui, 'Segoe UI', Helvetica, Arial, sans-serif">)"
      "\n<rect x=\"-{2}\" y=\"-{2}\" width=\"{0}\" height=\"{1}\" fill=\"var(--panel)\"/>\n"
      "{5}</svg>\n",
      width, height, margin, escape_html(chart.title), canvas.em, canvas.body);
  return is_file ? with_light_colours(svg) : svg;
}

}  // namespace snake::document
