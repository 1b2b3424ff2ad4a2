#include "choices.hpp"
// The order matters.
#include "../doubly/snake.cpp"  // NOLINT(bugprone-suspicious-include)

namespace snake {
namespace {

SNAKE_COMBINE("doubly");

}  // namespace
}  // namespace snake
