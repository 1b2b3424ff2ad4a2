#include "choices.hpp"
// The order matters.
#include "../singly/snake.cpp"  // NOLINT(bugprone-suspicious-include)

namespace snake {
namespace {

SNAKE_COMBINE("singly");

}  // namespace
}  // namespace snake
