#include "checker/system.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <future>
#include <thread>

extern char** environ;  // NOLINT(readability-redundant-declaration): macOS has it in no header

namespace snake::grader {
namespace {

std::atomic<bool> interrupted = false;

[[noreturn]] void fail(std::string_view action, const fs::path& path, int error = errno) {
  throw std::runtime_error(
      fmt::format("cannot {} {}: {}", action, path.string(), std::strerror(error)));
}

// The user's own soft limit is raised as far as it may be, since it was not meant for a sanitizer.
template <typename Resource>
void limit(Resource resource, std::uint64_t amount, std::uint64_t grace = 0) {
  rlimit limits{};
  getrlimit(resource, &limits);
  if (amount != 0) {
    limits.rlim_max = std::min<rlim_t>(limits.rlim_max, amount + grace);
  }
  limits.rlim_cur = amount == 0 ? limits.rlim_max : std::min<rlim_t>(limits.rlim_max, amount);
  setrlimit(resource, &limits);
}

// A child keeps its temporary files in its own folder. A relative TMPDIR would lead nowhere from
// there, which stops clang, and a compiler that is killed leaves its files behind.
std::vector<std::string> child_environment(std::vector<std::string> settings) {
  constexpr std::array<std::string_view, 7> kDropped{
      "LD_PRELOAD=",   "DYLD_INSERT_LIBRARIES=", "ASAN_OPTIONS=", "UBSAN_OPTIONS=",
      "LSAN_OPTIONS=", "VALGRIND_OPTS=",         "LANGUAGE="};
  settings.insert(settings.end(), {"TMPDIR=.", "LC_ALL=C"});
  for (char** inherited = environ; *inherited != nullptr; ++inherited) {
    const std::string_view setting = *inherited;
    const std::string_view name = setting.substr(0, setting.find('=') + 1);
    const auto has_name = [&](std::string_view other) { return other.starts_with(name); };
    if (std::none_of(settings.begin(), settings.end(), has_name) &&
        std::none_of(kDropped.begin(), kDropped.end(), has_name)) {
      settings.emplace_back(setting);
    }
  }
  return settings;
}

void on_interrupt(int signal) {
  if (interrupted.exchange(true) && signal != SIGHUP) {
    std::signal(signal, SIG_DFL);
    std::raise(signal);
  }
  alarm(5);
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
[[noreturn]] void exec_child(char* const* arguments, char** environment, const char* folder,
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
    std::signal(SIGPIPE, SIG_DFL);
    const rlimit no_core_file{0, 0};
    setrlimit(RLIMIT_CORE, &no_core_file);
    limit(RLIMIT_FSIZE, limits.file_bytes);
    limit(RLIMIT_AS, limits.address_space);
    limit(RLIMIT_CPU, static_cast<std::uint64_t>(limits.processor_seconds), 2);
    alarm(2 * static_cast<unsigned>(limits.seconds));  // in case the checker is killed
    execvp(arguments[0], arguments);
  }
  _exit(kCannotStart);
}

}  // namespace

// Without SA_RESTART, a wait for a pipe's reader ends at the signal.
void catch_interrupts() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action = {};
    // A signal that is ignored, as under nohup, stays so.
    if (sigaction(signal, nullptr, &action) == 0 && action.sa_handler != SIG_IGN) {
      action = {};
      action.sa_handler = on_interrupt;
      sigaction(signal, &action, nullptr);
    }
  }
}

bool was_interrupted() { return interrupted; }

std::string machine_troubles() {
  std::string text;
  std::error_code error;
  const fs::path temporary = fs::temp_directory_path(error);
  if (const fs::space_info disk = fs::space(temporary, error);
      !error && disk.available < 16 * kMebibyte) {
    text += fmt::format("The disk of {} is full: make room, or set TMPDIR to another folder. ",
                        shown(temporary));
  }
  if (rlimit memory{}; getrlimit(RLIMIT_AS, &memory) == 0 && memory.rlim_max != RLIM_INFINITY) {
    text +=
        "`ulimit -v` limits memory, and AddressSanitizer cannot start under it: use a shell "
        "without that limit. ";
  }
  return text;
}

Ending run_child(const std::vector<std::string>& command, const fs::path& folder,
                 const Limits& limits) {
  fs::create_directories(folder);
  std::vector<std::string> words = command;
  std::vector<std::string> settings = child_environment(limits.environment);
  const std::vector<char*> arguments = pointers_to(words);
  std::vector<char*> environment = pointers_to(settings);
  const pid_t child = fork();
  if (child < 0) {
    fail("start", command.front());
  }
  if (child == 0) {
    exec_child(arguments.data(), environment.data(), folder.c_str(), limits);
  }
  setpgid(child, child);

  // Counting the polls leaves out any time for which the machine was asleep.
  constexpr int kPollsPerSecond = 500;
  Ending ending;
  int status = 0;
  for (int polls = 0; waitpid(child, &status, WNOHANG) == 0; ++polls) {
    ending.timed_out = polls > limits.seconds * kPollsPerSecond;
    if (ending.timed_out || interrupted) {
      kill(-child, SIGKILL);
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(1000 / kPollsPerSecond));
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
    fail("make a temporary folder such as", name);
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
