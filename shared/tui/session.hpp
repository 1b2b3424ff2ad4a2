#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "console/keys.hpp"
#include "game/autopilot.hpp"
#include "replay/timeline.hpp"
#include "tui/level_menu.hpp"
#include "tui/turn_queue.hpp"

namespace snake {

// What a session needs from the program around it, since it reads and writes no file itself.
class SessionHost {
 public:
  virtual ~SessionHost() = default;

  // The same game, ready to be played again or as a new level: usually with a new seed.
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
  const Level* level = nullptr;         // if the first game is one
  std::optional<std::uint64_t> seed{};  // for the levels that are chosen later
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

  // With the game's file and seed, this is all that resume() needs.
  struct Progress {
    std::vector<Direction> moves{};
    std::optional<std::int64_t> steered_from{};  // the moves before this are the file's
    std::int64_t position = 0;
    bool score_counts = false;
    bool autopilot = false;
  };
  Progress progress() const;

  // Brings a new session to that point, and pauses.
  void resume(const Progress& progress);

  const Timeline& timeline() const { return *timeline_; }
  Phase phase() const;

  // Whether the position is the move at which a variant of a race went wrong. The game is over.
  bool is_at_disagreement() const;

  bool wants_to_quit() const { return quit_; }
  bool shows_help() const { return help_; }
  bool is_on_autopilot() const { return autopilot_on_; }
  bool is_fast() const { return fast_; }
  std::int64_t best_score() const { return best_score_; }
  bool score_counts() const { return score_counts_; }
  bool has_new_best() const { return has_new_best_; }

  // Each is null if there is none: the level being played, the one that a win offers, the open
  // menu.
  const Level* level() const { return level_; }
  const Level* next_level() const;
  const LevelMenu* menu() const { return menu_ ? &*menu_ : nullptr; }

  // The autopilot's planned route. Empty unless it is steering and the route is switched on.
  bool shows_route() const { return shows_route_; }
  std::vector<Cell> route() const;

  // A sentence if the autopilot has stopped eating, or cannot promise a win. Otherwise empty.
  std::string autopilot_trouble() const;

  // The lane whose memory is shown, if the view is open.
  const Lane* watched_lane() const { return xray_ ? &timeline_->lanes()[watched_] : nullptr; }

  // The pace, after --tick, the speed keys and fast forward.
  std::chrono::microseconds tick_length() const;
  int moves_a_tick() const;

 private:
  void start(GameFile file);
  void steer(Direction direction);
  void take_over();
  void command(char letter);
  void advance();
  void make_move();
  void step_forward();
  void step_back();
  void restart();
  void open_menu();
  void press_in_menu(char letter);
  void play_instead(const Level* level, GameFile file);
  Autopilot& pilot() const;
  void toggle_autopilot();
  void save_score();
  void stop_counting();  // the score so far still counts

  std::optional<int> tick_ms_;
  std::optional<std::uint64_t> seed_;
  const Lineup& lineup_;
  SessionHost& host_;
  std::unique_ptr<Timeline> timeline_;
  mutable std::optional<Autopilot> pilot_;  // made when it is first asked for a move or a route
  TurnQueue turns_;
  std::optional<std::int64_t> steered_from_;

  const Level* level_;
  std::optional<GameFile> own_game_;  // the first game, while a level is played in its place
  std::optional<LevelMenu> menu_;

  Phase phase_ = Phase::waiting;
  bool starts_paused_;
  bool autopilot_on_;
  bool xray_;
  std::size_t watched_ = 0;
  bool help_ = false;
  bool shows_route_ = false;
  bool fast_ = false;
  bool quit_ = false;
  int speed_ = 0;  // presses of + less presses of -

  bool score_counts_ = false;  // the player has made every move, and taken none back
  std::int64_t best_score_ = 0;
  bool has_new_best_ = false;
};

}  // namespace snake
