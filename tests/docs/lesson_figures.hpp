// The code, pictures and counts in the lessons, taken from the variants' files and from real runs.
#pragma once

#include <string>

namespace snake {

// The Markdown for one of these recipes. It throws if the recipe names something that is not there.
//   code VARIANT NAME...          these functions; `class` is the members, and `Node` the node
//   code FILE NAME...             the same, from a path in the checkout
//   change VARIANT EXAMPLE MOVE   the memory before and after that move, and what each call cost
//   call VARIANT EXAMPLE MOVE NAME  a sentence on what that function cost in that move
//   board EXAMPLE MOVE            the board before and after that move
//   costs VARIANT                 what each operation costs at three lengths
//   compare LENGTH                what each operation costs in each variant
//   steps VARIANT...              what a step costs in each, at three lengths
//   choices LENGTH                what a step costs with each body and each check
//   game SEED VARIANT...          what the autopilot's whole game costs in each
std::string make_lesson_figure(const std::string& recipe);

}  // namespace snake
