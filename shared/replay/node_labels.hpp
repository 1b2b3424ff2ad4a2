#pragma once

#include <cstddef>
#include <string>
#include <unordered_map>

#include "core/diagram.hpp"

namespace snake {

// Names a list's nodes A, B ... Z, AA, AB, in the order in which they were first seen.
class NodeLabels {
 public:
  // Labels the diagram's new nodes, and forgets those that have left it.
  void update(const Diagram& diagram);

  // 0 for A. The node must be in the last diagram.
  std::size_t number(const void* node) const { return numbers_.at(node); }

  // "null" for a null pointer, and "?" for a node that is not in the last diagram.
  std::string label(const void* node) const;

 private:
  std::unordered_map<const void*, std::size_t> numbers_;
  std::size_t next_number_ = 0;
};

}  // namespace snake
