#include "replay/timeline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <stdexcept>
#include <utility>

#include "support/text.hpp"

namespace snake {
namespace {

// Up to this move, stepping back plays the game from its start, so that every slot is as it was.
// A structure that is rebuilt from a checkpoint has the same cells in other places.
constexpr std::int64_t kFirstCheckpoint = 1000;
constexpr std::int64_t kCheckpointGap = 10;
constexpr std::int64_t kMovesAtOnce = 1024;

std::int64_t move_of(const std::vector<Lane::Checkpoint>& checkpoint) {
  return checkpoint.front().state.moves;
}

}  // namespace

// The leader goes first, because whoever first asks for a move's food decides it.
template <typename Action>
void Timeline::in_every_lane(Action action) {
  try {
    for (std::size_t i = 0; i < lanes_.size(); ++i) {
      action((leader_ + i) % lanes_.size());
    }
  } catch (const FoodError& error) {
    throw InputError(file_.name, error.line(), error.what());
  }
}

Timeline::Timeline(GameFile file, const Lineup& lineup, History history)
    : file_(std::move(file)),
      history_(history),
      food_(file_.food),
      leader_(lineup.leader),
      moves_from_file_(file_.moves.size()),
      next_file_move_(file_.moves.begin()) {
  for (const Variant* variant : lineup.variants) {
    lanes_.emplace_back(*variant);
  }
  in_every_lane([&](std::size_t i) { lanes_[i].start(file_.setup, food_); });
  compare_lanes();
  check_expectations();
}

std::int64_t Timeline::position() const {
  return game().state().moves + (game().crashed() ? 1 : 0);
}

bool Timeline::is_replaying() const { return game().running() && position() < moves_from_file_; }

void Timeline::forward(Detail detail, std::int64_t most) {
  if (position() < std::ssize(headings_)) {
    step(headings_[static_cast<std::size_t>(position())], detail);
  } else if (is_replaying()) {
    if (detail == Detail::totals && history_ == History::none && lanes_.size() == 1) {
      play_file_moves(most);
    } else {
      const Turn turn = *next_file_move_;
      ++next_file_move_;
      extend(turn, detail);
    }
    check_expectations();
  }
}

void Timeline::play_file_moves(std::int64_t most) {
  std::vector<Direction> turns(
      static_cast<std::size_t>(std::min({most, moves_from_file_ - position(), kMovesAtOnce})));
  // Asking for the same way again is the same as going straight on, even if that way was refused.
  Direction wanted = game().state().heading;
  for (Direction& turn : turns) {
    turn = wanted = (*next_file_move_).value_or(wanted);
    ++next_file_move_;
  }
  food_.forget();
  in_every_lane([&](std::size_t i) { lanes_[i].play(turns); });
}

void Timeline::steer(Turn turn, Detail detail) {
  if (game().running()) {
    forget_future();
    extend(turn, detail);
  }
}

void Timeline::forget_future() {
  steered_ = true;
  food_.take_over_after(position());
  moves_from_file_ = std::min(moves_from_file_, position());
  if (position() < std::ssize(headings_)) {
    disagreement_.reset();
    headings_.resize(static_cast<std::size_t>(position()));
    while (!checkpoints_.empty() && move_of(checkpoints_.back()) > position()) {
      checkpoints_.pop_back();
    }
  }
}

void Timeline::step(Direction heading, Detail detail) {
  in_every_lane([&](std::size_t i) { lanes_[i].step(heading, detail); });
}

// Makes a move that has not been made before.
void Timeline::extend(Turn turn, Detail detail) {
  const Direction heading = game().heading_after(turn);
  if (history_ != History::none) {
    headings_.push_back(heading);  // first, so that a recording includes a move that throws
  } else {
    food_.forget();
  }
  step(heading, detail);
  compare_lanes();
  if (disagreement_) {
    throw Disagreement(*disagreement_);
  }

  // A checkpoint copies the food, so much food makes them rarer.
  const std::int64_t gap = std::max<std::int64_t>(kCheckpointGap, std::ssize(game().state().food));
  const std::int64_t due =
      checkpoints_.empty() ? kFirstCheckpoint : move_of(checkpoints_.back()) + gap;
  if (history_ == History::rewind && position() >= due && game().running()) {
    std::vector<Lane::Checkpoint>& checkpoint = checkpoints_.emplace_back();
    for (const Lane& lane : lanes_) {
      checkpoint.push_back({lane.game().state(), lane.total()});
    }
  }
}

void Timeline::back() {
  if (position() == 0 || history_ != History::rewind) {
    return;
  }
  // The checkpoint lies before the target, so that the move which led there is seen again.
  const std::int64_t target = position() - 1;
  const auto after = std::partition_point(checkpoints_.begin(), checkpoints_.end(),
                                          [&](const auto& each) { return move_of(each) < target; });
  if (after == checkpoints_.begin()) {
    in_every_lane([&](std::size_t i) { lanes_[i].start(file_.setup, food_); });
  } else {
    const std::vector<Lane::Checkpoint>& checkpoint = *std::prev(after);
    const std::vector<Cell> body = body_at(checkpoint.front().state);
    in_every_lane(
        [&](std::size_t i) { lanes_[i].resume(file_.setup, food_, checkpoint[i], body); });
  }
  while (position() < target) {
    forward(position() + 1 == target ? Detail::addresses : Detail::counts);
  }
}

// The body lies where the head has been, so a checkpoint need not store it.
std::vector<Cell> Timeline::body_at(const GameState& state) const {
  std::vector<Cell> body{state.head};
  for (auto move = static_cast<std::size_t>(state.moves);
       move > 0 && std::ssize(body) < state.length;) {
    body.push_back(file_.setup.cell_beside(body.back(), opposite(headings_[--move])).value());
  }
  const auto from_the_start = file_.setup.body.begin() + 1;
  body.insert(body.end(), from_the_start, from_the_start + (state.length - std::ssize(body)));
  return body;
}

void Timeline::compare_lanes() {
  disagreement_ = find_disagreement();
  if (disagreement_) {
    lanes_[disagreement_->lane].skip_destructor();
  }
}

std::optional<Disagreement> Timeline::find_disagreement() const {
  if (lanes_.size() == 1) {
    return std::nullopt;
  }
  const GameState& expected = game().state();
  const std::vector<Cell> body = game().snake().segments();
  for (std::size_t i = 0; i < lanes_.size(); ++i) {
    const Game& own = lanes_[i].game();
    // A student's variant comes after the leader. Its check() may find a cycle, on which its
    // segments() would never return.
    const std::string broken = i > leader_ ? own.snake().check() : "";
    std::string_view matter;
    if (own.state().status != expected.status) {
      matter = "the status";
    } else if (own.state().score != expected.score || own.state().food != expected.food) {
      matter = "the food";
    } else if (!broken.empty() || (i != leader_ && own.snake().segments() != body)) {
      matter = "the body";
    }
    if (!matter.empty()) {
      const std::string message = fmt::format(
          "{} disagrees with {} about {} at move {}{}{}", lanes_[i].name(), lanes_[leader_].name(),
          matter, position(), broken.empty() ? "" : "; its check() says: ", printable(broken));
      return Disagreement(message, i, position());
    }
  }
  return std::nullopt;
}

void Timeline::check_expectations() {
  if (!is_replaying()) {
    unmet_ = unmet_expectations(file_, game());
  }
}

GameFile Timeline::recording() const {
  GameFile file{
      .setup = file_.setup, .has_seed = true, .food = food_.recording(), .title = file_.title};
  for (const Direction heading : headings_) {
    file.moves.append(heading);
  }
  return file;
}

}  // namespace snake
