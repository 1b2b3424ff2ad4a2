#include "checker/system.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <future>
#include <sstream>
#include <thread>

extern char** environ;  // NOLINT(readability-redundant-declaration): macOS has it in no header

namespace snake::grader {
namespace {

std::atomic<bool> interrupted = false;

[[noreturn]] void fail(std::string_view action, const fs::path& path, int error = errno) {
  throw std::runtime_error(
      fmt::format("cannot {} {}: {}", action, path.string(), std::strerror(error)));
}

template <typename Resource>
void limit(Resource resource, std::uint64_t amount) {
  if (amount != 0) {
    const rlimit both{amount, amount};
    setrlimit(resource, &both);
  }
}

// A child keeps its temporary files in its own folder. A relative TMPDIR would lead nowhere from
// there, which stops clang, and a compiler that is killed leaves its files behind.
std::vector<std::string> child_environment() {
  std::vector<std::string> settings{"TMPDIR=."};
  for (char** setting = environ; *setting != nullptr; ++setting) {
    if (!std::string_view(*setting).starts_with("TMPDIR=")) {
      settings.emplace_back(*setting);
    }
  }
  return settings;
}

// The form that exec() takes, with a null pointer at the end.
std::vector<char*> pointers_to(std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) {
    pointers[i] = words[i].data();
  }
  return pointers;
}

// Runs between fork() and exec(), where nothing may allocate.
[[noreturn]] void become(char* const* arguments, char** environment, const char* folder,
                         const Limits& limits) {
  // In a group of its own it does not hear Ctrl-C, which would look like a crash of its own.
  setpgid(0, 0);
  if (chdir(folder) == 0) {
    environ = environment;
    const int output = open("output", O_WRONLY | O_CREAT | O_TRUNC | O_APPEND, 0600);
    dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    std::signal(SIGXFSZ, SIG_DFL);
    const rlimit no_core_file{0, 0};
    setrlimit(RLIMIT_CORE, &no_core_file);
    limit(RLIMIT_FSIZE, limits.file_bytes);
    limit(RLIMIT_AS, limits.address_space);
    limit(RLIMIT_STACK, limits.stack_bytes);
    alarm(2 * static_cast<unsigned>(limits.seconds));  // in case the checker is killed
    execvp(arguments[0], arguments);
  }
  _exit(kCannotStart);
}

}  // namespace

void catch_interrupts() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    // A signal that is ignored, as under nohup, stays so.
    if (std::signal(signal, [](int) { interrupted = true; }) == SIG_IGN) {
      std::signal(signal, SIG_IGN);
    }
  }
}

Ending run_child(const std::vector<std::string>& command, const fs::path& folder,
                 const Limits& limits) {
  fs::create_directories(folder);
  std::vector<std::string> words = command;
  std::vector<std::string> settings = child_environment();
  const std::vector<char*> arguments = pointers_to(words);
  std::vector<char*> environment = pointers_to(settings);
  const pid_t child = fork();
  if (child < 0) {
    fail("start", command.front());
  }
  if (child == 0) {
    become(arguments.data(), environment.data(), folder.c_str(), limits);
  }
  setpgid(child, child);

  // Counting the naps leaves out any time for which the machine was asleep.
  constexpr int kNapsASecond = 200;
  Ending ending;
  int status = 0;
  for (int naps = 0; waitpid(child, &status, WNOHANG) == 0; ++naps) {
    ending.timed_out = naps > limits.seconds * kNapsASecond;
    if (ending.timed_out || interrupted) {
      kill(-child, SIGKILL);
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(1000 / kNapsASecond));
  }
  kill(-child, SIGKILL);  // whatever it started
  if (interrupted) {
    throw Interrupted();
  }
  ending.status = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
  ending.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  ending.output = read_file_or_empty(folder / "output");
  return ending;
}

void in_parallel(std::size_t count, int jobs, const std::function<void(std::size_t)>& task) {
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    try {
      for (std::size_t index = next++; index < count; index = next++) {
        task(index);
      }
    } catch (...) {
      next = count;
      throw;
    }
  };
  std::vector<std::future<void>> workers(static_cast<std::size_t>(jobs));
  for (std::future<void>& worker : workers) {
    worker = std::async(std::launch::async, work);
  }
  for (std::future<void>& worker : workers) {
    worker.get();
  }
}

ScratchFolder::ScratchFolder() {
  std::string name = fs::absolute(fs::temp_directory_path() / "snake-check-XXXXXX").string();
  if (mkdtemp(name.data()) == nullptr) {
    fail("make", name);
  }
  path_ = name;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

void write_file(const fs::path& path, std::string_view text) {
  make_folder_for(path);
  replace_file(path, text);
}

void expect_writable(const fs::path& path) {
  make_folder_for(path);
  check_writable(path);
}

}  // namespace snake::grader
