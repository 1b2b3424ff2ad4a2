// One repetition of one point, in a process of its own.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <string>
#include <vector>

#include "report/results/outcome.hpp"
#include "suite/points.hpp"

namespace snake::report {

struct TrialRequest {
  std::size_t point;
  bool with_counts;  // they are the same every time, so once is enough
  double cpu_seconds;
  double wall_seconds;
  double calm_probe_ns;  // if it is not 0, the loop waits a little for the probe to be this fast
};

struct Trial {
  enum class End : std::uint8_t { done, too_slow, out_of_time, failed };

  End end;
  std::string why{};        // if it is not done
  Repetition repetition{};  // if it is
  double seconds_waited = 0;
};

// The flag that makes this program a launcher. Its value is the number of an open socket.
inline constexpr const char* kLauncherFlag = "--launcher";

// A fresh copy of this program, which forks a process for each trial. A trial that crashes or never
// ends thus loses only its own point.
//
// The launcher gathers no results, so each trial starts from the same small heap. That makes a fork
// cheap. It also matters to a list: nodes that fill the gaps of a used heap are walked at half the
// speed.
class Launcher {
 public:
  // `command` is this program's own command line. Both throw std::runtime_error if no process can
  // be started.
  explicit Launcher(std::vector<std::string> command);
  Trial run(const TrialRequest& request) const;

  ~Launcher();
  Launcher(const Launcher&) = delete;
  Launcher& operator=(const Launcher&) = delete;

 private:
  void stop() const;

  pid_t process_ = -1;
  int socket_ = -1;
};

// The launcher's own side. Returns when the other end of the socket is closed.
void launch_trials(const std::vector<bench::Point>& points, int socket);

}  // namespace snake::report
