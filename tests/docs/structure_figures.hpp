// The tables of the lessons on hash tables, search trees and empty cells.
#pragma once

#include <string>

namespace snake {

// The Markdown under `<!-- figure: table NAME -->`. It throws for an unknown name.
//   hashes     the longest chain of each hash function, for each shape of snake
//   load       a search in a table that grows, and in one that does not
//   heights    the longest search in a tree, for each order of its keys
//   removing   removing from an array by shifting and by swapping
//   food       one food by each method, as the board fills
std::string make_structure_figure(const std::string& name);

}  // namespace snake
