// A session in a scratch folder, played with keys and read from its screen.
#pragma once

#include <optional>
#include <string>

#include "app/modes.hpp"
#include "tests/app/games.hpp"
#include "tests/support/scratch.hpp"
#include "tui/frame.hpp"
#include "tui/session.hpp"

namespace snake {

using Phase = Session::Phase;

class Playing : public Scratch {
 protected:
  void start(const std::string& game) {
    write("game.snake", game);
    options_.file = "game.snake";
    session_.emplace(load_game(options_), lineup_, session_settings(options_),
                     saver_.emplace(options_));
  }

  // Presses each key; '_' lets a tick pass.
  void type(std::string_view keys) {
    for (const char key : keys) {
      if (key != '_') {
        session_->press({console::Key::Code::character, key});
      } else if (session_->phase() == Phase::running) {
        session_->tick();
      }
    }
  }

  const GameState& state() const { return session_->timeline().game().state(); }
  std::string screen(console::Size window = {80, 24}) const {
    return draw_frame(*session_, look_for(session_->timeline().file().setup.rules), window).text();
  }

  Options options_;
  Lineup lineup_ = lineup_of({"ring"});
  std::optional<GameSaver> saver_;
  std::optional<Session> session_;
};

}  // namespace snake
