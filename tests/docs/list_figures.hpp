// What the lists of docs/demos cost, beside an array.
#pragma once

#include <string>

namespace snake {

// A table of the reads and writes of inserting, removing and reversing, at three lengths.
std::string make_list_figure();

}  // namespace snake
