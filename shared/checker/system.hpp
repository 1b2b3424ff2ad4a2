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

// The first such signal asks for an orderly end. A second one, or five seconds, ends the program.
void catch_interrupts();
bool was_interrupted();

// The machine cannot build or run correct code, so no mark may be given.
class MachineFault : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// What is plainly wrong with this machine, such as a full disk, as whole sentences. Often nothing.
std::string machine_troubles();

struct Limits {
  int seconds;                      // on the clock, for a child that sleeps
  std::uint64_t file_bytes;         // its output is a file too
  std::uint64_t address_space = 0;  // 0 leaves a limit as it is
  int processor_seconds = 0;
  std::vector<std::string> environment{};  // NAME=value, in place of the checker's own
};

struct Ending {
  int status = 0;  // if there was no signal
  int signal = 0;
  bool timed_out = false;
  std::string output{};  // standard output and error together

  bool succeeded() const { return status == 0 && signal == 0; }
};

inline constexpr int kCannotStart = 127;  // the status if there is no such program

// Runs a program in `folder`, which is made if need be, with no input and without a shell. It gets
// the C locale, and no preloaded library, which would stop a sanitizer from starting.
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

// replace_file(), after making the folder.
void write_file(const fs::path& path, std::string_view text);

// Throws what write_file() would, before any work is done.
void expect_writable(const fs::path& path);

}  // namespace snake::grader
