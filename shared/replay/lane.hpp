#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "game/game.hpp"
#include "replay/node_labels.hpp"
#include "replay/probe.hpp"

namespace snake {

// A game as one variant plays it, with what it has cost. A race has one lane for each variant.
class Lane {
 public:
  // Enough to go on from a move, given the body.
  struct Checkpoint {
    GameState state;
    Cost total;
  };

  // The running total when the snake reached a length. A very long snake keeps only some.
  struct TotalAtLength {
    std::int64_t length;
    std::int64_t moves;
    std::uint64_t accesses;
  };

  explicit Lane(const Variant& variant) : variant_(&variant) {}

  void start(const Setup& setup, FoodSource& food);
  void resume(const Setup& setup, FoodSource& food, const Checkpoint& checkpoint,
              std::span<const Cell> body);
  void step(Turn turn, Detail detail);

  // Makes the moves with Detail::totals.
  void play(std::span<const Direction> turns);

  std::string_view name() const { return variant_->name; }
  const Game& game() const { return *game_; }
  const Probe& probe() const { return *probe_; }

  // Over the moves so far. Setting up is left out, and so is a fatal move, which is not counted.
  const Cost& total() const { return total_; }
  std::span<const TotalAtLength> totals_by_length() const { return totals_by_length_; }

  // The labels of the nodes in a diagram of this position. Once they have been asked for, each new
  // node is labelled as it appears, so that stepping back gives it the same label again.
  const NodeLabels& labels(const Diagram& diagram) const;

  // For a variant that has gone wrong: its destructor might crash or hang, so it is never run.
  void skip_destructor() { game_.get_deleter().skip = true; }

 private:
  struct Deleter {
    bool skip;
    void operator()(Game* game) const;
  };

  SnakeFactory factory();
  std::span<const Direction> advance(std::span<const Direction> turns, Detail detail);
  void label_new_nodes();

  const Variant* variant_;
  std::unique_ptr<Game, Deleter> game_{nullptr, Deleter{false}};
  Probe* probe_ = nullptr;  // the game owns it
  mutable NodeLabels labels_;
  mutable bool keeps_labels_ = false;
  Cost total_;
  std::vector<TotalAtLength> totals_by_length_;
};

}  // namespace snake
