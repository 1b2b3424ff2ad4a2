#pragma once

#include <functional>

#include "conformance/referee.hpp"

namespace snake::conformance {

// Looks for a simpler game that breaks the same rule: fewer moves, a shorter snake, a smaller
// board. `improved` hears of each one found, because a faulty variant may not survive the search.
void shrink(const Subject& subject, Failure failure,
            const std::function<void(const Failure&)>& improved);

}  // namespace snake::conformance
