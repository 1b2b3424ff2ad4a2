#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string_view>

#include "console/keys.hpp"
#include "console/screen.hpp"

namespace console {

using Clock = std::chrono::steady_clock;

struct Event {
  enum class Kind : std::uint8_t {
    key,
    deadline,
    resized,
    resumed,  // after Ctrl-Z and `fg`; the screen must be drawn again
    stop,     // a stop request (process.hpp), or the terminal has gone
  };

  Kind kind;
  Key key{};
};

// There is no terminal to draw on. what() says why.
class NoTerminal : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The terminal in full-screen mode. Its modes, cursor and screen are put back by the destructor,
// by Ctrl-Z, and by any fatal signal that can be caught. Only one may exist at a time.
class Terminal {
 public:
  // Throws NoTerminal, having written nothing.
  Terminal();
  ~Terminal();
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;

  Size size() const;
  Abilities abilities() const;

  // One write, unless the terminal takes less than all of it.
  void write(std::string_view bytes);

  // Sleeps until something happens. Without a deadline it never wakes by itself.
  Event wait(std::optional<Clock::time_point> deadline);

 private:
  struct Backend;
  std::unique_ptr<Backend> backend_;
};

// The alternate screen, no cursor, and no wrapping at the right edge.
inline constexpr std::string_view kEnterFullScreen = "\x1b[?1049h\x1b[?25l\x1b[?7l";
inline constexpr std::string_view kLeaveFullScreen = "\x1b[m\x1b[?7h\x1b[?25h\x1b[?1049l";

}  // namespace console
