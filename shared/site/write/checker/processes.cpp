// Takes the place of shared/process in a browser. The page runs each program, and has one thread.
#include <fmt/format.h>

#include <cstdlib>
#include <memory>

#include "process/run.hpp"

// `words` has a line per word. The reply is the status, a line end, the size of the facts, a line
// end, the facts, and then the output. See runProgram in ../checker.mjs.
#ifdef __EMSCRIPTEN__
#include <emscripten.h>
EM_JS(char*, snake_run_program, (const char* words, const char* folder),
      { return Module['runProgram'](words, folder); })
#else
extern "C" char* snake_run_program(const char* words, const char* folder);
#endif

namespace snake {
namespace {

std::string as_lines(const std::vector<std::string>& items) {
  std::string text;
  for (const std::string& item : items) {
    text += item + "\n";
  }
  return text;
}

}  // namespace

Ending run_program(const Command& command) {
  const std::unique_ptr<char, void (*)(void*)> reply(
      snake_run_program(as_lines(command.words).c_str(), command.folder.c_str()), std::free);
  const std::string text = reply.get();
  const std::size_t second = text.find('\n') + 1;
  const std::size_t third = text.find('\n', second) + 1;
  const std::size_t size = std::stoul(text.substr(second, third - second));
  return {.status = std::stoi(text),
          .output = text.substr(third + size),
          .facts = text.substr(third, size)};
}

std::string machine_troubles() { return ""; }

void in_parallel(std::size_t count, int /*jobs*/, const std::function<void(std::size_t)>& task) {
  for (std::size_t index = 0; index < count; ++index) {
    task(index);
  }
}

ScratchFolder::ScratchFolder() {
  static int count = 0;
  path_ = fmt::format("/tmp/{}", ++count);
  fs::create_directories(path_);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace snake
