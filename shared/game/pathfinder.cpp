#include "game/pathfinder.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace snake {
namespace {

constexpr std::size_t kFoodsTried = 8;
constexpr std::int64_t kLargestMargin = 12;
constexpr std::size_t kCellsSearchedPerMove = 10'000;

}  // namespace

Pathfinder::Pathfinder(const Game& game)
    : map_(game), nodes_(game.setup().arena.cell_count()), queue_(nodes_.size()) {
  const Arena& arena = game.setup().arena;
  for (std::size_t i = 0; i < nodes_.size(); ++i) {
    for (std::size_t way = 0; way < kDirections.size(); ++way) {
      const std::optional<Cell> next = game.setup().cell_beside(arena.cell(i), kDirections[way]);
      const bool is_open = next && !arena.is_wall(*next);
      nodes_[i].beside[way] = static_cast<std::uint32_t>(is_open ? arena.index(*next) : i);
    }
  }
}

Direction Pathfinder::choose() {
  map_.update();
  if (path_.empty()) {
    if (moves_to_next_search_ > 0) {
      --moves_to_next_search_;
    } else if (map_.food_count() > 0) {
      find_path();
    }
  }
  if (path_.empty()) {
    return safest_move();
  }
  const Direction next = way_to(path_.back());
  path_.pop_back();
  return next;
}

std::vector<Cell> Pathfinder::rest_of_path() const {
  std::vector<Cell> cells;
  cells.reserve(path_.size());
  for (const std::uint32_t cell : path_) {
    cells.push_back(map_.setup().arena.cell(cell));
  }
  std::reverse(cells.begin(), cells.end());
  return cells;
}

// Numbering the searches saves clearing the marks for each.
void Pathfinder::start_search() {
  const auto head = static_cast<std::uint32_t>(map_.setup().arena.index(map_.pose().head));
  nodes_[head].seen_in = ++search_;
  queue_[0] = {head, 0, 0, map_.pose().heading};
  queued_ = 1;
}

// A way that is closed leads to the cell itself, which the search has seen already.
inline std::array<std::uint32_t, 4> Pathfinder::exits(Visit from) const {
  std::array<std::uint32_t, 4> cells = nodes_[from.cell].beside;
  if (from.move == 0 && !map_.may_head(opposite(from.entered_by))) {
    cells[static_cast<std::size_t>(opposite(from.entered_by))] = from.cell;
  }
  return cells;
}

// From the head to a cell beside it.
Direction Pathfinder::way_to(std::uint32_t cell) {
  start_search();
  const std::array<std::uint32_t, 4> cells = exits(queue_[0]);
  const auto way = std::find(cells.begin(), cells.end(), cell) - cells.begin();
  return kDirections.at(static_cast<std::size_t>(way));
}

bool Pathfinder::has_won() const {
  return map_.setup().is_won(map_.pose().length, map_.pose().pending_growth);
}

// A breadth-first search, in which a body cell opens on the move that the tail leaves it. The
// nearest food comes first.
std::vector<Pathfinder::Path> Pathfinder::paths_to_food() {
  std::vector<Path> paths;
  const std::size_t wanted = std::min(kFoodsTried, map_.food_count());
  start_search();
  for (std::uint32_t i = 0; i < queued_; ++i) {
    const Visit from = queue_[i];
    if (map_.has_food(from.cell)) {
      paths.push_back({std::vector<std::uint32_t>(from.move), from.entered_by});
      std::uint32_t visit = i;
      for (std::uint32_t& cell : paths.back().cells) {
        cell = queue_[visit].cell;
        visit = queue_[visit].previous;
      }
      if (paths.size() == wanted) {
        break;
      }
      continue;
    }
    const std::array<std::uint32_t, 4> cells = exits(from);
    for (std::size_t way = 0; way < cells.size(); ++way) {
      const std::uint32_t next = cells[way];
      if (nodes_[next].seen_in != search_ && map_.wait(next) <= from.move + 1) {
        nodes_[next].seen_in = search_;
        queue_[queued_++] = {next, from.move + 1, i, kDirections[way]};
      }
    }
  }
  return paths;
}

bool Pathfinder::is_safe(const Path& path) {
  map_.try_path(path.cells, path.last_move);
  const bool wins = has_won();
  // The next food may fall on the way to the tail, and keep the tail waiting again.
  const Rules& rules = map_.setup().rules;
  map_.try_growth(rules.tail_waits() ? std::min(2 * rules.growth, kLargestMargin) : 0);
  const bool safe = wins || moves_to_safety().has_value();
  map_.undo();
  return safe;
}

void Pathfinder::find_path() {
  std::vector<Path> paths = paths_to_food();
  const std::size_t searched = queued_;
  for (Path& path : paths) {
    if (is_safe(path)) {
      path_ = std::move(path.cells);
      return;
    }
  }
  moves_to_next_search_ = searched / kCellsSearchedPerMove;
}

// The moves until the head can follow its own tail, or nothing if it is shut in.
// Afterwards queued_ counts the cells that it can reach.
std::optional<std::int64_t> Pathfinder::moves_to_safety() {
  start_search();
  std::int64_t tail_wait = map_.pose().length == 1 ? map_.pose().pending_growth : INT64_MAX;
  for (std::uint32_t i = 0; i < queued_; ++i) {
    const Visit from = queue_[i];
    for (const std::uint32_t next : exits(from)) {
      if (nodes_[next].seen_in == search_) {
        continue;
      }
      const std::int64_t wait = map_.wait(next);
      if (wait == 0) {
        nodes_[next].seen_in = search_;
        queue_[queued_++] = {next, from.move + 1, i, {}};
      } else if (map_.is_tail(next)) {
        if (wait <= from.move + 1) {
          return from.move + 1;
        }
        tail_wait = wait;
      }
    }
    // A short snake with plenty of room can keep moving until its tail moves again. A long one may
    // cut itself off from that room.
    if (tail_wait <= std::int64_t{queued_} / 4 && map_.pose().length <= 2 * (tail_wait + 1)) {
      return tail_wait;
    }
  }
  return std::nullopt;
}

// Prefers a safe move that takes the long way to the tail, which opens up room. Failing that, the
// move with the most room. A little chance keeps it from circling for ever.
Direction Pathfinder::safest_move() {
  Direction best = map_.pose().heading;
  std::pair<bool, std::int64_t> best_merit{false, -1};
  for (const Direction direction : kDirections) {
    start_search();
    const std::uint32_t next = exits(queue_[0])[static_cast<std::size_t>(direction)];
    if (next == queue_[0].cell || map_.wait(next) > 1) {
      continue;
    }
    map_.try_path({&next, 1}, direction);
    const bool wins = has_won();
    const std::optional<std::int64_t> moves = moves_to_safety();
    map_.undo();
    if (wins) {
      return direction;
    }
    const auto chance = static_cast<std::int64_t>(rng_.below(4));
    const std::pair merit{moves.has_value(), moves ? *moves + chance : std::int64_t{queued_}};
    if (merit > best_merit) {
      best_merit = merit;
      best = direction;
    }
  }
  return best;
}

}  // namespace snake
