#include "choices.hpp"
// The order matters.
#include "../ring/snake.cpp"  // NOLINT(bugprone-suspicious-include)

namespace snake {
namespace {

// The ring has a grid of its own. A wrapper that overrides nothing takes away its shuffle.
class RetryingRing final : public Wrapper<Body> {
 public:
  using Wrapper::Wrapper;
};

const Combined<RetryingRing> grid("ring-grid");
const Combined<WithIndex<Body>> grid_index("ring-grid-index");

}  // namespace
}  // namespace snake
