#include "replay/timeline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <stdexcept>
#include <utility>

namespace snake {
namespace {

// Up to this move, stepping back plays the game from its start, so that every slot is as it was.
// A structure that is rebuilt from a checkpoint has the same cells in other places.
constexpr std::int64_t kFirstCheckpoint = 1000;
constexpr std::int64_t kCheckpointGap = 10;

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
      script_(file_.moves.begin()) {
  for (const Variant* variant : lineup.variants) {
    lanes_.emplace_back(*variant);
  }
  in_every_lane([&](std::size_t i) { lanes_[i].start(file_.setup, food_); });
  check_agreement();
  check_expectations();
}

bool Timeline::is_replaying() const {
  return game().running() && (position_ < scripted_ || (!steered_ && script_ != file_.moves.end()));
}

void Timeline::forward(Detail detail) {
  if (position_ < latest_) {
    step(headings_[static_cast<std::size_t>(position_)], detail);
  } else if (is_replaying()) {
    extend(*script_, detail);
    ++script_;
    ++scripted_;
    check_expectations();
  }
}

void Timeline::steer(Turn turn, Detail detail) {
  if (game().running()) {
    forget_future();
    extend(turn, detail);
  }
}

void Timeline::forget_future() {
  steered_ = true;
  food_.take_over_after(position_);
  if (position_ < latest_) {
    latest_ = position_;
    scripted_ = std::min(scripted_, position_);
    headings_.resize(static_cast<std::size_t>(position_));
    while (!checkpoints_.empty() && move_of(checkpoints_.back()) > position_) {
      checkpoints_.pop_back();
    }
  }
}

void Timeline::step(Direction heading, Detail detail) {
  in_every_lane([&](std::size_t i) { lanes_[i].step(heading, detail); });
  ++position_;
}

// Makes a move that has not been made before.
void Timeline::extend(Turn turn, Detail detail) {
  const Direction heading = game().heading_after(turn);
  ++latest_;
  if (history_ != History::none) {
    headings_.push_back(heading);  // first, so that a recording includes a move that throws
  } else {
    food_.forget();
  }
  step(heading, detail);
  check_agreement();

  // A checkpoint copies the food, so much food makes them rarer.
  const std::int64_t gap = std::max<std::int64_t>(kCheckpointGap, std::ssize(game().state().food));
  const std::int64_t due =
      checkpoints_.empty() ? kFirstCheckpoint : move_of(checkpoints_.back()) + gap;
  if (history_ == History::rewind && position_ >= due && game().running()) {
    std::vector<Lane::Checkpoint>& checkpoint = checkpoints_.emplace_back();
    for (const Lane& lane : lanes_) {
      checkpoint.push_back({lane.game().state(), lane.total()});
    }
  }
}

void Timeline::back() {
  if (position_ == 0 || history_ != History::rewind) {
    return;
  }
  // The checkpoint lies before the target, so that the move which led there is seen again.
  const std::int64_t target = position_ - 1;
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
  position_ = game().state().moves;
  while (position_ < target) {
    forward(position_ + 1 == target ? Detail::addresses : Detail::counts);
  }
}

// The body is the head's own trail, so a checkpoint need not store it.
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

void Timeline::check_agreement() const {
  if (lanes_.size() == 1) {
    return;
  }
  const GameState& expected = game().state();
  const std::vector<Cell> body = game().snake().segments();
  for (const Lane& lane : lanes_) {
    const GameState& state = lane.game().state();
    std::string_view matter;
    if (state.status != expected.status) {
      matter = "the status";
    } else if (state.score != expected.score || state.food != expected.food) {
      matter = "the food";
    } else if (&lane.game() != &game() && lane.game().snake().segments() != body) {
      matter = "the body";
    }
    if (!matter.empty()) {
      throw std::logic_error(fmt::format("{} disagrees with {} about {} at move {}", lane.name(),
                                         lanes_[leader_].name(), matter, position_));
    }
  }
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
