#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "gamefile/gamefile.hpp"
#include "replay/food_log.hpp"
#include "replay/lane.hpp"

namespace snake {

// The variants that play one game. The leader chooses the food for all.
struct Lineup {
  std::vector<const Variant*> variants;
  std::size_t leader = 0;
};

// What a timeline must be able to do, which decides how much it remembers.
enum class History : std::uint8_t { none, record, rewind };

// One game from its start to its latest move, played by every lane in lockstep, and a position in
// it. The file's moves come first; anyone who steers starts a new future from the position.
//
// Making a move throws InputError if the file's food is blocked, and std::logic_error if the lanes
// disagree.
class Timeline {
 public:
  Timeline(GameFile file, const Lineup& lineup, History history = History::rewind);
  Timeline(const Timeline&) = delete;
  Timeline& operator=(const Timeline&) = delete;

  const GameFile& file() const { return file_; }
  std::span<const Lane> lanes() const { return lanes_; }
  const Game& game() const { return lanes_[leader_].game(); }

  // The moves made up to here, a fatal one included.
  std::int64_t position() const { return position_; }

  // Whether the next move is one of the file's.
  bool is_replaying() const;

  // Whether the next move is known: one of the file's, or one that was stepped back over.
  bool has_future() const { return position_ < latest_ || is_replaying(); }

  bool was_steered() const { return steered_; }
  bool has_moves() const { return latest_ > 0; }

  // Makes the known next move.
  void forward(Detail detail = Detail::counts);

  // Forgets the future, and makes a new move.
  void steer(Turn turn, Detail detail = Detail::counts);
  void forget_future();

  // Undoes one move by playing the game again up to the one before.
  void back();

  // The file's expect- lines that failed after its last move; none until that move is made.
  const std::vector<std::string>& unmet() const { return unmet_; }

  // Every move up to the latest, and the food that appeared.
  GameFile recording() const;

 private:
  template <typename Action>
  void in_every_lane(Action action);
  void extend(Turn turn, Detail detail);
  void step(Direction heading, Detail detail);
  void check_agreement() const;
  void check_expectations();
  std::vector<Cell> body_at(const GameState& state) const;

  GameFile file_;
  History history_;
  FoodLog food_;
  std::vector<Lane> lanes_;
  std::size_t leader_;

  MoveList::Iterator script_;  // the first of the file's moves that has not been made
  std::int64_t scripted_ = 0;  // how many of the moves so far were the file's
  bool steered_ = false;
  std::vector<Direction> headings_;
  std::vector<std::vector<Lane::Checkpoint>> checkpoints_;
  std::int64_t position_ = 0;
  std::int64_t latest_ = 0;
  std::vector<std::string> unmet_;
};

}  // namespace snake
