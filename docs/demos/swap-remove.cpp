// The empty cells of a board of 4x2, with a snake on 0,0 and 1,0.
#include "core/demo.hpp"
#include "removing.hpp"

namespace snake::removing {
namespace {

void demo() {
  Cells empty{Cell{2, 0}, Cell{3, 0}, Cell{0, 1}, Cell{1, 1}, Cell{2, 1}, Cell{3, 1}};
  remove_by_shifting(empty, 0);  // the head enters 2,0
  empty.push_back(Cell{0, 0});   // the tail leaves 0,0
  remove_by_swapping(empty, 0);  // the head enters 3,0
  empty.push_back(Cell{1, 0});   // the tail leaves 1,0
  remove_by_swapping(empty, 4);  // the snake grows to 3,1
  remove_by_swapping(empty, 1);  // food appears on 0,1
  remove_by_swapping(empty, 2);  // and on 1,1
}

SNAKE_DEMO(demo);

}  // namespace
}  // namespace snake::removing
