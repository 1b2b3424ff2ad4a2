// Registers the combinations of body, check and food that are none of the four variants.
//
// Each .cpp file here includes this header, and then a variant's own file. So the code inside a
// wrapper is the code that a class reads, and the wrapper's calls to it are not virtual.
#pragma once

#include "with_grid.hpp"
#include "with_index.hpp"
#include "with_shuffle.hpp"

// The variant itself is registered by its own build.
#undef SNAKE_REGISTER
#define SNAKE_REGISTER(Class) using Body = Class

namespace snake {

template <typename Class>
using Combined = Registration<Class, SNAKE_BUILD>;

}  // namespace snake

// NAME-shuffle and NAME-index.
// NOLINTBEGIN(bugprone-macro-parentheses): a type cannot stand in brackets
#define SNAKE_WITH_OTHER_FOODS(NAME, CHECK, Class)                                \
  const Combined<WithShuffle<Class>> CHECK##_shuffle(NAME "-" #CHECK "-shuffle"); \
  const Combined<WithIndex<Class>> CHECK##_index(NAME "-" #CHECK "-index")
// NOLINTEND(bugprone-macro-parentheses)

// For a Body that searches itself and retries.
#define SNAKE_COMBINE(NAME)                          \
  SNAKE_WITH_OTHER_FOODS(NAME, scan, Body);          \
  const Combined<WithGrid<Body>> grid(NAME "-grid"); \
  SNAKE_WITH_OTHER_FOODS(NAME, grid, WithGrid<Body>)
