#include "replay/memory_picture.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <set>

namespace snake {
namespace {

using Box = Diagram::Box;
using Item = MemoryPicture::Item;
using Shape = Diagram::Shape;

// Lays a diagram's boxes out in a row of positions, some of which may be free slots.
class Layout {
 public:
  explicit Layout(const Diagram& diagram)
      : boxes_(diagram.boxes), size_(std::max(diagram.capacity, boxes_.size())) {
    if (diagram.shape == Shape::circular_list) {
      // Starting from a fixed node keeps the nodes still, so that the head is seen to move.
      const auto lowest = std::min_element(boxes_.begin(), boxes_.end(), [](auto& a, auto& b) {
        return std::less<>()(a.node, b.node);
      });
      first_ = static_cast<std::size_t>(boxes_.end() - lowest) % size_;
    } else if (diagram.shape == Shape::array || diagram.shape == Shape::ring) {
      first_ = boxes_.front().slot % size_;
      descending_ = boxes_.size() > 1 ? boxes_[1].slot != (first_ + 1) % size_ : false;
    }
  }

  std::size_t size() const { return size_; }

  // Of the segment that is `index` places behind the head.
  std::size_t position(std::size_t index) const {
    return (descending_ ? first_ + size_ - index : first_ + index) % size_;
  }

  // Null for a free slot.
  const Box* box(std::size_t position) const {
    const std::size_t index =
        (descending_ ? first_ + size_ - position : position + size_ - first_) % size_;
    return index < boxes_.size() ? &boxes_[index] : nullptr;
  }

  const void* cell_address(std::size_t position) const {
    if (const Box* used = box(position)) {
      return used->address;
    }
    const auto* head = static_cast<const Cell*>(boxes_.front().address);
    return head == nullptr ? nullptr : head - first_ + position;
  }

 private:
  const std::vector<Box>& boxes_;
  std::size_t size_;
  std::size_t first_ = 0;
  bool descending_ = false;
};

std::size_t items_needed(const std::set<std::size_t>& kept, std::size_t size) {
  std::size_t items = 0;
  std::size_t expected = 0;
  for (const std::size_t position : kept) {
    items += position == expected ? 1 : 2;
    expected = position + 1;
  }
  return items + (expected == size ? 0 : 1);
}

// Keeps the ends, and then as much next to them as fits: segments first, then free slots.
std::set<std::size_t> choose_positions(const Diagram& diagram, const Layout& layout,
                                       std::size_t most_items) {
  const std::size_t length = diagram.boxes.size();
  const std::size_t size = layout.size();
  std::set<std::size_t> kept{layout.position(0), layout.position(length - 1)};
  for (const std::size_t edge : {std::size_t{0}, size - 1}) {
    if (layout.box(edge) != nullptr) {
      kept.insert(edge);
    }
  }
  const auto offer = [&](std::size_t index) {
    const auto [where, added] = kept.insert(layout.position(index));
    if (added && items_needed(kept, size) > most_items) {
      kept.erase(where);
    }
  };
  if (length < size) {
    offer(length);  // the slot that the tail has left, or will grow into
  }
  for (std::size_t i = 1; i < std::min(length, most_items); ++i) {
    offer(i);
    offer(length - 1 - i);
  }
  const std::size_t free_shown = size <= most_items ? size : 2;
  for (std::size_t i = 0; i < std::min(size - length, free_shown); ++i) {
    offer(length + i);
    if (diagram.shape == Shape::ring) {
      offer(size - 1 - i);
    }
  }
  return kept;
}

Item make_item(const Probe& probe, const Layout& layout, std::size_t position, std::size_t count) {
  Item item{.position = position, .count = count};
  const Box* box = layout.box(position);
  item.used = box != nullptr;
  item.touch = probe.touch(layout.cell_address(position));
  if (box == nullptr) {
    return item;
  }
  item.cell = box->cell;
  item.node = box->node;
  item.next = {.target = box->next.target, .touch = probe.touch(box->next.address)};
  item.prev = {.target = box->prev.target, .touch = probe.touch(box->prev.address)};
  for (std::size_t i = position; i < position + count; ++i) {
    const Box& each = *layout.box(i);
    const std::array touches{probe.touch(each.address), probe.touch(each.next.address),
                             probe.touch(each.prev.address)};
    item.read += std::any_of(touches.begin(), touches.end(), [](Touch t) { return t.read; });
    item.written += std::any_of(touches.begin(), touches.end(), [](Touch t) { return t.written; });
  }
  return item;
}

void aim(MemoryPicture::Link& link, const Diagram& diagram, const Layout& layout,
         const std::vector<Item>& items) {
  const auto& boxes = diagram.boxes;
  const auto found = std::find_if(boxes.begin(), boxes.end(),
                                  [&](const Box& box) { return box.node == link.target; });
  if (link.target != nullptr && found != boxes.end()) {
    const std::size_t position = layout.position(static_cast<std::size_t>(found - boxes.begin()));
    const auto after = std::find_if(items.begin(), items.end(),
                                    [&](const Item& item) { return item.position > position; });
    link.item = static_cast<std::size_t>(after - items.begin()) - 1;
  }
}

void count_tiles(const Probe& probe, MemoryPicture& picture) {
  const auto first = reinterpret_cast<std::uintptr_t>(picture.grid);
  for (const auto& [address, touch] : probe.touches()) {
    if (reinterpret_cast<std::uintptr_t>(address) - first < probe.arena().cell_count()) {
      picture.tiles_read += touch.read;
      picture.tiles_written += touch.written;
    }
  }
}

}  // namespace

MemoryPicture picture_memory(const Probe& probe, std::size_t most_items) {
  const Diagram diagram = probe.diagram();
  MemoryPicture picture{.shape = diagram.shape, .capacity = diagram.capacity, .grid = diagram.grid};
  if (diagram.boxes.empty()) {
    return picture;
  }
  const Layout layout(diagram);
  std::size_t next = 0;
  const auto skip_to = [&](std::size_t position) {
    if (position > next) {
      picture.items.push_back(make_item(probe, layout, next, position - next));
    }
  };
  for (const std::size_t position : choose_positions(diagram, layout, most_items)) {
    skip_to(position);
    Item& item = picture.items.emplace_back(make_item(probe, layout, position, 1));
    item.head = position == layout.position(0);
    item.tail = position == layout.position(diagram.boxes.size() - 1);
    next = position + 1;
  }
  skip_to(layout.size());

  if (picture.is_list()) {
    picture.head = {.target = diagram.head.target, .touch = probe.touch(diagram.head.address)};
    aim(picture.head, diagram, layout, picture.items);
    for (Item& item : picture.items) {
      aim(item.next, diagram, layout, picture.items);
      aim(item.prev, diagram, layout, picture.items);
    }
  }
  count_tiles(probe, picture);
  return picture;
}

Touch tile_touch(const Probe& probe, const MemoryPicture& picture, Cell cell) {
  if (picture.grid == nullptr) {
    return {};
  }
  return probe.touch(static_cast<const Tile*>(picture.grid) + probe.arena().index(cell));
}

Cell window_origin(const Snake& snake, Cell head, int width, int height) {
  const auto along = [](int from, int to, int window, int side) {
    const int reach = std::max(window / 2 - 1, 0);
    const int centre = std::clamp((from + to) / 2, from - reach, from + reach);
    return std::clamp(centre - window / 2, 0, std::max(side - window, 0));
  };
  const Cell tail = snake.tail();
  return {along(head.x, tail.x, width, snake.arena().width()),
          along(head.y, tail.y, height, snake.arena().height())};
}

std::string short_address(const void* address, int digits) {
  const std::string all = fmt::format("{:016x}", reinterpret_cast<std::uintptr_t>(address));
  return address == nullptr ? "null" : all.substr(all.size() - static_cast<std::size_t>(digits));
}

}  // namespace snake
