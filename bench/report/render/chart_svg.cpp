#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "report/render/svg.hpp"
#include "support/utf8.hpp"

namespace snake::report {
namespace {

using Anchor = Lettering::Anchor;

constexpr Lettering kGreyStart{Colour::grey};
constexpr Lettering kGreyMiddle{Colour::grey, Anchor::middle};
constexpr Lettering kGreyEnd{Colour::grey, Anchor::end};

// A long name would squeeze the chart. The tables have it in full.
std::string short_label(std::string_view label) {
  std::size_t end = 0;
  for (int i = 0; i < 20 && end < label.size(); ++i) {
    end += unicode::first_code_point(label.substr(end)).bytes;
  }
  return std::string(label.substr(0, end)) + (end < label.size() ? "…" : "");
}

// A line that joins another is named under it.
std::string label_of(const Line& line) {
  return (line.joins ? "and " : "") + short_label(line.label);
}

double widest_label(const Chart& chart, const Drawing& drawing) {
  double widest = 0;
  for (const Line& line : chart.lines) {
    widest = std::max(widest, drawing.width_of(label_of(line)) * (line.stressed ? 1.1 : 1));
  }
  return widest;
}

void draw_letter(Drawing& drawing, Spot spot, std::size_t index) {
  drawing.disc(spot, 0.68 * drawing.em(), Colour::ink);
  drawing.text(spot, std::string(1, static_cast<char>('A' + index % 26)),
               {Colour::paper, Anchor::middle, true});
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
  LinePlot(const Chart& chart, Drawing& drawing)
      : chart_(chart), drawing_(drawing), em_(drawing.em()) {
    for (const Line& line : chart.lines) {
      for (const Dot& dot : line.dots) {
        x_.cover(dot.x);
        y_.cover(dot.y.low);
        y_.cover(dot.y.high);
      }
    }
  }

  // Returns the y below it.
  double draw(double top) {
    const bool on_slide = drawing_.on_slide();
    top =
        drawing_.paragraph({4, top}, drawing_.width(), chart_.y_label + " (log scale)", kGreyStart);
    y_.to = top + (chart_.marks.empty() ? 1.3 : 2.2) * em_;
    y_.from = y_.to + (on_slide ? 370 : 250);
    x_.from = (chart_.tick_rows.empty() ? (chart_.unit == Unit::bytes ? 6.4 : 5.2) : 6.9) * em_;
    x_.to = drawing_.width() - (on_slide ? widest_label(chart_, drawing_) + 3.6 * em_ : 2.1 * em_);
    draw_y_axis();
    const double bottom = draw_x_axis();
    draw_mark_ranges();
    for (const bool stressed : {false, true}) {
      for (const Line& line : chart_.lines) {
        if (line.stressed == stressed) {
          draw_line(line);
        }
      }
    }
    for (const Mark& mark : chart_.marks) {
      drawing_.ring({x_.place(mark.x), y_.place(mark.y)}, 0.6 * em_, false);
    }
    return on_slide ? std::max(bottom, draw_end_labels()) : draw_legend(bottom);
  }

 private:
  void draw_y_axis() {
    const double left = x_.from - 0.6 * em_;
    for (const double value : round_out(y_)) {
      const double y = y_.place(value);
      drawing_.rule({left, y}, {x_.to, y}, value == y_.low ? Colour::axis : Colour::grid);
      drawing_.text({left - 5, y}, show(value, chart_.unit), kGreyEnd);
    }
  }

  // Returns the y below it.
  double draw_x_axis() {
    const auto row = [&](double index) { return y_.from + (1.3 + 1.3 * index) * em_; };
    std::vector<std::pair<double, double>> taken;
    for (const Tick& tick : chart_.x_ticks) {
      const double x = x_.place(tick.at);
      const double reach =
          std::max(drawing_.width_of(tick.label), drawing_.width_of(tick.second_label)) / 2 +
          (drawing_.on_slide() ? 0.45 : 0.25) * em_;
      const bool collides = std::any_of(taken.begin(), taken.end(), [&](const auto& span) {
        return x - reach < span.second && x + reach > span.first;
      });
      if (!collides && tick.at >= x_.low && tick.at <= x_.high) {
        taken.emplace_back(x - reach, x + reach);
        drawing_.rule({x, y_.to}, {x, y_.from}, Colour::grid);
        drawing_.rule({x, y_.from}, {x, y_.from + 4}, Colour::axis);
        drawing_.text({x, row(0)}, tick.label, kGreyMiddle);
        if (!tick.second_label.empty()) {
          drawing_.text({x, row(1)}, tick.second_label, kGreyMiddle);
        }
      }
    }
    for (std::size_t i = 0; i < chart_.tick_rows.size(); ++i) {
      drawing_.text({4, row(static_cast<double>(i))}, chart_.tick_rows[i], kGreyStart);
    }
    const double y = row(chart_.tick_rows.empty() ? 1.2 : 2.2);
    const double middle = drawing_.on_slide() ? (x_.from + x_.to) / 2 : drawing_.width() / 2;
    drawing_.text({middle, y}, chart_.x_label, kGreyMiddle);
    return y + em_;
  }

  // A band from each crossover up to its letter. Letters that would overlap stand side by side.
  void draw_mark_ranges() {
    double next_free = 0;
    for (std::size_t i = 0; i < chart_.marks.size(); ++i) {
      const Mark& mark = chart_.marks[i];
      const double left = x_.place(std::clamp(mark.from, x_.low, x_.high));
      const double right = x_.place(std::clamp(mark.to, x_.low, x_.high));
      drawing_.band({left, y_.to}, {std::max(right - left, 2.0), y_.from - y_.to});
      const double x = std::max(x_.place(mark.x), next_free);
      draw_letter(drawing_, {x, y_.to - 0.8 * em_}, i);
      next_free = x + 1.45 * em_;
    }
  }

  Spot spot_of(const Dot& dot) const { return {x_.place(dot.x), y_.place(dot.y.median)}; }

  // Of a line that joins another, only the pieces that lead to a dot of its own.
  void draw_pieces(const Line& line) {
    std::vector<Spot> piece;
    for (std::size_t i = 0; i < line.dots.size(); ++i) {
      piece.push_back(spot_of(line.dots[i]));
      if (i + 1 == line.dots.size() || (line.dots[i].hidden && line.dots[i + 1].hidden)) {
        if (piece.size() > 1) {
          drawing_.curve(piece, line.style, line.stressed);
        }
        piece.clear();
      }
    }
  }

  void draw_line(const Line& line) {
    draw_pieces(line);
    for (const Dot& dot : line.dots) {
      const Spot spot = spot_of(dot);
      if (dot.y.doubtful) {
        drawing_.ring(spot, 0.7 * em_, true);
      }
      if (dot.hidden) {
        continue;
      }
      const double low = y_.place(dot.y.low);
      const double high = y_.place(dot.y.high);
      if (low - high > 0.6 * em_) {
        drawing_.rule({spot.x, low}, {spot.x, high}, line.style.colour, 1.2);
        drawing_.rule({spot.x - 4, low}, {spot.x + 4, low}, line.style.colour, 1.2);
        drawing_.rule({spot.x - 4, high}, {spot.x + 4, high}, line.style.colour, 1.2);
      }
      drawing_.marker(spot, line.style,
                      fmt::format("{} at {}: {}{}", line.label, dot.where,
                                  show(dot.y.median, chart_.unit), dot.y.doubtful ? "?" : ""));
    }
  }

  // From the top line to the bottom one, each followed by those that join it.
  std::vector<std::pair<double, const Line*>> lines_by_their_ends() const {
    std::vector<std::pair<double, const Line*>> ends;
    for (const bool joins : {false, true}) {
      for (const Line& line : chart_.lines) {
        if (line.joins.has_value() == joins) {
          ends.emplace_back(spot_of((joins ? chart_.lines[*line.joins] : line).dots.back()).y,
                            &line);
        }
      }
    }
    std::stable_sort(ends.begin(), ends.end(), [](auto a, auto b) { return a.first < b.first; });
    return ends;
  }

  // A sample of the line from `left` on, and its name.
  void draw_key(Spot left, const Line& line) {
    const bool all_hidden =
        std::all_of(line.dots.begin(), line.dots.end(), [](const Dot& dot) { return dot.hidden; });
    const double length = drawing_.on_slide() ? 1.6 * em_ : 3.6 * em_;
    if (!all_hidden) {
      if (!drawing_.on_slide()) {
        drawing_.curve({left, {left.x + length, left.y}}, line.style, line.stressed);
      }
      drawing_.marker({left.x + length / 2, left.y}, line.style);
    }
    drawing_.text({left.x + length + (drawing_.on_slide() ? 0 : 0.6 * em_), left.y}, label_of(line),
                  {.bold = line.stressed});
  }

  // Each name stands level with the end of its line, as far as the others leave it room.
  // Returns the y below the last.
  double draw_end_labels() {
    auto labels = lines_by_their_ends();
    const double gap = 1.3 * em_;
    // Neighbours that are too close push each other apart, a little in each pass.
    for (int pass = 0; pass < 300; ++pass) {
      labels.front().first = std::max(labels.front().first, y_.to - gap);
      labels.back().first = std::min(labels.back().first, y_.from - 0.2 * em_);
      for (std::size_t i = 1; i < labels.size(); ++i) {
        const double overlap = std::max(0.0, gap - (labels[i].first - labels[i - 1].first));
        labels[i - 1].first -= overlap / 2;
        labels[i].first += overlap / 2;
      }
    }
    for (const auto& [y, line] : labels) {
      draw_key({x_.to + em_, y}, *line);
    }
    return labels.back().first + em_;
  }

  // Returns the y below it.
  double draw_legend(double top) {
    for (const auto& entry : lines_by_their_ends()) {
      draw_key({8, top + em_}, *entry.second);
      top += 1.45 * em_;
    }
    return top + 0.5 * em_;
  }

  const Chart& chart_;
  Drawing& drawing_;
  double em_;
  Axis x_;
  Axis y_;
};

// Returns the y below them.
double draw_bars(const Chart& chart, Drawing& drawing, double top) {
  const double em = drawing.em();
  double longest = 0;
  for (const Line& line : chart.lines) {
    longest = std::max(longest, line.dots.front().y.high);
  }
  const double left = 1.1 * widest_label(chart, drawing) + em;
  const double scale = (drawing.width() - left - 6 * em) / longest;
  double y = drawing.paragraph({4, top}, drawing.width(), chart.y_label, kGreyStart) + 1.4 * em;
  for (const Line& line : chart.lines) {
    const Figure& figure = line.dots.front().y;
    drawing.text({left - 0.6 * em, y}, label_of(line), {.anchor = Anchor::end});
    drawing.box({left, y - 0.65 * em}, {figure.median * scale, 1.3 * em}, line.style.colour,
                line.style.colour, line.style.hollow ? 0.2 : 0.75);
    if (figure.high > figure.low) {
      drawing.rule({left + figure.low * scale, y}, {left + figure.high * scale, y}, Colour::ink, 2);
    }
    drawing.text({left + figure.high * scale + 0.5 * em, y},
                 show(figure.median, chart.unit) + (figure.doubtful ? "?" : ""));
    y += 2 * em;
  }
  return y - 0.8 * em;
}

// Returns the y below them.
double draw_notes(const Chart& chart, Drawing& drawing, double y) {
  const double em = drawing.em();
  for (std::size_t i = 0; i < chart.marks.size(); ++i) {
    draw_letter(drawing, {4 + 0.7 * em, y + em}, i);
    y = drawing.paragraph({2.2 * em, y + 0.3 * em}, drawing.width() - 2.2 * em,
                          chart.marks[i].words);
  }
  for (const std::string& note : chart.notes) {
    y = drawing.paragraph({4, y + 0.3 * em}, drawing.width() - 4, note, kGreyStart);
  }
  return y;
}

}  // namespace

std::string draw_svg(const Chart& chart, Medium medium) {
  Drawing drawing(medium);
  const double top = drawing.heading(chart.title);
  const double bottom = chart.kind == Chart::Kind::bars ? draw_bars(chart, drawing, top)
                                                        : LinePlot(chart, drawing).draw(top);
  return drawing.finish(draw_notes(chart, drawing, bottom) + 0.4 * drawing.em(), chart.title);
}

}  // namespace snake::report
