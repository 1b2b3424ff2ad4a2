#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <stdexcept>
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

// The first move after which a lane's game differs from the leader's.
class Disagreement : public std::logic_error {
 public:
  Disagreement(const std::string& message, std::size_t lane_index, std::int64_t move_number)
      : std::logic_error(message), lane(lane_index), move(move_number) {}

  std::size_t lane;
  std::int64_t move;
};

// One game from its start to its latest move, and a position in it. Every lane makes every move.
// The file's moves come first. Steering drops the moves after the position and makes a new one.
//
// Making a new move throws InputError if the file's food is blocked, or a Disagreement.
class Timeline {
 public:
  Timeline(GameFile file, const Lineup& lineup, History history = History::rewind);
  Timeline(const Timeline&) = delete;
  Timeline& operator=(const Timeline&) = delete;

  const GameFile& file() const { return file_; }
  std::span<const Lane> lanes() const { return lanes_; }
  const Lane& leader() const { return lanes_[leader_]; }
  const Game& game() const { return leader().game(); }

  // The moves made up to here, a fatal one included.
  std::int64_t position() const;

  // Whether the next move is one of the file's.
  bool is_replaying() const;

  // Whether the next move is known: one of the file's, or one that was stepped back over.
  bool has_future() const { return position() < std::ssize(headings_) || is_replaying(); }

  bool was_steered() const { return steered_; }
  bool has_moves() const { return position() > 0 || !headings_.empty(); }

  // The direction of each move up to the latest. Empty with History::none.
  std::span<const Direction> headings() const { return headings_; }

  // Set if the lanes differ after the latest move, or from the start.
  const std::optional<Disagreement>& disagreement() const { return disagreement_; }

  // Makes the known next move. With Detail::totals it makes many, but at most `most`, unless each
  // has to be remembered or compared.
  void forward(Detail detail = Detail::counts, std::int64_t most = 1);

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
  void play_file_moves(std::int64_t most);
  void extend(Turn turn, Detail detail);
  void step(Direction heading, Detail detail);
  void compare_lanes();
  std::optional<Disagreement> find_disagreement() const;
  void check_expectations();
  std::vector<Cell> body_at(const GameState& state) const;

  GameFile file_;
  History history_;
  FoodLog food_;
  std::vector<Lane> lanes_;
  std::size_t leader_;

  std::vector<Direction> headings_;
  std::int64_t moves_from_file_;       // all of the file's, or those before someone steered
  MoveList::Iterator next_file_move_;  // the first that has never been made
  bool steered_ = false;
  std::vector<std::vector<Lane::Checkpoint>> checkpoints_;
  std::vector<std::string> unmet_;
  std::optional<Disagreement> disagreement_;
};

}  // namespace snake
