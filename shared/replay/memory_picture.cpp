#include "replay/memory_picture.hpp"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <set>
#include <stdexcept>
#include <utility>

namespace snake {
namespace {

using Box = Diagram::Box;
using Item = MemoryPicture::Item;
using Shape = Diagram::Shape;

// A diagram() that sets no shape is still drawn as what it holds.
Shape shape_of(const Diagram& diagram) {
  if (diagram.shape != Shape::sequence || diagram.boxes.empty()) {
    return diagram.shape;
  }
  if (diagram.boxes.front().node != nullptr) {
    return Shape::list;
  }
  return diagram.boxes.front().address != nullptr ? Shape::array : Shape::sequence;
}

std::size_t items_needed(const std::set<std::size_t>& kept, std::size_t size) {
  std::size_t items = 0;
  std::size_t expected = 0;
  for (const std::size_t position : kept) {
    items += position == expected ? 1 : 2;
    expected = position + 1;
  }
  return items + (expected == size ? 0 : 1);
}

// Lays a diagram's boxes out in a row of positions, some of which may be free slots.
class PictureMaker {
 public:
  PictureMaker(const Lane& lane, Diagram diagram, MemoryPicture& picture)
      : lane_(lane), diagram_(std::move(diagram)), boxes_(diagram_.boxes), picture_(picture) {
    if (picture_.is_list()) {
      labels_ = &lane.labels(diagram_);
      place_nodes();
    } else {
      std::stable_sort(boxes_.begin(), boxes_.end(),
                       [](const Box& a, const Box& b) { return a.slot < b.slot; });
    }
    size_ = std::max(picture_.is_list() ? 0 : diagram_.capacity, boxes_.back().slot + 1);
  }

  // `head` and `tail` are the cells of the snake's ends.
  void make(Cell head, Cell tail, std::size_t most_items) {
    head_ = find([&](const Box& box) { return box.cell == head; });
    tail_ = find([&](const Box& box) { return box.cell == tail; });
    picture_.capacity = size_;
    picture_.slots_name = diagram_.slots_name;
    picture_.has_prev = boxes_.front().prev.address != nullptr;
    add_indices();
    std::size_t next = 0;
    for (const std::size_t position : choose_positions(most_items)) {
      add_item(next, position);
      add_item(position, position + 1);
      next = position + 1;
    }
    add_item(next, size_);
    if (picture_.is_list()) {
      add_links();
    }
    add_grid(head, tail);
    for (const auto& [address, touch] : lane_.probe().touches()) {
      picture_.elsewhere += touch;
    }
    picture_.elsewhere -= shown_;
  }

 private:
  // A circle starts at its oldest node. The nodes then keep still, and the head is seen to move.
  void place_nodes() {
    if (picture_.shape == Shape::circular_list) {
      const auto older = [&](const Box& a, const Box& b) {
        return labels_->number(a.node) < labels_->number(b.node);
      };
      std::rotate(boxes_.begin(), std::min_element(boxes_.begin(), boxes_.end(), older),
                  boxes_.end());
    }
    for (std::size_t i = 0; i < boxes_.size(); ++i) {
      boxes_[i].slot = i;
    }
  }

  template <typename Test>
  std::optional<std::size_t> find(Test test) const {
    const auto found = std::find_if(boxes_.begin(), boxes_.end(), test);
    return found == boxes_.end() ? std::nullopt : std::optional(found->slot);
  }

  std::optional<std::size_t> position_of(const void* target) const {
    return find([&](const Box& box) {
      return target != nullptr && (picture_.is_list() ? box.node : box.address) == target;
    });
  }

  std::span<const Box> boxes_between(std::size_t first, std::size_t end) const {
    const auto from = [&](std::size_t position) {
      return std::partition_point(boxes_.begin(), boxes_.end(),
                                  [&](const Box& box) { return box.slot < position; });
    };
    return {from(first), from(end)};
  }

  bool is_used(std::size_t position) const {
    return !boxes_between(position, position + 1).empty();
  }

  // What the last move did to an address that the picture shows.
  Touch show(const void* address) {
    const Touch touch = lane_.probe().touch(address);
    shown_ += touch;
    return touch;
  }

  // A pointer to a slot is drawn as an index is.
  void add_indices() {
    if (picture_.is_list()) {
      return;
    }
    picture_.indices = diagram_.indices;
    for (const Diagram::NamedPointer& pointer : diagram_.pointers) {
      if (const auto position = position_of(pointer.link.target)) {
        picture_.indices.push_back({pointer.name, *position});
      }
    }
    std::erase_if(picture_.indices, [&](const auto& index) { return index.slot >= size_; });
  }

  std::set<std::size_t> positions_always_kept() const {
    const std::size_t first = boxes_.front().slot;
    std::set<std::size_t> kept{head_.value_or(first), tail_.value_or(first)};
    for (const Diagram::NamedIndex& index : picture_.indices) {
      kept.insert(index.slot);
    }
    for (const Diagram::NamedPointer& pointer : diagram_.pointers) {
      kept.insert(position_of(pointer.link.target).value_or(*kept.begin()));
    }
    if (picture_.shape != Shape::circular_list && is_used(0) && is_used(size_ - 1)) {
      kept.insert({0, size_ - 1});
    }
    return kept;
  }

  // Adds as much next to the snake's ends as fits.
  std::set<std::size_t> choose_positions(std::size_t most_items) const {
    std::set<std::size_t> kept = positions_always_kept();
    const auto offer = [&](std::size_t distance, bool used) {
      for (const std::size_t end : {tail_.value_or(0), head_.value_or(0)}) {
        for (const std::size_t step : {distance, size_ - distance % size_}) {
          const std::size_t position = (end + step) % size_;
          const bool wraps = position != end + distance && position + distance != end;
          if (is_used(position) == used && (!wraps || picture_.shape != Shape::array) &&
              kept.insert(position).second && items_needed(kept, size_) > most_items) {
            kept.erase(position);
          }
        }
      }
    };
    offer(1, false);  // the slots that the tail has left and that the head will take
    for (std::size_t distance = 1; distance < most_items; ++distance) {
      offer(distance, true);
    }
    for (std::size_t distance = 2; distance <= (size_ <= most_items ? size_ : 2); ++distance) {
      offer(distance, false);
    }
    return kept;
  }

  void add_item(std::size_t first, std::size_t end) {
    if (first == end) {
      return;
    }
    const std::span<const Box> boxes = boxes_between(first, end);
    Item item{.position = first, .count = end - first, .used = boxes.size()};
    item.head = first == head_;
    item.tail = first == tail_;
    for (const Box& box : boxes) {
      item.touch += show(box.address);
      if (item.count > 1) {
        item.touch += show(box.next.address);
        item.touch += show(box.prev.address);
      }
    }
    if (!boxes.empty()) {
      item.cell = boxes.front().cell;
      item.node = boxes.front().node;
    }
    if (boxes.empty() && item.count == 1 && has_plain_ring()) {
      std::memcpy(&item.stale.emplace(), slot_address(first), sizeof(Cell));
    }
    // A free slot that was touched is next to an end of the snake, and so at an end of its run.
    for (const std::size_t slot : std::set{first, end - 1}) {
      if (!is_used(slot) && slot_address(boxes_.back().slot) == boxes_.back().address) {
        item.touch += show(slot_address(slot));
      }
    }
    picture_.items.push_back(item);
  }

  // Whether the slots are known to be Cells side by side, so that the free ones can be read too.
  bool has_plain_ring() const {
    return picture_.shape == Shape::ring && size_ == diagram_.capacity && boxes_.size() > 1 &&
           boxes_.front().address != nullptr &&
           std::all_of(boxes_.begin(), boxes_.end(),
                       [&](const Box& box) { return slot_address(box.slot) == box.address; });
  }

  // Where the slot is if the slots are Cells side by side.
  const void* slot_address(std::size_t slot) const {
    const Box& known = boxes_.front();
    const auto address = reinterpret_cast<std::uintptr_t>(known.address);
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return reinterpret_cast<const void*>(address + (slot - known.slot) * sizeof(Cell));
  }

  MemoryPicture::Link link_of(const Diagram::Link& stored, bool with_touch) {
    MemoryPicture::Link link{.label = labels_->label(stored.target),
                             .touch = with_touch ? show(stored.address) : Touch{}};
    if (const auto position = position_of(stored.target)) {
      const auto after = std::find_if(picture_.items.begin(), picture_.items.end(),
                                      [&](const Item& item) { return item.position > *position; });
      link.item = static_cast<std::size_t>(after - picture_.items.begin()) - 1;
    }
    return link;
  }

  void add_links() {
    for (Item& item : picture_.items) {
      item.label = labels_->label(item.node);
      item.next = link_of(boxes_[item.position + item.count - 1].next, item.count == 1);
      item.prev = link_of(boxes_[item.position].prev, item.count == 1);
    }
    const auto is_head = [&](const auto& each) {
      return each.link.address == diagram_.head.address;
    };
    if (diagram_.head.address != nullptr &&
        std::none_of(diagram_.pointers.begin(), diagram_.pointers.end(), is_head)) {
      picture_.pointers.push_back({role_of(diagram_.head), link_of(diagram_.head, true), false});
    }
    for (const Diagram::NamedPointer& pointer : diagram_.pointers) {
      picture_.pointers.push_back({pointer.name, link_of(pointer.link, true), true});
    }
  }

  std::string role_of(const Diagram::Link& pointer) const {
    const auto position = position_of(pointer.target);
    if (!position || (position == head_) == (position == tail_)) {
      return "start";
    }
    return position == head_ ? "head" : "tail";
  }

  void add_grid(Cell head, Cell tail) {
    if (diagram_.grid == nullptr) {
      return;
    }
    const Arena& arena = lane_.probe().arena();
    MemoryPicture::Tiles grid{diagram_.grid_name, static_cast<const Tile*>(diagram_.grid), &arena,
                              head, tail};
    grid.holds_body = diagram_.grid_is_readable && arena.contains(head) &&
                      diagram_.grid_size == Cell{arena.width(), arena.height()} &&
                      *grid.address_of(head) == Tile::body;
    if (grid.name.empty()) {
      grid.name = grid.holds_body ? "grid" : "map";
    }
    const auto first = reinterpret_cast<std::uintptr_t>(diagram_.grid);
    for (const auto& [address, touch] : lane_.probe().touches()) {
      if (reinterpret_cast<std::uintptr_t>(address) - first < arena.cell_count()) {
        grid.touch += touch;
      }
    }
    shown_ += grid.touch;
    picture_.grid = std::move(grid);
  }

  const Lane& lane_;
  Diagram diagram_;
  std::vector<Box>& boxes_;  // in the order of their positions, which are kept in `slot`
  MemoryPicture& picture_;
  const NodeLabels* labels_ = nullptr;
  std::size_t size_ = 0;
  std::optional<std::size_t> head_;  // the positions of the snake's ends
  std::optional<std::size_t> tail_;
  Touch shown_;
};

}  // namespace

char MemoryPicture::Tiles::sign_at(Cell cell) const {
  return ".#*o?"[std::min<std::size_t>(static_cast<std::size_t>(*address_of(cell)), 4)];
}

Cell MemoryPicture::Tiles::window(int width, int height) const {
  const auto along = [](int from, int to, int window, int side) {
    const int reach = std::max(window / 2 - 1, 0);
    const int centre = std::clamp((from + to) / 2, from - reach, from + reach);
    return std::clamp(centre - window / 2, 0, std::max(side - window, 0));
  };
  return {along(head.x, tail.x, width, arena->width()),
          along(head.y, tail.y, height, arena->height())};
}

MemoryPicture picture_memory(const Lane& lane, std::size_t most_items) {
  Diagram diagram;
  try {
    diagram = lane.probe().diagram();
  } catch (const std::logic_error& error) {
    return {.problem = error.what()};
  }
  MemoryPicture picture{.shape = shape_of(diagram)};
  if (picture.shape == Shape::sequence) {
    return picture;
  }
  if (diagram.boxes.empty()) {
    return {.problem = "diagram() shows no slot and no node"};
  }
  const Cell head = lane.game().state().head;
  const Cell tail = lane.probe().tail();
  PictureMaker(lane, std::move(diagram), picture).make(head, tail, most_items);
  return picture;
}

}  // namespace snake
