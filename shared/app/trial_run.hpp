// Finds the move at which a student's variant crashes or hangs, without crashing this program.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

namespace snake {

struct FailedMove {
  std::int64_t move;
  bool hangs;
};

using BeforeMove = std::function<void(std::int64_t move)>;

// Runs `play` in a copy of this process, which changes nothing here. `play` calls its argument
// before each move. Windows cannot copy a process, so there no failure is ever found.
std::optional<FailedMove> trial_run(const std::function<void(const BeforeMove&)>& play);

}  // namespace snake
