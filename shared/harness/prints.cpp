#include "harness/prints.hpp"

#include <array>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <iostream>

namespace snake::grader {

void direct_prints(Task task) {
#ifdef _WIN32
  constexpr const char* kNowhere = "NUL";
#else
  constexpr const char* kNowhere = "/dev/null";
  std::signal(SIGXFSZ, SIG_IGN);  // endless prints are cut off
#endif
  // A buffer that the library allocated on first use would count as the student's memory.
  static std::array<std::array<char, 4096>, 3> buffers;
  const bool is_shown = task == Task::replay || task == Task::holders;
  const char* const file = task == Task::work || task == Task::memory ? "prints" : kNowhere;
  std::size_t used = 0;
  for (std::FILE* stream : {stdin, stdout, stderr}) {
    if (stream == stdin || is_shown || std::freopen(file, "a", stream) != nullptr) {
      const int mode = is_shown && stream != stdin ? _IONBF : _IOFBF;
      std::setvbuf(stream, buffers.at(used++).data(), mode, buffers[0].size());
    }
  }
}

// The harness keeps no file of its own in its folder.
double take_printed_bytes() {
  for (std::ostream* stream : {&std::cout, &std::cerr, &std::clog}) {
    stream->flush().clear();
  }
  std::fflush(nullptr);
  double bytes = 0;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(".", error)) {
    if (entry.is_regular_file(error)) {
      bytes += static_cast<double>(std::filesystem::file_size(entry, error));
      std::ofstream(entry.path()).close();  // the sandbox has no truncate()
    }
  }
  return bytes;
}

}  // namespace snake::grader
