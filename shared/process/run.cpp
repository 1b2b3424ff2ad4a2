#include "process/run.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstring>
#include <fstream>
#include <map>

#include "process/cell.hpp"
#include "support/text.hpp"

extern char** environ;  // NOLINT(readability-redundant-declaration): macOS has it in no header

namespace snake {
namespace {

using namespace std::chrono_literals;
using Words = std::vector<std::string>;

// Where a child says why it could not start. It closes when the program does start.
constexpr int kFailureDescriptor = kFactsDescriptor + 1;

struct Failure {
  const char* step;  // a literal, which has the same address in the parent
  int error;
};

// A pipe from the child. It keeps the first and the last bytes: a crash is reported at the end.
class Channel {
 public:
  explicit Channel(std::size_t most_bytes) : half_(most_bytes / 2) {
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) {
      throw MachineFault(fmt::format("cannot make a pipe: {}", std::strerror(errno)));
    }
    reader = ends[0];
    writer = fcntl(ends[1], F_DUPFD, kFailureDescriptor + 1);  // clear of the child's numbers
    close(ends[1]);
    fcntl(reader, F_SETFL, O_NONBLOCK);
  }
  ~Channel() {
    shut(reader);
    shut(writer);
  }
  Channel(const Channel&) = delete;
  Channel& operator=(const Channel&) = delete;

  static void shut(int& end) {
    if (end >= 0) {
      close(end);
    }
    end = -1;
  }

  bool read_some() {
    std::array<char, 65536> buffer;
    const ssize_t count = read(reader, buffer.data(), buffer.size());
    if (count == 0) {
      shut(reader);
    } else if (count > 0) {
      text_.append(buffer.data(), static_cast<std::size_t>(count));
      shorten_if_over(4 * half_);
    }
    return count > 0;
  }

  std::string finish() {
    // A pipe holds less than this, and a stray process must not keep the loop going.
    for (int reads = 0; reads < 64 && read_some(); ++reads) {
    }
    shorten_if_over(2 * half_);
    return std::move(text_);
  }

  int reader;
  int writer;

 private:
  void shorten_if_over(std::size_t size) {
    if (text_.size() > size) {
      text_.erase(half_, text_.size() - 2 * half_);
    }
  }

  std::size_t half_;
  std::string text_;
};

// A relative TMPDIR would lead nowhere from the child's folder, and a compiler that is killed
// leaves its files behind. A preloaded library or the user's own options would upset a sanitizer.
Words environment_of(const Command& command) {
  const auto name_of = [](const std::string& setting) {
    return setting.substr(0, setting.find('='));
  };
  std::map<std::string, std::string> settings;
  for (char** inherited = environ; *inherited != nullptr; ++inherited) {
    const std::string name = name_of(*inherited);
    const bool finds_tools = is_one_of(name, {"LD_LIBRARY_PATH", "SDKROOT", "DEVELOPER_DIR"});
    const bool upsets = name.ends_with("SAN_OPTIONS") ||
                        is_one_of(name, {"LD_PRELOAD", "DYLD_INSERT_LIBRARIES", "LANGUAGE"});
    if (command.confinement ? finds_tools : !upsets) {
      settings[name] = *inherited;
    }
  }
  for (const Words& layer : {command.confinement ? Cell::environment() : Words{},
                             Words{"TMPDIR=.", "LC_ALL=C"}, command.environment}) {
    for (const std::string& setting : layer) {
      settings[name_of(setting)] = setting;
    }
  }
  Words words;
  for (const auto& setting : settings) {
    words.push_back(setting.second);
  }
  return words;
}

// The form that exec() takes, with a null pointer at the end.
std::vector<char*> pointers_to(Words& words) {
  std::vector<char*> pointers(words.size() + 1);
  std::transform(words.begin(), words.end(), pointers.begin(), [](auto& w) { return w.data(); });
  return pointers;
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

void close_from(int first) {
#ifdef SYS_close_range
  if (syscall(SYS_close_range, first, ~0U, 0) == 0) {
    return;
  }
#endif
  for (int descriptor = std::min(getdtablesize(), 65536); descriptor >= first; --descriptor) {
    close(descriptor);
  }
}

// Runs between fork() and exec(), where nothing may allocate. Returns what failed, or null.
const char* prepare_child(const Command& command, std::optional<Cell>& cell) {
  setsid();  // so it has no terminal, and Ctrl-C does not look like a crash of its own
  close_from(kFailureDescriptor + 1);
  fcntl(kFailureDescriptor, F_SETFD, FD_CLOEXEC);
  close(STDIN_FILENO);
  if (open("/dev/null", O_RDONLY) != STDIN_FILENO || chdir(command.folder.c_str()) != 0) {
    return "entering its folder";
  }
  for (const int signal : {SIGXFSZ, SIGXCPU, SIGPIPE, SIGALRM}) {
    std::signal(signal, SIG_DFL);
  }
  const rlimit no_core_file{0, 0};
  setrlimit(RLIMIT_CORE, &no_core_file);
  limit(RLIMIT_FSIZE, command.limits.file_bytes);
  limit(RLIMIT_CPU, static_cast<std::uint64_t>(command.limits.processor_seconds), 2);
  alarm(2 * static_cast<unsigned>(command.limits.seconds) + 5);  // in case the parent is killed
  limit(RLIMIT_AS, command.limits.address_space);
  return cell ? cell->enter() : nullptr;
}

std::uint64_t memory_of(pid_t child) {
  std::uint64_t reserved = 0;
  std::uint64_t resident = 0;
  std::ifstream(fmt::format("/proc/{}/statm", child)) >> reserved >> resident;
  return resident * static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
}

// The child is not collected yet, so its id cannot pass to another process.
bool has_ended(pid_t child) {
  siginfo_t info{};
  return waitid(P_PID, static_cast<id_t>(child), &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
         info.si_pid != 0;
}

// Collects what the child writes, until it ends or passes a limit.
Exceeded watch(pid_t child, const Limits& limits, const std::optional<Cell>& cell, Channel& output,
               Channel& facts) {
  using Clock = std::chrono::steady_clock;
  Clock::duration waited{};
  for (Clock::time_point last_look = Clock::now(); !has_ended(child) && !was_interrupted();) {
    std::array<pollfd, 2> pipes{{{output.reader, POLLIN, 0}, {facts.reader, POLLIN, 0}}};
    poll(pipes.data(), pipes.size(), output.reader < 0 ? 1 : 10);
    output.read_some();
    facts.read_some();
    const Clock::duration gap = Clock::now() - last_look;
    if (gap < 10ms) {
      continue;
    }
    last_look += gap;
    waited += std::min<Clock::duration>(gap, 1s);  // a longer gap is Ctrl-Z, or a laptop asleep
    if (waited > limits.seconds * 1s) {
      return Exceeded::clock;
    }
    if (limits.memory_bytes != 0 && memory_of(child) > limits.memory_bytes) {
      return Exceeded::memory;
    }
    if (cell && cell->is_overfull()) {
      return Exceeded::disk;
    }
  }
  return cell && cell->is_overfull() ? Exceeded::disk : Exceeded::nothing;
}

// Ends the child and whatever it started.
Ending collect(pid_t child, const Limits& limits, Exceeded exceeded) {
  kill(child, SIGKILL);
  kill(-child, SIGKILL);
  int status = 0;
  rusage usage{};
  while (wait4(child, &status, 0, &usage) < 0 && errno == EINTR) {
  }
  Ending ending{.status = WIFEXITED(status) ? WEXITSTATUS(status) : 0,
                .signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0,
                .exceeded = exceeded};
  const bool ignored_its_limit =
      limits.processor_seconds != 0 && ending.signal == SIGKILL &&
      usage.ru_utime.tv_sec + usage.ru_stime.tv_sec >= limits.processor_seconds;
  if (ending.signal == SIGXCPU || ignored_its_limit) {
    ending.exceeded = Exceeded::processor;
  } else if (ending.signal == SIGXFSZ) {
    ending.exceeded = Exceeded::disk;
  }
  return ending;
}

}  // namespace

Ending run_program(const Command& command) {
  fs::create_directories(command.folder);
  std::optional<Cell> cell;
  if (command.confinement) {
    cell.emplace(command);
  }
  Words words = cell ? cell->wrap(command.words) : command.words;
  Words settings = environment_of(command);
  const std::vector<char*> arguments = pointers_to(words);
  std::vector<char*> environment = pointers_to(settings);
  Channel output(command.limits.output_bytes);
  Channel facts(16 * kMebibyte);
  Channel failures(sizeof(Failure));

  const pid_t child = fork();
  if (child == 0) {
    dup2(output.writer, STDOUT_FILENO);
    dup2(output.writer, STDERR_FILENO);
    dup2(facts.writer, kFactsDescriptor);
    dup2(failures.writer, kFailureDescriptor);
    const char* step = prepare_child(command, cell);
    if (step == nullptr) {
      environ = environment.data();
      execvp(arguments[0], arguments.data());
    }
    const Failure failure{step, errno};
    _exit(write(kFailureDescriptor, &failure, sizeof failure) < 0 ? 126 : 127);
  }
  if (child < 0) {
    throw MachineFault(fmt::format("cannot start a process: {}", std::strerror(errno)));
  }
  Channel::shut(output.writer);
  Channel::shut(facts.writer);
  Ending ending = collect(child, command.limits, watch(child, command.limits, cell, output, facts));
  if (was_interrupted()) {
    throw Interrupted();
  }
  if (const std::string bytes = failures.finish(); bytes.size() == sizeof(Failure)) {
    Failure failure{};
    std::memcpy(&failure, bytes.data(), sizeof failure);
    throw MachineFault(fmt::format("cannot start {}: {}{}", command.words.front(),
                                   failure.step ? fmt::format("{} failed: ", failure.step) : "",
                                   std::strerror(failure.error)));
  }
  if (cell && command.confinement->starts_programs) {
    cell->make_files_executable();
  }
  ending.output = output.finish();
  ending.facts = facts.finish();
  return ending;
}

}  // namespace snake
