// The ring's rival from the standard library. It finds food by retrying, at one look-up a try.
#include "deque_grid.hpp"

namespace snake {
namespace {

class DequeGridSnake final : public DequeGrid {
 public:
  using DequeGrid::DequeGrid;
};

SNAKE_REGISTER(DequeGridSnake);

}  // namespace
}  // namespace snake
