// What a race plots, in the terminal and on the site: the work of a move against the length.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "replay/lane.hpp"

namespace snake {

// The lengths that the snake has left behind are cut into even spans. The span that is still being
// played is left out: the cost of its meal is still to come.
struct CostPlots {
  std::vector<std::int64_t> lengths;       // where each span starts, and then where the last ends
  std::vector<std::vector<double>> means;  // for each lane and span: a move's reads and writes
  double top = 1;                          // one scale for all the lanes, which a spike may exceed
};

CostPlots plot_costs(std::span<const Lane> lanes, std::size_t most_spans);

}  // namespace snake
