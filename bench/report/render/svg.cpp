#include "report/render/svg.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "report/render/drawing.hpp"
#include "support/utf8.hpp"

namespace snake::report {
namespace {

constexpr std::string_view kGrid = "#e3e6ea";
constexpr std::string_view kAxis = "#7b8594";
constexpr std::string_view kQuiet = R"( fill="#525c6b")";
constexpr std::string_view kQuietEnd = R"( fill="#525c6b" text-anchor="end")";
constexpr std::string_view kQuietMiddle = R"( fill="#525c6b" text-anchor="middle")";

// A long name would squeeze the chart. The tables have it in full.
std::string short_label(std::string_view label) {
  std::size_t end = 0;
  for (int i = 0; i < 20 && end < label.size(); ++i) {
    end += unicode::first_code_point(label.substr(end)).bytes;
  }
  return std::string(label.substr(0, end)) + (end < label.size() ? "…" : "");
}

double widest_label(const Chart& chart, const Drawing& drawing) {
  double widest = 0;
  for (const Line& line : chart.lines) {
    widest = std::max(widest, drawing.width_of(short_label(line.label)));
  }
  return widest;
}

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
    return std::lerp(from, to, std::log(value / low) / std::log(high / low));
  }
};

// Widens the axis to round values, and returns those within it.
std::vector<double> round_out(Axis& axis) {
  const bool fine = axis.high / axis.low < 300;
  std::vector<double> ticks;
  for (auto power = static_cast<int>(std::floor(std::log10(axis.low)));
       ticks.empty() || ticks.back() < axis.high; ++power) {
    for (const double digit : {1, 2, 5}) {
      const double value = digit * std::pow(10.0, power);
      if ((fine || digit == 1) && (ticks.empty() || ticks.back() < axis.high)) {
        ticks.resize(value <= axis.low ? 0 : ticks.size());
        ticks.push_back(value);
      }
    }
  }
  axis.low = std::min(axis.low, ticks.front());
  axis.high = ticks.back();
  return ticks;
}

class LinePlot {
 public:
  LinePlot(const Chart& chart, Drawing& drawing) : chart_(chart), drawing_(drawing) {
    for (const Line& line : chart.lines) {
      for (const Dot& dot : line.dots) {
        x_.cover(dot.x);
        y_.cover(dot.y.low);
        y_.cover(dot.y.high);
      }
    }
  }

  // Returns the height.
  double draw(double top, Medium medium) {
    const double em = drawing_.em();
    const bool on_slide = medium == Medium::slide;
    drawing_.text({4, top + 0.6 * em}, chart_.y_label + ", log scale", kQuiet);
    y_.to = top + 2.4 * em;
    y_.from = y_.to + (on_slide ? 350 : 250);
    x_.from = 5.6 * em;
    x_.to = drawing_.width() - (on_slide ? widest_label(chart_, drawing_) + 3 * em : 1.7 * em);
    draw_y_axis();
    draw_x_axis();
    for (const Line& line : chart_.lines) {
      draw_line(line);
    }
    const double bottom = y_.from + 3.8 * em;
    return on_slide ? std::max(bottom, draw_end_labels()) : draw_legend(bottom);
  }

 private:
  void draw_y_axis() {
    const double left = x_.from - 0.6 * drawing_.em();
    for (const double value : round_out(y_)) {
      const double y = y_.place(value);
      drawing_.rule({left, y}, {x_.to, y}, value == y_.low ? kAxis : kGrid);
      drawing_.text({left - 5, y}, show(value, chart_.unit), kQuietEnd);
    }
  }

  void draw_x_axis() {
    const double em = drawing_.em();
    std::vector<std::pair<double, double>> taken;
    for (const Tick& tick : chart_.x_ticks) {
      const double x = x_.place(tick.at);
      const double reach = drawing_.width_of(tick.label) / 2 + 0.4 * em;
      const bool collides = std::any_of(taken.begin(), taken.end(), [&](const auto& span) {
        return x - reach < span.second && x + reach > span.first;
      });
      if (!collides && tick.at >= x_.low && tick.at <= x_.high) {
        taken.emplace_back(x - reach, x + reach);
        drawing_.rule({x, y_.to}, {x, y_.from}, kGrid);
        drawing_.rule({x, y_.from}, {x, y_.from + 4}, kAxis);
        drawing_.text({x, y_.from + 1.1 * em}, tick.label, kQuietMiddle);
      }
    }
    drawing_.text({(x_.from + x_.to) / 2, y_.from + 2.7 * em}, chart_.x_label, kQuietMiddle);
  }

  Spot spot_of(const Dot& dot) const { return {x_.place(dot.x), y_.place(dot.y.median)}; }

  void draw_line(const Line& line) {
    std::vector<Spot> spots;
    for (const Dot& dot : line.dots) {
      spots.push_back(spot_of(dot));
      const double x = spots.back().x;
      const double low = y_.place(dot.y.low);
      const double high = y_.place(dot.y.high);
      if (low - high > 1) {
        drawing_.rule({x, low}, {x, high}, line.style.colour, 1.2);
        drawing_.rule({x - 4, low}, {x + 4, low}, line.style.colour, 1.2);
        drawing_.rule({x - 4, high}, {x + 4, high}, line.style.colour, 1.2);
      }
    }
    drawing_.curve(spots, line.style);
    for (const Dot& dot : line.dots) {
      drawing_.marker(
          spot_of(dot), line.style,
          fmt::format("{}, {}: {}", line.label, dot.where, show(dot.y.median, chart_.unit)));
    }
  }

  // Each name stands level with the end of its line, as far as the others leave it room.
  // Returns the y below the last.
  double draw_end_labels() {
    const double em = drawing_.em();
    std::vector<std::pair<double, const Line*>> labels;
    for (const Line& line : chart_.lines) {
      labels.emplace_back(spot_of(line.dots.back()).y, &line);
    }
    std::sort(labels.begin(), labels.end());
    const double gap = 1.3 * em;
    // Neighbours that are too close push each other apart, a little in each pass.
    for (int pass = 0; pass < 100; ++pass) {
      labels.front().first = std::max(labels.front().first, y_.to - gap);
      labels.back().first = std::min(labels.back().first, y_.from);
      for (std::size_t i = 1; i < labels.size(); ++i) {
        const double overlap = std::max(0.0, gap - (labels[i].first - labels[i - 1].first));
        labels[i - 1].first -= overlap / 2;
        labels[i].first += overlap / 2;
      }
    }
    for (const auto& [y, line] : labels) {
      drawing_.marker({x_.to + 1.7 * em, y}, line->style);
      drawing_.text({x_.to + 2.4 * em, y}, short_label(line->label));
    }
    return labels.back().first + em;
  }

  // Returns the y below it.
  double draw_legend(double top) {
    const double em = drawing_.em();
    const double column = widest_label(chart_, drawing_) + 2.9 * em;
    Spot spot{4, top + em};
    for (const Line& line : chart_.lines) {
      if (spot.x + column > drawing_.width() + em) {
        spot = {4, spot.y + 1.6 * em};
      }
      drawing_.curve({spot, {spot.x + 2 * em, spot.y}}, line.style);
      drawing_.marker({spot.x + em, spot.y}, line.style);
      drawing_.text({spot.x + 2.4 * em, spot.y}, short_label(line.label));
      spot.x += column;
    }
    return spot.y + em;
  }

  const Chart& chart_;
  Drawing& drawing_;
  Axis x_;
  Axis y_;
};

// Returns the height.
double draw_bars(const Chart& chart, Drawing& drawing, double top) {
  const double em = drawing.em();
  double longest = 0;
  for (const Line& line : chart.lines) {
    longest = std::max(longest, line.dots.front().y.high);
  }
  const double left = widest_label(chart, drawing) + em;
  const double scale = (drawing.width() - left - 5.5 * em) / longest;
  drawing.text({4, top + 0.6 * em}, chart.y_label, kQuiet);
  double y = top + 2.8 * em;
  for (const Line& line : chart.lines) {
    const Figure& figure = line.dots.front().y;
    drawing.text({left - 0.6 * em, y}, short_label(line.label), R"( text-anchor="end")");
    drawing.bar({left, y - 0.65 * em}, figure.median * scale, 1.3 * em, line.style);
    if (figure.high > figure.low) {
      drawing.rule({left + figure.low * scale, y}, {left + figure.high * scale, y}, "#1c2430", 2);
    }
    drawing.text({left + figure.high * scale + 0.5 * em, y}, show(figure.median, chart.unit));
    y += 2 * em;
  }
  return y - 0.5 * em;
}

}  // namespace

std::string draw_chart(const Chart& chart, Medium medium) {
  Drawing drawing = medium == Medium::slide ? Drawing(840, 16) : Drawing(350, 12);
  const double top = drawing.heading(chart.title);
  const double height = chart.kind == Chart::Kind::bars
                            ? draw_bars(chart, drawing, top)
                            : LinePlot(chart, drawing).draw(top, medium);
  return drawing.finish(height, chart.title);
}

}  // namespace snake::report
