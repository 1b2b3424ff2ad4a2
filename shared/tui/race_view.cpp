#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "tui/look.hpp"
#include "tui/panels.hpp"

namespace snake {
namespace {

using console::Canvas;
using console::Color;

constexpr std::array kLaneColors{Color::yellow, Color::cyan, Color::magenta, Color::green,
                                 Color::blue};

// The mean reads and writes of a move, for each of up to `columns` even spans of length. A span
// that is still being played is left out: the cost of its meal is still to come.
std::vector<double> cost_by_length(const Lane& lane, std::size_t columns) {
  const std::span<const Lane::TotalAtLength> totals = lane.totals_by_length();
  const std::size_t spans = totals.size() - 1;
  std::vector<double> means(std::min(spans, columns));
  for (std::size_t i = 0; i < means.size(); ++i) {
    const Lane::TotalAtLength& from = totals[i * spans / means.size()];
    const Lane::TotalAtLength& to = totals[(i + 1) * spans / means.size()];
    means[i] = static_cast<double>(to.accesses - from.accesses) /
               static_cast<double>(to.moves - from.moves);
  }
  return means;
}

// The height that a plot needs for all but a spike. The last few foods of a game can cost many
// times more than all before them, and a scale that held them would flatten the rest.
double height_without_spikes(std::vector<double> means) {
  if (means.empty()) {
    return 0;
  }
  std::sort(means.begin(), means.end());
  return std::min(means.back(), 1.2 * means[means.size() * 9 / 10]);
}

// Bars, with three heights to a row. One that is too high ends in ^.
void draw_plot(Canvas& canvas, int bottom, int rows, const std::vector<double>& means, double top,
               Color color) {
  for (int row = 0; row < rows; ++row) {
    int column = canvas.draw(0, bottom - row, "|", ink::kFaint);
    for (const double mean : means) {
      const int thirds =
          static_cast<int>(std::ceil(std::min(mean / top, 2.0) * rows * 3)) - row * 3;
      const auto sign = static_cast<std::size_t>(std::clamp(thirds, 0, row == rows - 1 ? 4 : 3));
      column =
          canvas.draw(column, bottom - row, std::string_view(" .:#^").substr(sign, 1), {color});
    }
  }
  if (const auto highest = std::max_element(means.begin(), means.end());
      rows > 1 && highest != means.end() && *highest > top) {
    canvas.draw(2, bottom - rows + 1, fmt::format("^ is up to {:.0f}", *highest), ink::kFaint);
  }
}

}  // namespace

Canvas draw_race_view(std::span<const Lane> lanes, console::Size size) {
  Canvas canvas(size);
  const int width = std::min(size.columns, 60);
  std::vector<std::vector<double>> plots;
  double top = 1;  // one scale for all, so that the plots can be compared
  for (const Lane& lane : lanes) {
    plots.push_back(cost_by_length(lane, static_cast<std::size_t>(width - 1)));
    top = std::max(top, height_without_spikes(plots.back()));
  }

  canvas.draw(0, 0, fmt::format("reads + writes{:>11}{:>9}", "this move", "total"), ink::kFaint);
  const int rows = std::min((size.rows - 2) / static_cast<int>(lanes.size()), 10);
  int row = 1;
  for (std::size_t i = 0; i < lanes.size(); ++i, row += rows) {
    const Lane& lane = lanes[i];
    const Color color = kLaneColors[i % kLaneColors.size()];
    const std::string counts =
        fmt::format("{:>7}{:>9}", short_count(lane.probe().last_move().cost().accesses()),
                    short_count(lane.total().accesses()));
    canvas.draw(18, row, lane.probe().is_tracked() ? counts : fmt::format("{:>16}", "not tracked"));
    canvas.draw(0, row, lane.name().substr(0, 19), {.text = color, .bold = true});
    draw_plot(canvas, row + rows - 1, rows - 1, plots[i], top, color);
  }
  const std::span<const Lane::TotalAtLength> totals = lanes.front().totals_by_length();
  canvas.draw(0, row,
              totals.size() == 1 ? "plots start with the first meal"
                                 : fmt::format("0-{:.0f} per move, length {}-{}", top,
                                               totals.front().length, totals.back().length - 1),
              ink::kFaint);
  return canvas;
}

}  // namespace snake
