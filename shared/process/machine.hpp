// This machine's faults, Ctrl-C, threads and temporary folders.
#pragma once

#include <cstddef>
#include <functional>
#include <stdexcept>
#include <string>

#include "support/files.hpp"

namespace snake {

// The machine cannot build or run correct code, so no mark may be given.
class MachineFault : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// What is plainly wrong with this machine, such as a full disk, as whole sentences. Often nothing.
std::string machine_troubles();

// Thrown by run_program() after Ctrl-C, SIGTERM or SIGHUP, once the program is gone.
class Interrupted : public std::exception {};

// The first such signal asks for an orderly end. A second one, or five seconds, ends this program.
void catch_interrupts();
bool was_interrupted();

// Calls task(0) to task(count - 1) on `jobs` threads, and passes on an exception.
void in_parallel(std::size_t count, int jobs, const std::function<void(std::size_t)>& task);

// A new folder that is removed with this object. Its path is absolute and has no links.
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

}  // namespace snake
