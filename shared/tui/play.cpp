// The loop that joins a Session to the terminal and the clock.
#include "tui/play.hpp"

#include "console/process.hpp"
#include "console/terminal.hpp"
#include "tui/frame.hpp"
#include "tui/prints.hpp"

namespace snake {
namespace {

using console::Clock;
using console::Event;

class PlayLoop {
 public:
  PlayLoop(Session& session, const Appearance& appearance, std::vector<std::string>& printed)
      : session_(session),
        printed_(printed),
        capture_(printed),
        abilities_(appearance.ascii ? console::Abilities{terminal_.abilities().color, false, false}
                                    : terminal_.abilities()),
        theme_(appearance.theme),
        screen_(abilities_),
        window_(terminal_.size()) {}

  void run() {
    while (!session_.wants_to_quit()) {
      if (!board_is_visible()) {
        session_.pause();
      }
      if (session_.phase() != Session::Phase::running) {
        next_tick_.reset();
      } else if (!next_tick_) {
        next_tick_ = Clock::now() + session_.tick_length();
      }
      capture_.collect();
      terminal_.write(screen_.update(draw_frame(session_, look(), window_, printed_)));

      const Event event = terminal_.wait(next_tick_);
      switch (event.kind) {
        case Event::Kind::key:
          press(event.key);
          break;
        case Event::Kind::deadline:
          tick(next_tick_.value());
          break;
        case Event::Kind::resumed:
          session_.pause();
          [[fallthrough]];
        case Event::Kind::resized:
          window_ = terminal_.size();
          screen_.forget();
          break;
        case Event::Kind::stop:
          return;
      }
    }
  }

 private:
  Look look() const { return look_for(session_.timeline().file().setup.rules, theme_, abilities_); }
  bool board_is_visible() const { return fits(size_needed(session_, look()), window_); }

  void press(console::Key key) {
    // No key may change a game that cannot be seen. Closing the memory view may bring it back, and
    // the menu may have a smaller board.
    const bool harmless = session_.menu() != nullptr || key.code == console::Key::Code::escape ||
                          std::string_view("qQxXmM").find(key.character) != std::string_view::npos;
    if (!board_is_visible() && !harmless) {
      return;
    }
    // Keys leave the tick under way alone, except that a new pace applies to it.
    const auto before = session_.tick_length();
    session_.press(key);
    if (next_tick_) {
      *next_tick_ += session_.tick_length() - before;
    }
  }

  void tick(Clock::time_point due) {
    const Clock::time_point start = Clock::now();
    // A slow structure gets fewer moves per frame, so that keys are still answered.
    int moves = session_.moves_a_tick();
    do {
      session_.tick();
    } while (--moves > 0 && session_.phase() == Session::Phase::running &&
             Clock::now() < start + session_.tick_length());

    // Counting from when the tick was due avoids drift. After a stall, counting from now avoids a
    // burst of moves to catch up.
    const auto length = session_.tick_length();
    next_tick_ = (start > due + length / 2 ? start : due) + length;
  }

  Session& session_;
  const std::vector<std::string>& printed_;
  console::Terminal terminal_;
  PrintCapture capture_;  // after the terminal, which must find the real standard output
  console::Abilities abilities_;
  Theme theme_;
  console::Screen screen_;
  console::Size window_;
  std::optional<Clock::time_point> next_tick_;
};

void play_and_close(Session& session, const Appearance& appearance,
                    std::vector<std::string>& printed) {
  PlayLoop loop(session, appearance, printed);
  try {
    loop.run();
  } catch (const InputError&) {
    throw;  // a game file that is refused leaves no recording
  } catch (...) {
    session.close();
    throw;
  }
  session.close();
}

}  // namespace

void play(Session& session, const Appearance& appearance) {
  std::vector<std::string> printed;
  const auto show_printed = [&] {
    if (!printed.empty()) {
      console::print_error("The last lines that the variant printed:");
    }
    for (const std::string& line : printed) {
      console::print_error(line);
    }
  };
  try {
    play_and_close(session, appearance, printed);
  } catch (...) {
    show_printed();
    throw;
  }
  show_printed();
}

}  // namespace snake
