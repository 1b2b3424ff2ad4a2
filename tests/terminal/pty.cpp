#include "tests/terminal/pty.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/ioctl.h>
#include <sys/select.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <stdexcept>

namespace snake {
namespace {

void require(bool success, std::string_view what) {
  if (!success) {
    throw std::runtime_error(fmt::format("cannot {}", what));
  }
}

// A session of its own, with the terminal on all three streams and no signal ignored.
[[noreturn]] void start_shell(const std::string& script, int terminal) {
  setsid();
  ioctl(terminal, TIOCSCTTY, 0);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    dup2(terminal, stream);
  }
  for (int number = 1; number < NSIG; ++number) {
    std::signal(number, SIG_DFL);
  }
  execl("/bin/sh", "sh", "-c", script.c_str(), nullptr);
  _exit(127);
}

}  // namespace

void Display::resize(int columns, int rows) {
  cells_.resize(static_cast<std::size_t>(rows));
  for (std::vector<std::string>& row : cells_) {
    row.resize(static_cast<std::size_t>(columns), " ");
  }
}

void Display::feed(std::string_view bytes) {
  unread_ += bytes;
  std::string_view rest = unread_;
  for (std::size_t taken = 1; !rest.empty() && taken > 0; rest.remove_prefix(taken)) {
    taken = take(rest);
  }
  unread_.erase(0, unread_.size() - rest.size());
}

// Returns how many bytes it used, which is none if they are only the start of something.
std::size_t Display::take(std::string_view bytes) {
  const auto lead = static_cast<unsigned char>(bytes.front());
  if (lead == '\x1b') {
    const std::size_t end = bytes.find_first_not_of("0123456789;?", 2);
    if (end == bytes.npos) {
      return 0;
    }
    require(bytes[1] == '[', "understand an escape sequence");
    obey(std::string(bytes.substr(2, end - 2)), bytes[end]);
    return end + 1;
  }
  const std::size_t size = 1U + (lead >= 0xc0) + (lead >= 0xe0) + (lead >= 0xf0);
  if (size > bytes.size()) {
    return 0;
  }
  if (!is_full_screen()) {
    printed_ += lead == '\r' ? "" : bytes.substr(0, size);
  } else if (row_ < cells_.size() && column_ < cells_[row_].size()) {
    require(lead >= ' ' && lead != 0x7f, "draw a control code");
    cells_[row_][column_++] = bytes.substr(0, size);
  }
  return size;
}

void Display::obey(const std::string& parameters, char command) {
  if (command == 'H') {
    row_ = std::stoul(parameters) - 1;
    column_ = std::stoul(parameters.substr(parameters.find(';') + 1)) - 1;
  } else if (command == 'J' && parameters == "2" && is_full_screen()) {
    for (std::vector<std::string>& row : cells_) {
      std::fill(row.begin(), row.end(), " ");
    }
  } else if (command == 'm') {
    styled_ = !parameters.empty() && parameters != "0";
  } else if (command == 'h' || command == 'l') {
    const bool normally_on = parameters == "?7" || parameters == "?25";
    if ((command == 'h') == normally_on) {
      changed_modes_.erase(parameters);
    } else {
      changed_modes_.insert(parameters);
    }
  } else {
    require(false, fmt::format("understand ESC [{}{}", parameters, command));
  }
}

std::string Display::text() const {
  std::string text;
  for (const std::vector<std::string>& row : cells_) {
    for (const std::string& cell : row) {
      text += cell;
    }
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

Pty::Pty(const std::string& command, int columns, int rows)
    : master_(posix_openpt(O_RDWR | O_NOCTTY)) {
  require(master_ >= 0 && grantpt(master_) == 0 && unlockpt(master_) == 0, "open a terminal");
  fcntl(master_, F_SETFD, FD_CLOEXEC);
  slave_ = open(ptsname(master_), O_RDWR | O_NOCTTY | O_CLOEXEC);
  require(slave_ >= 0 && tcgetattr(slave_, &first_modes_) == 0, "open the terminal's other end");
  resize(columns, rows);
  const std::string script =
      "ulimit -c 0; unset NO_COLOR LC_ALL LC_CTYPE ENV\n"
      R"(export HOME="$PWD" PATH="$BIN:$PATH" TERM=xterm LANG=en_GB.UTF-8; )" +
      command;
  pid_ = fork();
  require(pid_ >= 0, "start a process");
  if (pid_ == 0) {
    start_shell(script, slave_);
  }
}

Pty::~Pty() {
  hang_up();
  if (pid_ > 0) {
    kill(pid_, SIGKILL);
    waitpid(pid_, nullptr, 0);
  }
}

void Pty::send(std::string_view keys) const {
  require(write(master_, keys.data(), keys.size()) == std::ssize(keys), "send keys");
}

void Pty::signal(int number) const { require(pid_ > 0 && kill(pid_, number) == 0, "signal"); }
void Pty::freeze() const { require(tcflow(slave_, TCOOFF) == 0, "stop the output"); }
void Pty::thaw() const { require(tcflow(slave_, TCOON) == 0, "restart the output"); }

void Pty::resize(int columns, int rows) {
  display_.resize(columns, rows);
  winsize window{static_cast<unsigned short>(rows), static_cast<unsigned short>(columns), 0, 0};
  require(ioctl(slave_, TIOCSWINSZ, &window) == 0, "resize the terminal");
}

void Pty::hang_up() {
  if (master_ >= 0) {
    close(slave_);
    close(master_);
    master_ = slave_ = -1;
  }
}

bool Pty::read_output(int milliseconds) {
  fd_set readable;
  FD_ZERO(&readable);
  if (master_ >= 0) {
    FD_SET(master_, &readable);
  }
  timeval timeout{0, suseconds_t{milliseconds} * 1000};
  if (select(master_ + 1, &readable, nullptr, nullptr, &timeout) <= 0) {
    return false;
  }
  std::array<char, 16384> block{};
  const ssize_t count = std::max<ssize_t>(read(master_, block.data(), block.size()), 0);
  const std::string_view output(block.data(), static_cast<std::size_t>(count));
  bytes_ += output;
  display_.feed(output);
  return count > 0;
}

void Pty::wait_until(std::string_view what, const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(30);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) {
      throw std::runtime_error(
          fmt::format("waited in vain for {}:\n{}{}", what, screen(), display_.printed()));
    }
    read_output(5);
  }
}

void Pty::wait_for(std::string_view text) {
  wait_until(text, [&] { return shows(text); });
}

void Pty::press(std::string_view keys, std::string_view text_that_follows) {
  send(keys);
  wait_for(text_that_follows);
}

int Pty::wait_for_exit() {
  int status = 0;
  wait_until("the program's end", [&] { return waitpid(pid_, &status, WNOHANG) == pid_; });
  pid_ = -1;
  while (read_output(0)) {
  }
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

int Pty::quit() {
  send("q");
  return wait_for_exit();
}

bool Pty::is_restored() const {
  termios modes{};
  return display_.is_normal() && tcgetattr(master_, &modes) == 0 &&
         modes.c_iflag == first_modes_.c_iflag && modes.c_oflag == first_modes_.c_oflag &&
         modes.c_lflag == first_modes_.c_lflag &&
         std::equal(modes.c_cc, modes.c_cc + NCCS, first_modes_.c_cc);
}

std::string Pty::proc(const std::string& file) const {
  std::string text;
  std::getline(std::ifstream(fmt::format("/proc/{}/{}", pid_, file)), text, '\0');
  return text;
}

bool Pty::has_open(const std::string& file) const {
  std::error_code ignored;  // the program may close a file at any moment
  const std::filesystem::directory_iterator files(fmt::format("/proc/{}/fd", pid_), ignored);
  return std::any_of(begin(files), end(files), [&](const auto& open_file) {
    return std::filesystem::equivalent(open_file, file, ignored);
  });
}

long Pty::counter(const std::string& file, std::string_view name) {
  wait_until("sleep", [&] { return proc("status").find("State:\tS") != std::string::npos; });
  while (read_output(0)) {
  }
  const std::string text = proc(file);
  return std::stol(text.substr(text.find(name) + name.size()));
}

}  // namespace snake
