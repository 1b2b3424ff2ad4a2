// The ways to run a game. Each leaves its recording and its messages with the saver.
#pragma once

#include <functional>

#include "app/game_saver.hpp"
#include "game/autopilot.hpp"

namespace snake {

SessionSettings session_settings(const Options& options);

// In the terminal, until the player quits. Throws console::NoTerminal.
void run_in_terminal(const Options& options, const Lineup& lineup, GameSaver& saver);

// To the end, and then prints the result as JSON: an object, or for a race an array of them.
void run_headless(const Options& options, const Lineup& lineup, GameSaver& saver);

// To the end, writing the projector page. Only the race links it.
void write_page(const Options& options, const Lineup& lineup, GameSaver& saver);

// Plays with no one watching: the file's moves, and then the autopilot's if it was asked for.
class HeadlessGame {
 public:
  HeadlessGame(const Options& options, const Lineup& lineup, GameSaver& saver);

  // Makes the next move. Returns false if there is none, or the program was asked to stop.
  bool advance(Detail detail = Detail::counts);

  // Calls `work`, and then saves the game however that ended, unless some input was refused.
  // Returns false if it ended because the variants of a race disagreed.
  bool run_and_save(const std::function<void()>& work);

  const Timeline& timeline() const { return timeline_; }

 private:
  const Options& options_;
  GameSaver& saver_;
  Timeline timeline_;
  Autopilot autopilot_;
};

}  // namespace snake
