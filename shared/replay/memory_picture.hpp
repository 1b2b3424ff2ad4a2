#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "replay/probe.hpp"

namespace snake {

// A variant's Diagram, cut down to a few items and marked with what the last move touched. The
// memory view and the projector page both draw this.
struct MemoryPicture {
  struct Link {
    const void* target = nullptr;
    std::optional<std::size_t> item{};  // the item that holds the target
    Touch touch{};
  };

  // A slot or a node, or a run of them that is left out.
  struct Item {
    std::size_t position = 0;  // the slot, or the node's place in the picture
    std::size_t count = 1;
    bool used = false;  // by the body
    bool head = false;
    bool tail = false;

    Cell cell{};
    Touch touch{};
    const void* node = nullptr;
    Link next{};
    Link prev{};

    // In a run: how many of its slots or nodes were read, and how many written.
    std::size_t read = 0;
    std::size_t written = 0;
  };

  Diagram::Shape shape = Diagram::Shape::sequence;
  std::size_t capacity = 0;
  std::vector<Item> items{};
  Link head{};

  const void* grid = nullptr;
  std::size_t tiles_read = 0;
  std::size_t tiles_written = 0;

  bool is_list() const {
    return shape == Diagram::Shape::list || shape == Diagram::Shape::circular_list;
  }
};

// The snake's ends, and the place where it wraps, are always kept. That can take 7 items.
MemoryPicture picture_memory(const Probe& probe, std::size_t most_items);

Touch tile_touch(const Probe& probe, const MemoryPicture& picture, Cell cell);

// The top left of a window on the board that holds the head, and if it can the tail.
Cell window_origin(const Snake& snake, Cell head, int width, int height);

// The last hexadecimal digits of an address, or "null".
std::string short_address(const void* address, int digits);

}  // namespace snake
