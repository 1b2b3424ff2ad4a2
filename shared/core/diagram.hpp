#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/cell.hpp"
#include "core/grid.hpp"

namespace snake {

// A structure's memory as plain data, for the memory view and the projector page to draw. They
// compare its addresses with those that a move read and wrote, and never follow them.
struct Diagram {
  enum class Shape : std::uint8_t { sequence, array, ring, list, circular_list };

  struct Link {
    const void* address = nullptr;  // where the pointer is stored
    const void* target = nullptr;   // the node that it points at
  };

  // One segment of the snake.
  struct Box {
    Cell cell{};
    const void* address = nullptr;  // where the cell is stored
    std::size_t slot = 0;           // in an array or a ring
    const void* node = nullptr;     // in a list
    Link next{};
    Link prev{};
  };

  Shape shape = Shape::sequence;
  std::size_t capacity = 0;    // the slots of an array or a ring, used or not
  std::vector<Box> boxes{};    // head first
  Link head{};                 // a list's head pointer
  const void* grid = nullptr;  // the first of the board's tiles, one byte each in reading order

  // Pass the stored values themselves, not copies: their addresses are what is kept.
  template <typename StoredCell>
  void add_slot(std::size_t slot, const StoredCell& cell) {
    boxes.push_back({.cell = cell, .address = &cell, .slot = slot});
  }

  // For a node with the members `cell` and `next`, and perhaps `prev`.
  template <typename Node>
  void add_node(const Node* node) {
    Box box{.cell = node->cell, .address = &node->cell, .node = node, .next = link(node->next)};
    if constexpr (requires { node->prev; }) {
      box.prev = link(node->prev);
    }
    boxes.push_back(box);
  }

  template <typename StoredPointer>
  static Link link(const StoredPointer& pointer) {
    return {&pointer, pointer};
  }

  template <typename StoredTile>
  void add_grid(const Grid<StoredTile>& tiles) {
    static_assert(sizeof(StoredTile) == 1, "the views expect one byte a tile");
    grid = tiles.values().data();
  }
};

}  // namespace snake
