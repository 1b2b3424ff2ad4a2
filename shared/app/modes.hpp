// The ways to run a game. Each leaves its recording and its messages with the keeper.
#pragma once

#include "app/keeper.hpp"
#include "game/autopilot.hpp"

namespace snake {

// In the terminal, until the player quits. Throws console::NoTerminal.
void play(const Options& options, const Lineup& lineup, Keeper& keeper);

// To the end, and then prints the result as JSON: an object, or for a race an array of them.
void run_headless(const Options& options, const Lineup& lineup, Keeper& keeper);

// To the end, writing the projector page. Only the race links it.
void write_page(const Options& options, const Lineup& lineup, Keeper& keeper);

// Plays with no one watching: the file's moves, and then the autopilot's if it was asked for.
class Driver {
 public:
  Driver(const Options& options, const Lineup& lineup, Keeper& keeper);

  // Hands the game to the keeper, however the run ended.
  ~Driver();
  Driver(const Driver&) = delete;
  Driver& operator=(const Driver&) = delete;

  // Makes the next move. Returns false if there is none, or the program was asked to stop.
  bool advance(Detail detail = Detail::counts);

  const Timeline& timeline() const { return timeline_; }

 private:
  const Options& options_;
  Keeper& keeper_;
  Timeline timeline_;
  Autopilot pilot_;
};

}  // namespace snake
