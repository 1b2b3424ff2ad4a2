#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>

#include "console/keys.hpp"
#include "game/autopilot.hpp"
#include "replay/timeline.hpp"
#include "tui/turn_queue.hpp"

namespace snake {

// What a session needs from the program around it, since it reads and writes no file itself.
class SessionHost {
 public:
  virtual ~SessionHost() = default;

  // The game to play after a restart, given the one that was played last.
  virtual GameFile game_after_restart(GameFile last) = 0;

  virtual std::int64_t best_score(const GameFile& file) = 0;

  // These two must not throw.
  virtual void save_score(const GameFile& file, std::int64_t score) = 0;
  virtual void save_game(const Timeline& timeline) = 0;
};

struct SessionSettings {
  std::optional<int> tick_ms{};  // in place of the rules' own pace
  bool autopilot = false;
  bool xray = false;
  bool paused = false;
};

// Everything that happens between starting a program and quitting it, driven by keys and ticks.
// It knows neither the terminal nor the time.
class Session {
 public:
  enum class Phase : std::uint8_t { waiting, running, paused, over };

  Session(GameFile file, const Lineup& lineup, const SessionSettings& settings, SessionHost& host);

  void press(console::Key key);

  // Makes one move, while the phase is `running`.
  void tick();

  void pause();

  // Hands the game to the host. Call it however the session ends.
  void close();

  const Timeline& timeline() const { return *timeline_; }
  Phase phase() const;

  // Whether the position is the move at which a variant of a race went wrong. The game is over.
  bool is_at_disagreement() const;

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
  void make_move();
  void step_forward();
  void step_back();
  void restart();
  void toggle_autopilot();
  void save_score();

  std::optional<int> tick_ms_;
  const Lineup& lineup_;
  SessionHost& host_;
  std::unique_ptr<Timeline> timeline_;
  std::optional<Autopilot> pilot_;
  TurnQueue turns_;

  Phase phase_ = Phase::waiting;
  bool starts_paused_;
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
