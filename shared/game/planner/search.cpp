// Dijkstra's search. A priority queue always gives back the cheapest cell that has been reached and
// not yet left. No step is free, so no later path can reach that cell more cheaply.
#include "game/planner/search.hpp"

#include <algorithm>
#include <cstdint>
#include <queue>

namespace snake {
namespace {

// The cheapest way to a cell that has been found so far.
struct Way {
  std::int64_t cost = INT64_MAX;
  std::int64_t steps = 0;
  Step last{};
};

struct Queued {
  std::int64_t cost;
  std::size_t cell;  // its number in the arena
};

// std::priority_queue gives back its largest item, so the order is reversed. The cell settles a
// tie, which makes every standard library play the same game.
struct IsDearer {
  bool operator()(const Queued& a, const Queued& b) const {
    return a.cost != b.cost ? a.cost > b.cost : a.cell > b.cell;
  }
};

class Search {
 public:
  Search(const BoardMap& map, const Streets& streets)
      : map_(map),
        streets_(streets),
        arena_(streets.arena()),
        ways_(arena_.width(), arena_.height()) {}

  std::vector<Step> run() {
    ways_[map_.pose().head].cost = 0;
    queue_.push({0, arena_.index(map_.pose().head)});
    while (!queue_.empty()) {
      const Queued cheapest = queue_.top();
      queue_.pop();
      const Cell cell = arena_.cell(cheapest.cell);
      if (cheapest.cost > ways_[cell].cost) {
        continue;  // a cheaper way was found after this one was queued
      }
      if (map_.has_food(cell)) {
        return path_to(cell);
      }
      const Step turn{cell, streets_.turn(cell)};
      const Step cross{cell, streets_.cross(cell)};
      const bool can_turn = is_possible(turn);
      const bool can_cross = is_possible(cross);
      if (can_turn) {
        take(turn, can_cross);
      }
      if (can_cross) {
        take(cross, can_turn);
      }
    }
    return {};
  }

 private:
  // A cell of the body counts as open if the tail will have left it in time.
  bool is_possible(Step step) const {
    const Cell next = neighbour(step.from, step.direction);
    return streets_.is_open(next) && map_.wait(next) <= ways_[step.from].steps + 1;
  }

  void take(Step step, bool has_a_choice) {
    const Cell next = neighbour(step.from, step.direction);
    const std::int64_t steps = ways_[step.from].steps + 1;
    const std::int64_t cost = ways_[step.from].cost + cost_of(step, steps, has_a_choice);
    if (cost < ways_[next].cost) {
      ways_[next] = {cost, steps, step};
      queue_.push({cost, arena_.index(next)});
    }
  }

  // The shortest path is not the best one: it cuts the empty cells into pieces, and later food is
  // then hard to reach. The weights were found by experiment.
  std::int64_t cost_of(Step step, std::int64_t steps, bool has_a_choice) const {
    constexpr std::int64_t kStep = 1'000'000;
    constexpr std::int64_t kCheapestStep = 30'000;

    // A step along the body or a wall costs less, because it keeps the empty cells together.
    const Cell next = neighbour(step.from, step.direction);
    const bool along_row = next.y == step.from.y;
    const Direction side = along_row ? Direction::up : Direction::left;
    const std::int64_t beside = blocked_for(neighbour(next, side), steps) +
                                blocked_for(neighbour(next, opposite(side)), steps);
    std::int64_t cost = kStep - 3 * kStep * beside / static_cast<std::int64_t>(arena_.open_count());

    // A link to a block or a corner that the body holds costs more, because it may close a loop.
    if (has_a_choice) {
      cost += kStep * held_for(neighbour(streets_.gate(step.from), step.direction), steps) / 8;
    }
    return std::max(cost, kCheapestStep);
  }

  // How many moves longer the body will stay in the cell, after `steps` moves.
  std::int64_t body_stays(Cell cell, std::int64_t steps) const {
    return arena_.contains(cell) ? std::max<std::int64_t>(map_.wait(cell) - steps, 0) : 0;
  }

  // The same, but a wall counts like the newest part of the body.
  std::int64_t blocked_for(Cell cell, std::int64_t steps) const {
    return streets_.is_open(cell) ? body_stays(cell, steps) : map_.pose().length;
  }

  // The longest that the body stays in one of the four cells around the point.
  std::int64_t held_for(Point point, std::int64_t steps) const {
    const auto [x, y] = point;
    return std::max({body_stays({x - 1, y - 1}, steps), body_stays({x, y - 1}, steps),
                     body_stays({x - 1, y}, steps), body_stays({x, y}, steps)});
  }

  std::vector<Step> path_to(Cell cell) const {
    std::vector<Step> path;
    for (; cell != map_.pose().head; cell = path.back().from) {
      path.push_back(ways_[cell].last);
    }
    return path;
  }

  const BoardMap& map_;
  const Streets& streets_;
  const Arena& arena_;
  Grid<Way> ways_;
  std::priority_queue<Queued, std::vector<Queued>, IsDearer> queue_;
};

}  // namespace

std::vector<Step> cheapest_path(const BoardMap& map, const Streets& streets) {
  return Search(map, streets).run();
}

}  // namespace snake
