// Child processes, threads and files.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "support/error.hpp"
#include "support/files.hpp"

namespace snake::grader {

// Thrown by run_child() after Ctrl-C, SIGTERM or SIGHUP, once the child is gone.
class Interrupted : public std::exception {};

void catch_interrupts();

inline constexpr std::uint64_t kMegabyte = 1 << 20;

struct Limits {
  int seconds;                      // on the clock, for a child that sleeps
  std::uint64_t file_bytes;         // its output is a file too
  std::uint64_t address_space = 0;  // 0 leaves a limit as it is
  std::uint64_t stack_bytes = 0;
};

struct Ending {
  int status = 0;  // if there was no signal
  int signal = 0;
  bool timed_out = false;
  std::string output{};  // standard output and error together

  bool succeeded() const { return status == 0 && signal == 0; }
};

inline constexpr int kCannotStart = 127;  // the status if there is no such program

// Runs a program in `folder`, which is made if need be, with no input and without a shell.
Ending run_child(const std::vector<std::string>& command, const fs::path& folder,
                 const Limits& limits);

// Calls task(0) to task(count - 1) on `jobs` threads, and passes on an exception.
void in_parallel(std::size_t count, int jobs, const std::function<void(std::size_t)>& task);

// A new folder that is removed with this object.
class ScratchFolder {
 public:
  ScratchFolder();
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

// Replaces the file whole or not at all, and makes its folder. Throws std::runtime_error.
void write_file(const fs::path& path, std::string_view text);

// Throws what write_file() would, before any work is done.
void expect_writable(const fs::path& path);

}  // namespace snake::grader
