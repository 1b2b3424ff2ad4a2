// Where new food comes from.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "core/snake.hpp"

namespace snake {

struct FoodOrder {
  const Snake& snake;
  Rng& rng;
  std::size_t count;  // at least 1, and at most the number of empty cells
  std::int64_t move;  // the move just made, or 0 at the start
};

class FoodSource {
 public:
  virtual ~FoodSource() = default;

  // Puts at most order.count different empty cells into `batch`, which arrives empty.
  virtual void supply(const FoodOrder& order, std::vector<Cell>& batch) = 0;
};

// One food of a game file's list.
struct ListedFood {
  Cell cell;
  std::int64_t move = 0;  // it is held back until this move has been made
  int line = 0;           // in its game file, for an error message
};

struct FoodPlan {
  enum class Kind : std::uint8_t { random, listed, none };

  Kind kind = Kind::random;
  std::vector<ListedFood> list{};
};

// A listed cell was not empty when its turn came.
class FoodError : public std::runtime_error {
 public:
  FoodError(const std::string& message, int line) : std::runtime_error(message), line_(line) {}
  int line() const { return line_; }

 private:
  int line_;
};

// Food by a plan: the variant's own choice, a list, or none. With a list the variant still chooses,
// so that a replay costs what the first game did.
class PlannedFood final : public FoodSource {
 public:
  explicit PlannedFood(FoodPlan plan = {}) : plan_(std::move(plan)) {}

  // Throws FoodError, unless someone has taken over.
  void supply(const FoodOrder& order, std::vector<Cell>& batch) override;

  // The player or the autopilot steers from now on: a listed cell that is not empty is skipped,
  // and after the list food is random.
  void take_over() { taken_over_ = true; }

  // How much of the list has been used. Stepping back through a game rewinds it.
  std::size_t used() const { return used_; }
  void rewind(std::size_t used) { used_ = used; }

 private:
  void follow_list(const FoodOrder& order, std::vector<Cell>& batch);
  void use_rest_of_list(const FoodOrder& order, std::vector<Cell>& batch);

  FoodPlan plan_;
  std::size_t used_ = 0;
  bool taken_over_ = false;
};

// The variant's own choice of `out.size()` cells. Throws std::logic_error if one is off the board.
void choose_food(const FoodOrder& order, std::span<Cell> out);

// Has the variant choose `count` cells, and ignores them. Call it when the food is known already:
// a replay then costs what the first game did, and leaves the Rng in the same state.
void choose_food_and_discard(const FoodOrder& order, std::size_t count);

}  // namespace snake
