#include "tui/cost_plots.hpp"

#include <algorithm>

namespace snake {
namespace {

std::vector<Lane::TotalAtLength> ends_of_spans(const Lane& lane, std::size_t most_spans) {
  const std::span<const Lane::TotalAtLength> totals = lane.totals_by_length();
  const std::size_t spans = std::min(totals.size() - 1, most_spans);
  std::vector<Lane::TotalAtLength> ends{totals.front()};
  for (std::size_t i = 1; i <= spans; ++i) {
    ends.push_back(totals[i * (totals.size() - 1) / spans]);
  }
  return ends;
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

}  // namespace

CostPlots plot_costs(std::span<const Lane> lanes, std::size_t most_spans) {
  CostPlots plots;
  for (const Lane::TotalAtLength& end : ends_of_spans(lanes.front(), most_spans)) {
    plots.lengths.push_back(end.length);
  }
  for (const Lane& lane : lanes) {
    const std::vector<Lane::TotalAtLength> ends = ends_of_spans(lane, most_spans);
    std::vector<double>& means = plots.means.emplace_back();
    for (std::size_t i = 1; i < ends.size(); ++i) {
      means.push_back(static_cast<double>(ends[i].accesses - ends[i - 1].accesses) /
                      static_cast<double>(ends[i].moves - ends[i - 1].moves));
    }
    plots.top = std::max(plots.top, height_without_spikes(means));
  }
  return plots;
}

}  // namespace snake
