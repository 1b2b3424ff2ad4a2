// Keeps what a variant prints out of the game's screen and out of its JSON. It works on file
// descriptors, so std::cout, std::cerr and printf are all caught.
#pragma once

#include <cstddef>
#include <cstdio>
#include <optional>
#include <string>
#include <vector>

namespace snake {

// While it lives, what is written to the descriptor `from` goes to `to`.
class Redirection {
 public:
  Redirection(int from, int to);
  ~Redirection();
  Redirection(const Redirection&) = delete;
  Redirection& operator=(const Redirection&) = delete;

  // Where `from` led before, or null if it was closed.
  std::FILE* original() const { return original_; }

 private:
  int from_;
  std::FILE* original_;
};

// While it lives, standard output goes to standard error.
class PrintsToStandardError {
 public:
  // For the program's own result. Null if standard output is closed.
  std::FILE* real_output() const { return redirection_.original(); }

 private:
  Redirection redirection_{1, 2};
};

// While it lives, the last lines printed to the terminal are kept in `lines` instead.
class PrintCapture {
 public:
  static constexpr std::size_t kMostLines = 20;

  explicit PrintCapture(std::vector<std::string>& lines);
  ~PrintCapture();
  PrintCapture(const PrintCapture&) = delete;
  PrintCapture& operator=(const PrintCapture&) = delete;

  // Brings `lines` up to date. Between two calls, text beyond about 64 KB is lost.
  void collect();

 private:
  void add(char byte);

  std::vector<std::string>& lines_;
  std::string last_line_;  // as it was printed, if it has not ended yet
  int pipe_end_ = -1;
  std::optional<Redirection> output_;
  std::optional<Redirection> errors_;
};

}  // namespace snake
