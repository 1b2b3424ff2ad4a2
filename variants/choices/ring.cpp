#include "choices.hpp"
// The order matters.
#include "../ring/snake.cpp"  // NOLINT(bugprone-suspicious-include)

namespace snake {
namespace {

// The ring has a grid of its own, and shuffles.
const Combined<Wrapper<Body>> grid("ring-grid");
const Combined<WithIndex<Body>> grid_index("ring-grid-index");

}  // namespace
}  // namespace snake
