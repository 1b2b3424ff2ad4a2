#include "tui/prints.hpp"

#include <fcntl.h>

#include <array>
#include <iostream>
#include <string_view>

#include "support/text.hpp"

#ifdef _WIN32
#include <io.h>
#include <windows.h>
#else
#include <unistd.h>
#endif

namespace snake {
namespace {

constexpr unsigned kPipeBytes = 65'536;
constexpr std::size_t kLongestLine = 200;

// A stream that met a full pipe would otherwise stay silent for good.
void flush_prints() {
  for (std::ostream* stream : {&std::cout, &std::clog, &std::cerr}) {
    stream->flush();
    stream->clear();
  }
  for (std::FILE* file : {stdout, stderr}) {
    std::fflush(file);
    std::clearerr(file);
  }
}

#ifdef _WIN32
HANDLE handle_of(int descriptor) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): Windows gives the handle as a number
  return reinterpret_cast<HANDLE>(_get_osfhandle(descriptor));
}
#endif

// Neither end ever waits, since one thread both fills and empties it.
bool open_pipe(std::array<int, 2>& ends) {
#ifdef _WIN32
  if (_pipe(ends.data(), kPipeBytes, _O_BINARY) != 0) {
    return false;
  }
  for (const int end : ends) {
    DWORD mode = PIPE_NOWAIT;
    SetNamedPipeHandleState(handle_of(end), &mode, nullptr, nullptr);
  }
#else
  if (pipe(ends.data()) != 0) {
    return false;
  }
  for (const int end : ends) {
    fcntl(end, F_SETFL, O_NONBLOCK);
  }
#endif
  return true;
}

std::FILE* copy_of(int descriptor) {
  const int copy = dup(descriptor);
  return copy < 0 ? nullptr : fdopen(copy, "w");
}

}  // namespace

// What is still in a buffer is not flushed first: it too was printed by the variant.
Redirection::Redirection(int from, int to) : from_(from), original_(copy_of(from)) {
  if (original_ == nullptr) {
    return;
  }
  dup2(to, from);
#ifdef _WIN32
  // The terminal is drawn through this handle, which dup2() has just changed.
  SetStdHandle(from == 1 ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE, handle_of(fileno(original_)));
#endif
}

Redirection::~Redirection() {
  if (original_ != nullptr) {
    flush_prints();
    dup2(fileno(original_), from_);
    std::fclose(original_);
  }
}

PrintCapture::PrintCapture(std::vector<std::string>& lines) : lines_(lines) {
  std::array<int, 2> ends{};
  if (!open_pipe(ends)) {
    return;
  }
  pipe_end_ = ends[0];
  output_.emplace(1, ends[1]);
  if (isatty(2) != 0) {  // `2>log.txt` still gets what is sent to it
    errors_.emplace(2, ends[1]);
  }
  close(ends[1]);
}

PrintCapture::~PrintCapture() {
  if (output_) {
    collect();
    errors_.reset();
    output_.reset();
    close(pipe_end_);
  }
}

void PrintCapture::collect() {
  std::array<char, kPipeBytes / 16> bytes{};
  flush_prints();
  while (true) {
    const auto count = read(pipe_end_, bytes.data(), kPipeBytes / 16);
    if (count <= 0) {
      return;
    }
    for (const char byte : std::string_view(bytes.data(), static_cast<std::size_t>(count))) {
      add(byte);
    }
    if (!last_line_.empty()) {
      lines_.back() = printable(last_line_);
    }
  }
}

void PrintCapture::add(char byte) {
  if (byte == '\r') {
    return;
  }
  if (last_line_.empty()) {
    if (lines_.size() == kMostLines) {
      lines_.erase(lines_.begin());
    }
    lines_.emplace_back();
  }
  if (byte != '\n') {
    last_line_ += byte;
  }
  if (byte == '\n' || last_line_.size() == kLongestLine) {
    lines_.back() = printable(last_line_);
    last_line_.clear();
  }
}

}  // namespace snake
