#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "replay/lane.hpp"

namespace snake {

// A variant's Diagram, cut down to a few items and marked with what the last move touched. The
// memory view and the page both draw this. It is valid until the lane's next move.
struct MemoryPicture {
  struct Link {
    std::string label{};                // of the target, or "null", or "?" if that is not drawn
    std::optional<std::size_t> item{};  // the item that holds the target
    Touch touch{};
  };

  struct Pointer {
    std::string name;
    Link link;
    bool named_by_variant;  // if not, it is named after the end of the snake that it points at
  };

  // A slot or a node, or a run of them that is folded.
  struct Item {
    std::size_t position = 0;  // the slot, or the node's place in the picture
    std::size_t count = 1;
    std::size_t used = 0;  // how many of them hold a segment
    bool head = false;
    bool tail = false;

    Cell cell{};
    std::optional<Cell> stale{};  // what a free slot of a ring still holds
    Touch touch{};                // of the cell; in a run, of everything in it
    const void* node = nullptr;
    std::string label{};
    Link next{};  // in a run, the links that leave it
    Link prev{};
  };

  // The variant's grid or map.
  struct Tiles {
    std::string name;
    const Tile* first;
    const Arena* arena;
    Cell head;
    Cell tail;
    bool holds_body = false;  // only then may sign_at() be called
    Touch touch{};            // of all its tiles

    const Tile* address_of(Cell cell) const { return first + arena->index(cell); }
    char sign_at(Cell cell) const;  // . # * o

    // The top left of a window that holds the head, and if it can the tail.
    Cell window(int width, int height) const;
  };

  Diagram::Shape shape = Diagram::Shape::sequence;  // which means that there is no diagram()
  std::string problem{};                            // why the diagram cannot be drawn
  std::size_t capacity = 0;
  std::string slots_name{};
  bool has_prev = false;
  std::vector<Item> items{};
  std::vector<Pointer> pointers{};
  std::vector<Diagram::NamedIndex> indices{};
  std::optional<Tiles> grid{};
  Touch elsewhere{};  // what the move touched that the diagram does not show

  bool is_list() const {
    return shape == Diagram::Shape::list || shape == Diagram::Shape::circular_list;
  }
};

// The snake's ends, what the pointers and indices name, and the place where a ring wraps are always
// kept, even if that takes more than `most_items`.
MemoryPicture picture_memory(const Lane& lane, std::size_t most_items);

}  // namespace snake
