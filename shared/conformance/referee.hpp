#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "conformance/failure.hpp"
#include "conformance/model.hpp"

namespace snake::conformance {

// The variant under test, and how to test it.
struct Subject {
  SnakeFactory make;
  std::uint64_t seed = 1;
  int longest = 1'000'000;  // the segments of the longest snake that is built and destroyed

  // The destructor of a snake that has broken a rule may crash, and would then get the blame.
  bool destroys_broken_snakes = true;

  // Hears of the game so far before each move, and of null after it. With this the checker can show
  // the game in which a variant hung or crashed.
  void (*watch)(const GameFile* game) = [](const GameFile*) {};

  stepping::Runner runner = stepping::run_any_snake;  // must suit the snakes that `make` gives
};

// Plays one game on a variant and on the model, and compares them after every move.
//
// Listed food appears in order, leaving out cells that are taken, so any list suits any moves.
// Random food is the variant's own choice.
class Referee final : private FoodSource {
 public:
  // The moves of `start` are not played.
  Referee(const Subject& subject, const GameFile& start, Collisions collisions);
  ~Referee() override;

  // Does nothing once a rule has been broken.
  void step(Turn turn);

  // Checks the expect- lines of a file whose moves have been played.
  void expect(const GameFile& file);

  bool running() const { return !verdict_ && model_.status == Status::running; }
  const Model& model() const { return model_; }
  const Verdict& verdict() const { return verdict_; }

 private:
  void supply(const FoodOrder& order, std::vector<Cell>& batch) override;

  void compare_snake(const Snake& snake);
  void compare_body(const Snake& snake);
  void compare_tiles(const Snake& snake);
  void compare_game();
  std::vector<Cell> cells_worth_asking() const;
  void fail(Rule rule, std::string detail, std::optional<View> actual = {});

  const Subject& subject_;
  Collisions collisions_;
  std::vector<ListedFood> menu_;
  std::size_t served_ = 0;
  std::vector<ListedFood> appeared_;
  GameFile recording_;
  Model model_;
  Model before_;  // the model one move ago
  Verdict verdict_;
  std::unique_ptr<Game> game_;
};

// Plays a whole file, and checks its expect- lines.
Verdict play(const Subject& subject, const GameFile& file, Collisions collisions);

// Plays a whole file, and checks that the snake frees all that it allocated.
Verdict play_and_look_for_leaks(const Subject& subject, const GameFile& file);

// Destroys a snake, or a game with one, unless it is broken and the subject asks not to.
template <typename Owned>
void discard(const Subject& subject, std::unique_ptr<Owned> owner, bool is_broken) {
  if (is_broken && !subject.destroys_broken_snakes) {
    [[maybe_unused]] const Owned* const abandoned = owner.release();
  }
}

// The listed cells from `served` on that are due and empty. Advances `served`.
std::vector<Cell> serve(const Model& model, std::span<const ListedFood> menu, std::size_t& served);

// The model after the first `moves` moves of a file whose food is not random.
Model predict(const GameFile& file, std::int64_t moves, std::size_t& served);

// Whether the variant's choice of food is on different empty cells.
Verdict judge_food(const Model& model, std::span<const Cell> batch);

}  // namespace snake::conformance
