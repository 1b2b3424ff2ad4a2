#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/select.h>
#include <termios.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cctype>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <deque>
#include <system_error>

#include "console/process.hpp"
#include "console/signals_posix.hpp"
#include "console/terminal.hpp"

namespace console {
namespace {

// How long a lone Esc waits for the rest of a sequence, and how long half a sequence is kept.
constexpr std::chrono::milliseconds kEscapeWait{75};
constexpr std::chrono::milliseconds kSequenceWait{1000};
constexpr int kFrozenMicroseconds = 300'000;

// Marked text can be told from keys, and is ignored.
constexpr std::string_view kMarkPastes = "\x1b[?2004h";
constexpr std::string_view kUnmarkPastes = "\x1b[?2004l";

// Globals, because a signal handler restores them too.
termios normal_modes;
int screen_descriptor = -1;  // a copy of standard output, which the program may then redirect
std::atomic<bool> full_screen = false;

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

bool wait_for_room(timeval* timeout) {
  fd_set writable;
  FD_ZERO(&writable);
  FD_SET(screen_descriptor, &writable);
  return select(screen_descriptor + 1, nullptr, &writable, nullptr, timeout) > 0;
}

// Whether the terminal took all of it. A frozen one cannot hold up a program that must stop.
bool write_all(std::string_view bytes) {
  while (!bytes.empty()) {
    if (timeval patience{0, kFrozenMicroseconds}; stop_requested() && !wait_for_room(&patience)) {
      return false;
    }
    const ssize_t count = ::write(screen_descriptor, bytes.data(), bytes.size());
    if (count >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(count));
    } else if (errno == EAGAIN) {  // another program left the terminal non-blocking
      wait_for_room(nullptr);
    } else if (errno != EINTR) {
      return false;
    }
  }
  return true;
}

// Keys arrive at once and unechoed. Ctrl-C and Ctrl-Z still send signals; Ctrl-S does not freeze.
bool enter_full_screen() {
  // In the background the modes are the shell's own, so tcdrain() first waits for the foreground.
  if (!full_screen && (tcdrain(STDIN_FILENO) != 0 || tcgetattr(STDIN_FILENO, &normal_modes) != 0)) {
    return false;
  }
  termios modes = normal_modes;
  modes.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO | IEXTEN);
  modes.c_lflag |= ISIG;
  modes.c_iflag &= ~static_cast<tcflag_t>(IXON | ISTRIP);
  modes.c_cc[VMIN] = 1;
  modes.c_cc[VTIME] = 0;
  const bool entered = full_screen.exchange(true);  // first, in case a signal comes in between
  if (tcsetattr(STDIN_FILENO, TCSANOW, &modes) != 0) {
    return false;
  }
  if (!entered) {
    write_all(kEnterFullScreen);
    write_all(kMarkPastes);
  }
  return true;
}

void leave_full_screen() {
  if (full_screen.exchange(false)) {
    // Keys meant for this program must not reach the shell. The flush comes second, because
    // macOS sets PENDIN when the modes are restored, and only a flush clears it.
    tcsetattr(STDIN_FILENO, TCSANOW, &normal_modes);
    tcflush(STDIN_FILENO, TCIFLUSH);
    if (write_all(kUnmarkPastes)) {
      write_all(kLeaveFullScreen);
    }
  }
}

// Whether there is input to read. select() and not poll(), which fails on a macOS terminal.
bool sleep_until(std::optional<Clock::time_point> deadline) {
  fd_set readable;
  FD_ZERO(&readable);
  FD_SET(STDIN_FILENO, &readable);
  FD_SET(signals::wake_up_pipe(), &readable);
  timeval timeout{};
  if (deadline) {
    const auto left = std::chrono::ceil<std::chrono::microseconds>(*deadline - Clock::now());
    const std::int64_t micros = std::max<std::int64_t>(left.count(), 0);
    timeout.tv_sec = static_cast<time_t>(micros / 1'000'000);
    timeout.tv_usec = static_cast<suseconds_t>(micros % 1'000'000);
  }
  if (select(signals::wake_up_pipe() + 1, &readable, nullptr, nullptr,
             deadline ? &timeout : nullptr) <= 0) {
    return false;
  }
  if (FD_ISSET(signals::wake_up_pipe(), &readable)) {
    signals::drain_wake_up_pipe();
    return false;  // a signal comes first: Ctrl-C and Ctrl-Z throw pending input away
  }
  return true;
}

}  // namespace

struct Terminal::Backend {
  KeyDecoder decoder;
  std::deque<Key> keys;
  Clock::time_point last_input;
  bool closed = false;
  bool must_resume = false;

  void keep(std::optional<Key> key) {
    if (key) {
      keys.push_back(*key);
    }
  }

  void read_input() {
    std::array<char, 1024> bytes{};
    const ssize_t count = read(STDIN_FILENO, bytes.data(), bytes.size());
    if (count <= 0) {
      closed = count == 0 || (errno != EINTR && errno != EAGAIN);
      return;
    }
    if (Clock::now() > last_input + kSequenceWait && !decoder.holds_escape()) {
      decoder.expire();
    }
    last_input = Clock::now();
    for (const char byte : std::string_view(bytes.data(), static_cast<std::size_t>(count))) {
      keep(decoder.feed(byte));
    }
  }

  // What has happened already, most urgent first.
  std::optional<Event> take_event() {
    while (!closed && !stop_requested()) {
      if (signals::take(SIGTSTP)) {
        leave_full_screen();
        signals::suspend();
        must_resume = true;
      } else if (signals::take(SIGCONT) || must_resume) {
        // After `bg` this stops the program again, and the signal that ends the stop interrupts it.
        must_resume = !enter_full_screen();
        if (!must_resume) {
          return Event{Event::Kind::resumed};
        }
        closed = errno != EINTR;
      } else if (signals::take(SIGWINCH)) {
        return Event{Event::Kind::resized};
      } else if (keys.empty()) {
        return std::nullopt;
      } else {
        const Key key = keys.front();
        keys.pop_front();
        return Event{Event::Kind::key, key};
      }
    }
    return Event{Event::Kind::stop};
  }
};

Terminal::Terminal() : backend_(std::make_unique<Backend>()) {
  if (isatty(STDIN_FILENO) == 0) {
    throw NoTerminal("standard input is not a terminal");
  }
  if (isatty(STDOUT_FILENO) == 0) {
    throw NoTerminal("standard output is not a terminal");
  }
  if (environment("TERM") == "dumb") {
    throw NoTerminal("this terminal cannot move its cursor (TERM=dumb)");
  }
  screen_descriptor = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  if (screen_descriptor < 0) {
    throw std::system_error(errno, std::generic_category(), "cannot open the terminal");
  }
  signals::catch_terminal_signals(leave_full_screen);
  std::atexit(leave_full_screen);
  backend_->must_resume = !enter_full_screen();
}

Terminal::~Terminal() {
  leave_full_screen();
  signals::release_terminal_signals();
  close(screen_descriptor);
}

Size Terminal::size() const {
  winsize window{};
  if (ioctl(screen_descriptor, TIOCGWINSZ, &window) != 0 || window.ws_col == 0 ||
      window.ws_row == 0) {
    return {80, 24};  // a serial line does not say
  }
  return {window.ws_col, window.ws_row};
}

// The variables are read directly, because the locale that they name may not be installed here.
Abilities Terminal::abilities() const {
  std::string locale;
  for (const char* name : {"LANG", "LC_CTYPE", "LC_ALL"}) {
    if (!environment(name).empty()) {
      locale = environment(name);
    }
  }
  for (char& letter : locale) {
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  }
  const bool unicode = locale.find("utf-8") != locale.npos || locale.find("utf8") != locale.npos;
  const std::string language = locale.substr(0, locale.find_first_of("_.-"));
  const bool east_asian = language == "zh" || language == "ja" || language == "ko";
  return {.color = environment("NO_COLOR").empty(),
          .unicode = unicode,
          .narrow_symbols = unicode && !east_asian};
}

void Terminal::write(std::string_view bytes) {
  if (full_screen && !write_all(bytes)) {
    backend_->closed = true;
  }
}

Event Terminal::wait(std::optional<Clock::time_point> deadline) {
  Backend& input = *backend_;
  bool looked = false;  // at the keyboard, which even a deadline in the past must not starve
  while (true) {
    if (const std::optional<Event> event = input.take_event()) {
      return *event;
    }
    if (looked && deadline && Clock::now() >= *deadline) {
      return {Event::Kind::deadline};
    }
    const Clock::time_point escape_due = input.last_input + kEscapeWait;
    std::optional<Clock::time_point> wake = deadline;
    if (input.decoder.holds_escape()) {
      wake = std::min(escape_due, deadline.value_or(escape_due));
    }
    const bool last_look = input.decoder.holds_escape() && Clock::now() >= escape_due;
    if (sleep_until(wake)) {
      input.read_input();
    } else if (last_look) {
      input.keep(input.decoder.expire());
    }
    looked = true;
  }
}

}  // namespace console
