// The ring's rival from the standard library. It finds food by retrying, with one look-up per try.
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
