#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "tui/cost_plots.hpp"
#include "tui/look.hpp"
#include "tui/panels.hpp"

namespace snake {
namespace {

using console::Canvas;
using console::Color;

constexpr std::array kLaneColors{Color::yellow, Color::cyan, Color::magenta, Color::green,
                                 Color::blue};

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
  const CostPlots plots = plot_costs(lanes, static_cast<std::size_t>(width - 1));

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
    draw_plot(canvas, row + rows - 1, rows - 1, plots.means[i], plots.top, color);
  }
  canvas.draw(0, row,
              plots.lengths.size() == 1
                  ? "plots start with the first meal"
                  : fmt::format("0-{:.0f} per move, length {}-{}", plots.top, plots.lengths.front(),
                                plots.lengths.back() - 1),
              ink::kFaint);
  return canvas;
}

}  // namespace snake
