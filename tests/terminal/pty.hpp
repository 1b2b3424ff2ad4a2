// A real program in a pseudo-terminal: keys in, screen out.
#pragma once

#include <sys/types.h>
#include <termios.h>

#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace snake {

// The status line of a game that waits for its first key.
inline constexpr const char* kReady = "Press an arrow key to start. ? helps, q quits.";

// What a terminal would show. It throws at any control code that it does not know.
class Display {
 public:
  void resize(int columns, int rows);
  void feed(std::string_view bytes);

  // The full screen without trailing spaces, which is still there to read after it is left.
  std::string text() const;

  // What was printed outside the full screen.
  const std::string& printed() const { return printed_; }

  bool is_full_screen() const { return changed_modes_.contains("?1049"); }
  bool is_normal() const { return changed_modes_.empty() && !styled_; }

 private:
  std::size_t take(std::string_view bytes);
  void obey(const std::string& parameters, char command);

  std::vector<std::vector<std::string>> cells_;
  std::size_t row_ = 0;
  std::size_t column_ = 0;
  std::set<std::string> changed_modes_;
  bool styled_ = false;
  std::string printed_;
  std::string unread_;
};

// Every wait is for a condition. One that is not met in half a minute throws, with the screen.
class Pty {
 public:
  // The command is for sh, with build/bin on its PATH. It should start with `exec`.
  explicit Pty(const std::string& command, int columns = 80, int rows = 24);
  ~Pty();
  Pty(const Pty&) = delete;
  Pty& operator=(const Pty&) = delete;

  void send(std::string_view keys) const;
  void signal(int number) const;
  void resize(int columns, int rows);
  void hang_up();

  // Stops and restarts the terminal's taking of output, as a slow link would.
  void freeze() const;
  void thaw() const;

  void wait_until(std::string_view what, const std::function<bool()>& condition);
  void wait_for(std::string_view text);
  void press(std::string_view keys, std::string_view text_that_follows);

  // The status as a shell gives it: 128 more than the signal's number, for a signal.
  int wait_for_exit();
  int quit();

  const Display& display() const { return display_; }
  std::string screen() const { return display_.text(); }
  bool shows(std::string_view text) const { return screen().find(text) != std::string::npos; }
  const std::string& bytes() const { return bytes_; }

  // Whether the modes, the cursor and the screen are as they were before the program.
  bool is_restored() const;

  // Whether the program has this file open. Linux only.
  bool has_open(const std::string& file) const;

  // A number from a file of Linux's /proc, such as ("io", "syscw:"), once the program sleeps.
  long counter(const std::string& file, std::string_view name);

 private:
  bool read_output(int milliseconds);
  std::string proc(const std::string& file) const;

  int master_;
  int slave_ = -1;
  pid_t pid_ = -1;
  termios first_modes_{};
  Display display_;
  std::string bytes_;
};

}  // namespace snake
