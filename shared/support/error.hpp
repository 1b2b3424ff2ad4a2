// The error for bad input, and how every program's main() reports an error.
#pragma once

#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace snake {

inline constexpr int kExitFailed = 1;
inline constexpr int kExitBadInput = 2;

// A flag or a file that is refused. what() is one line that names the cause.
class InputError : public std::runtime_error {
 public:
  // A reader of a file gives `line` if the fault is not on the line that it is reading.
  explicit InputError(const std::string& cause, int line = 0)
      : std::runtime_error(cause), line_(line) {}

  // "FILE:LINE: cause", or "FILE: cause" if the line is 0.
  InputError(std::string_view file, int line, std::string_view cause);

  int line() const { return line_; }
  bool names_a_file() const { return names_a_file_; }

 private:
  int line_;
  bool names_a_file_ = false;
};

// Writes a line to standard error. It never throws.
void print_to_stderr(std::string_view line);

// Returns the status that `work` returns. If it throws, prints one line and returns kExitBadInput
// for an InputError, or else kExitFailed. The line starts with the file at fault or the program.
int run_reporting_errors(std::string_view program, const std::function<int()>& work,
                         void (*print)(std::string_view line) = print_to_stderr);

}  // namespace snake
