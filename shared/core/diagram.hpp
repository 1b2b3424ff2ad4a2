#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <vector>

#include "core/cell.hpp"
#include "core/grid.hpp"

namespace snake {

// A structure's memory as plain data, for the memory view and the page to draw. They compare its
// addresses with those that a move read and wrote.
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

  struct NamedPointer {
    std::string name;
    Link link;
  };

  struct NamedIndex {
    std::string name;
    std::size_t slot;
  };

  Shape shape = Shape::sequence;
  std::size_t capacity = 0;       // the slots of an array or a ring, used or not
  std::vector<Box> boxes{};       // from head to tail, or from tail to head
  Link head{};                    // a pointer without a name; add_pointer() gives it one
  const void* grid = nullptr;     // the first of the board's tiles, one byte each in reading order
  bool grid_is_readable = false;  // it holds a Tile for each cell of a board of this size:
  Cell grid_size{};
  std::string grid_name{};
  std::string slots_name{};
  std::vector<NamedPointer> pointers{};
  std::vector<NamedIndex> indices{};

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
    // A walk round a cycle would fill the memory. It soon comes back to one of these nodes.
    if (!boxes.empty() && boxes[std::bit_floor(boxes.size()) - 1].node == node) {
      throw std::logic_error("diagram() came to the same node twice: the links form a cycle");
    }
    boxes.push_back(box);
  }

  // A member that points at a node or at a slot: `picture.add_pointer("first", first);`
  template <typename StoredPointer>
  void add_pointer(const char* name, const StoredPointer& pointer) {
    pointers.push_back({name, link(pointer)});
  }

  // A member that holds the number of a slot.
  template <typename StoredIndex>
  void add_index(const char* name, const StoredIndex& slot) {
    indices.push_back({name, static_cast<std::size_t>(slot)});
  }

  template <typename StoredPointer>
  static Link link(const StoredPointer& pointer) {
    if constexpr (requires { pointer.get(); }) {
      return {&pointer, pointer.get()};  // a smart pointer
    } else {
      return {&pointer, pointer};
    }
  }

  template <typename StoredTile>
  void add_grid(const Grid<StoredTile>& tiles, const char* name = "") {
    static_assert(sizeof(StoredTile) == 1, "the views expect one byte per tile");
    grid = tiles.values().data();
    grid_is_readable = std::is_convertible_v<StoredTile, Tile>;
    grid_size = {tiles.width(), tiles.height()};
    grid_name = name;
  }
};

}  // namespace snake
