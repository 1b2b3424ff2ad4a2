#include "choices.hpp"
// The order matters.
#include "../array/snake.cpp"  // NOLINT(bugprone-suspicious-include)

namespace snake {
namespace {

SNAKE_COMBINE("array");

}  // namespace
}  // namespace snake
