// What needs only standard C++.
#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <future>
#include <random>

#include "process/run.hpp"

namespace snake {

std::string how_it_ended(const Ending& ending) {
  switch (ending.exceeded) {
    case Exceeded::clock:
      return "did not end in time";
    case Exceeded::processor:
      return "used too much processor time";
    case Exceeded::disk:
      return "wrote too much to the disk";
    case Exceeded::memory:
      return "used too much memory";
    case Exceeded::nothing:
      break;
  }
  return ending.signal == 0 ? fmt::format("ended with status {}", ending.status)
                            : fmt::format("was stopped by signal {}", ending.signal);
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
  std::vector<std::future<void>> workers(static_cast<std::size_t>(std::max(jobs, 1)));
  for (std::future<void>& worker : workers) {
    worker = std::async(std::launch::async, work);
  }
  for (std::future<void>& worker : workers) {
    worker.get();
  }
}

ScratchFolder::ScratchFolder() {
  std::random_device random;
  const fs::path name =
      fs::temp_directory_path() / fmt::format("snake-check-{:x}{:x}", random(), random());
  if (std::error_code error; !fs::create_directory(name, error)) {
    throw MachineFault(
        fmt::format("cannot make the temporary folder {}: {}", shown(name), error.message()));
  }
  path_ = fs::canonical(name);
  const bool has_guest = std::getenv(kSandboxUserVariable) != nullptr;
  fs::permissions(path_,
                  fs::perms::owner_all | (has_guest ? fs::perms::others_exec : fs::perms::none));
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace snake
