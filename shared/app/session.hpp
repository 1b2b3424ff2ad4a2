#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>

#include "app/keeper.hpp"
#include "app/turn_queue.hpp"
#include "console/keys.hpp"
#include "game/autopilot.hpp"

namespace snake {

// Everything that happens between starting a program and quitting it, driven by keys and ticks.
// It knows neither the terminal nor the time.
class Session {
 public:
  enum class Phase : std::uint8_t { waiting, running, paused, over };

  Session(const Options& options, const Lineup& lineup, Keeper& keeper);

  void press(console::Key key);

  // Makes one move, while the phase is `running`.
  void tick();

  void pause();

  // Hands the game to the keeper. Call it however the session ends.
  void close();

  const Timeline& timeline() const { return *timeline_; }
  Phase phase() const;
  bool wants_to_quit() const { return quit_; }
  bool shows_help() const { return help_; }
  bool is_on_autopilot() const { return autopilot_on_; }
  bool is_fast() const { return fast_; }
  std::int64_t best_score() const { return best_score_; }

  // The lane whose memory is shown, if the view is open.
  const Lane* watched_lane() const { return xray_ ? &timeline_->lanes()[watched_] : nullptr; }

  // The pace, after --tick, the speed keys and fast forward.
  std::chrono::microseconds tick_length() const;
  int moves_a_tick() const;

 private:
  void start(GameFile file);
  void steer(Direction direction);
  void command(char letter);
  void advance();
  void step_forward();
  void step_back();
  void restart();
  void toggle_autopilot();
  void keep_score();

  const Options& options_;
  const Lineup& lineup_;
  Keeper& keeper_;
  std::unique_ptr<Timeline> timeline_;
  std::optional<Autopilot> pilot_;
  TurnQueue turns_;

  Phase phase_ = Phase::waiting;
  bool autopilot_on_;
  bool xray_;
  std::size_t watched_ = 0;
  bool help_ = false;
  bool fast_ = false;
  bool quit_ = false;
  int speed_ = 0;  // presses of + less presses of -

  bool score_counts_ = false;  // the player has made every move, and taken none back
  std::int64_t best_score_ = 0;
};

}  // namespace snake
