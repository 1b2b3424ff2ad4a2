#include "report/compose/parts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "replay/combination.hpp"
#include "support/text.hpp"

namespace snake::report {
namespace {

using document::Dash;
using document::Marker;

constexpr std::array<std::pair<std::string_view, Style>, 15> kStyles{{
    {"array", {"orange", Marker::circle}},
    {"singly", {"pink", Marker::square}},
    {"doubly", {"blue", Marker::diamond}},
    {"ring", {"green", Marker::triangle}},
    {"std-vector", {"orange", Marker::circle, Dash::dots}},
    {"std-forward-list", {"pink", Marker::square, Dash::dots}},
    {"std-list", {"blue", Marker::diamond, Dash::dots}},
    {"ring-x5", {"green", Marker::triangle, Dash::dots}},
    {"ring-doubling", {"gold", Marker::wedge}},
    {"doubly-pool", {"purple", Marker::cross}},
    {"deque-grid", {"gold", Marker::wedge}},
    {"deque-set", {"purple", Marker::square, Dash::dots}},
    {"deque-index", {"faint", Marker::cross}},
    {"empty", {"faint", Marker::circle, Dash::dots}},
    {"bare", {"blue", Marker::diamond, Dash::dots}},
}};

// "256", "4K", "1M"
std::string short_length(std::size_t length) {
  if (length % 1024 != 0) {
    return show(length);
  }
  const std::size_t thousands = length / 1024;
  return thousands % 1024 == 0 ? show(thousands / 1024) + 'M' : show(thousands) + 'K';
}

std::string fill_in_words(double x, Scale scale) {
  return scale.is_nearly_full(x) ? fmt::format("{:.0f} left", scale.cells_left(x))
                                 : fmt::format("{:.0f}%", scale.percent_full(x));
}

void add_lines(Plot& plot, const std::vector<Column>& columns, Scale scale) {
  for (const Column& column : columns) {
    plot.lines.push_back({column.label, column.style});
    for (const auto& [length, figure] : column.curve) {
      const double x = scale.x_of(length);
      plot.lines.back().dots.push_back(
          {x, figure, scale.cells == 0 ? show(length) : fill_in_words(x, scale)});
    }
  }
}

}  // namespace

std::string show_time(const Figure& figure) {
  return (figure.doubtful ? "perhaps " : "") + show(figure.median, Unit::nanoseconds);
}

std::string times_as_long(const Figure& a, const Figure& b) {
  return fmt::format("{} {}as long as", a.doubtful || b.doubtful ? "perhaps" : "about",
                     ties(a, b) ? "" : rounded(a.median / b.median, 2) + " times ");
}

std::string sentences(Names parts) {
  std::erase(parts, "");
  return joined(parts, " ");
}

Entry slope_entry(const std::optional<double>& slope, const std::string& variable) {
  if (!slope) {
    return absent();
  }
  return {growth_class(*slope, variable),
          fmt::format("{:.2f}", std::abs(*slope) < 0.005 ? 0 : *slope)};
}

Entry work_entry(const Results& results, const Series& series, std::size_t length) {
  const std::optional<Figure> count = at(results.accesses(series), length);
  const std::optional<Figure> time = at(results.times(series), length);
  if (!time) {
    return absent();
  }
  return {count ? show(*count, Unit::count) : "not counted", show(*time, Unit::nanoseconds)};
}

Style style_of(const Results& results, const std::string& subject) {
  const Names guests = guests_of(results);
  if (const auto guest = std::find(guests.begin(), guests.end(), subject); guest != guests.end()) {
    constexpr std::array kMarkers{Marker::star, Marker::wedge, Marker::cross};
    return {"ink", kMarkers[static_cast<std::size_t>(guest - guests.begin()) % kMarkers.size()]};
  }
  const Combination* const combination = find_combination(subject);
  for (auto [name, style] : kStyles) {
    if (name == (combination != nullptr ? combination->body : subject)) {
      style.dash =
          combination != nullptr && combination->check == "scan" ? Dash::dashes : style.dash;
      return style;
    }
  }
  return {"faint"};
}

std::vector<Column> columns_of(const Results& results, const Series& kind, const Names& subjects,
                               const std::string& counter) {
  std::vector<Column> columns;
  for (const std::string& name : subjects) {
    const Series series{kind.family, name, kind.board};
    const Curve counts =
        counter == "accesses" ? results.accesses(series) : results.counts(series, counter);
    columns.push_back(
        {name, style_of(results, name), counter.empty() ? results.times(series) : counts});
  }
  return columns;
}

Plot plot_by_length(std::string y_label, const std::vector<Column>& columns, Unit unit) {
  Plot plot{std::move(y_label), unit, "Length (log scale)"};
  add_lines(plot, columns, {});
  std::set<std::size_t, std::greater<>> lengths;
  for (const Column& column : columns) {
    for (const auto& entry : column.curve) {
      lengths.insert(entry.first);
    }
  }
  for (const std::size_t length : lengths) {
    plot.x_ticks.push_back({static_cast<double>(length), short_length(length)});
    plot.x_label = length % 1024 == 0 ? "Length (log scale; 1K = 1,024)" : plot.x_label;
  }
  return plot;
}

Plot plot_by_fill(std::string y_label, const std::vector<Column>& columns, Scale scale) {
  Plot plot{std::move(y_label), Unit::nanoseconds, "How full the board is"};
  add_lines(plot, columns, scale);
  const auto left_at = [&](double percent) {
    return std::round(scale.cells * (1 - percent / 100));
  };
  for (const double left : {1.0, left_at(50), left_at(1), left_at(90), left_at(10), 8.0, 64.0, 4.0,
                            16.0, left_at(70), left_at(30)}) {
    if (left >= 1 && left < scale.cells) {
      const double x = (scale.cells - left) / left;
      plot.x_ticks.push_back({x, fill_in_words(x, scale)});
    }
  }
  return plot;
}

BarGroup bars_of(std::string title, Unit unit, const std::vector<Column>& columns) {
  BarGroup group{std::move(title), unit};
  for (const Column& column : columns) {
    if (const std::optional<Figure> figure = only(column.curve)) {
      group.bars.push_back({column.label, column.style, *figure});
    }
  }
  return group;
}

void mark_crossover(Plot& plot, const std::string& what, const Crossover& crossover, Scale scale) {
  if (crossover.likeliest != Crossover::kAlways && crossover.likeliest != Crossover::kNever) {
    plot.bands.push_back({crossover.earliest, crossover.latest,
                          fmt::format("{} {}.", what, crossover_in_words(crossover, scale))});
  }
}

}  // namespace snake::report
