#include <fmt/format.h>

#include <algorithm>

#include "replay/memory_picture.hpp"
#include "tui/look.hpp"
#include "tui/panels.hpp"

namespace snake {
namespace {

using console::Canvas;
using console::Style;
using Item = MemoryPicture::Item;
using Shape = Diagram::Shape;

Style style_of(const Touch& touch) {
  if (touch.all_writes() > 0) {
    return ink::kWritten;
  }
  return touch.all_reads() > 0 ? ink::kRead : Style{};
}

std::string letters(const Touch& touch) {
  return fmt::format("{}{}", touch.all_reads() > 0 ? "R" : "", touch.all_writes() > 0 ? "W" : "");
}

int digits_of(std::size_t number) { return static_cast<int>(fmt::formatted_size("{}", number)); }

class MemoryView {
 public:
  MemoryView(const Lane& lane, console::Size size)
      : lane_(lane),
        probe_(lane.probe()),
        canvas_(size),
        cell_width_(digits_of(static_cast<std::size_t>(probe_.arena().width() - 1)) + 1 +
                    digits_of(static_cast<std::size_t>(probe_.arena().height() - 1))) {}

  Canvas draw() {
    draw_costs();
    const int last_row = canvas_.size().rows - 1;
    const int item_rows =
        last_row - row_ - 3;  // two headings above them, and the grid's line below
    picture_ = picture_memory(lane_, static_cast<std::size_t>(item_rows));
    if (!picture_.problem.empty()) {
      draw_words(picture_.problem);
    } else if (picture_.shape == Shape::sequence) {
      draw_words("It has no diagram(), so its memory is not drawn. To see it, run:");
      line(fmt::format("./run trace {}", lane_.name()), ink::kAccent);
      return std::move(canvas_);
    } else if (picture_.is_list()) {
      draw_list(item_rows);
    } else {
      draw_slots(item_rows);
    }
    if (const auto& grid = picture_.grid; grid && probe_.is_tracked()) {
      canvas_.draw(0, last_row - 1,
                   fmt::format("{}: {} R, {} W", grid->name, short_count(grid->touch.all_reads()),
                               short_count(grid->touch.all_writes())));
    }
    if (probe_.is_tracked()) {
      int column = canvas_.draw(0, last_row, "R", ink::kRead);
      column = canvas_.draw(column, last_row, " read, ", ink::kFaint);
      column = canvas_.draw(column, last_row, "W", ink::kWritten);
      canvas_.draw(column, last_row, " written by the last move", ink::kFaint);
    }
    return std::move(canvas_);
  }

 private:
  void line(std::string_view text, Style style = {}) { canvas_.draw(0, row_++, text, style); }

  void draw_words(std::string_view text) {
    const auto width = static_cast<std::size_t>(canvas_.size().columns);
    while (!text.empty()) {
      const std::size_t end = text.size() <= width ? text.size() : text.rfind(' ', width);
      line(text.substr(0, std::min(end, width)));
      text.remove_prefix(std::min(std::min(end, width) + 1, text.size()));
    }
  }

  void draw_cost(std::string_view label, const Cost& cost) {
    const std::string accesses = fmt::format("{:>7}{:>7}{:>7}", short_count(cost.reads),
                                             short_count(cost.writes), short_count(cost.hops));
    line(fmt::format("{:<6}{:>21}{:>7}", label, probe_.is_tracked() ? accesses : "not tracked",
                     short_count(cost.allocations)));
  }

  void draw_costs() {
    const MoveReport& report = probe_.last_move();
    const int column = canvas_.draw(0, row_, lane_.name(), ink::kAccent);
    std::string calls = fmt::format("  move {}", lane_.game().state().moves);
    for (const Operation operation : {Operation::move_to, Operation::grow_to}) {
      if (report[operation].made) {
        calls += fmt::format(": {}", kOperationNames[static_cast<std::size_t>(operation)]);
      }
    }
    canvas_.draw(column, row_++, calls);
    line("        reads writes   hops allocs", ink::kFaint);
    draw_cost("last", report.cost());
    draw_cost("total", lane_.total());
    if (report[Operation::choose_food].made) {
      const std::uint64_t tries = report.food_tries;
      const std::string reads = short_count(report[Operation::choose_food].cost.reads);
      canvas_.draw(
          0, row_,
          fmt::format("food took {} {}{}", short_count(tries), tries == 1 ? "try" : "tries",
                      probe_.is_tracked() ? fmt::format(", {} reads", reads) : ""));
    }
    ++row_;
  }

  // A stored value and its marks. Returns the column after the room for both.
  int field(int column, std::string_view value, int width, const Touch& touch) {
    const int end =
        canvas_.draw(column, row_, fmt::format("{:>{}}", value, width), style_of(touch));
    canvas_.draw(end + 1, row_, letters(touch), ink::kStrong);
    return end + 4;
  }

  // Nothing clears the slot that a ring's tail has left, so it still shows its cell.
  int cell_field(int column, const Item& item) {
    const Cell cell = item.stale.value_or(item.cell);
    const bool has_cell = item.used > 0 || (item.stale && probe_.arena().contains(cell));
    const std::string value = has_cell ? fmt::format("{},{}", cell.x, cell.y) : "-";
    return field(column, value, cell_width_, item.touch);
  }

  void draw_run(const Item& item, std::string_view noun) {
    std::string text = fmt::format("  : {} {}", item.count, item.used > 0 ? noun : "free");
    if (item.touch.all_reads() > 0) {
      text += fmt::format(", {} R", short_count(item.touch.all_reads()));
    }
    if (item.touch.all_writes() > 0) {
      text += fmt::format(", {} W", short_count(item.touch.all_writes()));
    }
    line(text, item.touch == Touch{} ? ink::kFaint : Style{});
  }

  static std::string_view end_of_snake(const Item& item) {
    if (item.head) {
      return "head";
    }
    return item.tail ? "tail" : "";
  }

  // Returns how many rows they took.
  int draw_pointers() {
    const int first_row = row_;
    int column = 0;
    for (const MemoryPicture::Pointer& pointer : picture_.pointers) {
      const std::string name = pointer.name + " -> ";
      if (column > 0 &&
          column + std::ssize(name + pointer.link.label + " RW") > canvas_.size().columns) {
        column = 0;
        ++row_;
      }
      column = field(canvas_.draw(column, row_, name), pointer.link.label, 1, pointer.link.touch);
    }
    return ++row_ - first_row;
  }

  void draw_list(int item_rows) {
    constexpr int kLabel = 4;
    constexpr int kColumnsWithAddresses = 52;
    if (const int extra_rows = draw_pointers() - 1; extra_rows > 0) {
      picture_ =
          picture_memory(lane_, static_cast<std::size_t>(std::max(item_rows - extra_rows, 1)));
    }
    const bool addresses = canvas_.size().columns >= kColumnsWithAddresses;
    const std::string heading = fmt::format("node {:>{}}    next    {}", "cell", cell_width_,
                                            picture_.has_prev ? "prev    " : "");
    line(heading + (addresses ? "     address" : ""), ink::kFaint);
    for (const Item& item : picture_.items) {
      if (item.count > 1) {
        draw_run(item, "nodes");
        continue;
      }
      int column = canvas_.draw(0, row_, fmt::format("{:>{}}", item.label, kLabel), ink::kStrong);
      column = cell_field(column + 1, item);
      column = field(column, item.next.label, kLabel, item.next.touch);
      if (picture_.has_prev) {
        column = field(column, item.prev.label, kLabel, item.prev.touch);
      }
      canvas_.draw(column, row_, end_of_snake(item), ink::kAccent);
      canvas_.draw(column + 5, row_++, addresses ? fmt::format("{}", item.node) : "", ink::kFaint);
    }
  }

  void draw_slots(int item_rows) {
    if (picture_.shape == Shape::ring) {
      draw_ring_bar();
    } else {
      line(fmt::format("{} of {} slots in use", lane_.game().state().length, picture_.capacity));
    }
    const int digits = std::max(digits_of(picture_.capacity), 4);
    if (const auto& grid = picture_.grid; grid && grid->holds_body) {
      draw_grid(*grid, digits + cell_width_ + 12, item_rows);
    }
    line(fmt::format("{:>{}} {:>{}}", "slot", digits, "cell", cell_width_), ink::kFaint);
    for (const Item& item : picture_.items) {
      if (item.count > 1) {
        draw_run(item, "slots");
        continue;
      }
      std::string names;
      for (const Diagram::NamedIndex& index : picture_.indices) {
        names += index.slot == item.position ? index.name + " " : "";
      }
      const int column =
          canvas_.draw(0, row_, fmt::format("{:>{}}", item.position, digits), ink::kFaint);
      const int end = cell_field(column + 1, item);
      if (item.stale && names.empty()) {
        canvas_.draw(end, row_, "free", ink::kFaint);
      } else {
        canvas_.draw(end, row_, names.empty() ? end_of_snake(item) : names, ink::kAccent);
      }
      ++row_;
    }
  }

  // The whole ring in one line, so that the body is seen to cross its end.
  void draw_ring_bar() {
    const std::size_t slots = std::max<std::size_t>(picture_.capacity, 1);
    std::string bar(std::min(slots, static_cast<std::size_t>(canvas_.size().columns - 3)), '.');
    const auto place = [&](std::size_t slot) {
      return std::min(slot, slots - 1) * bar.size() / slots;
    };
    for (const Item& item : picture_.items) {
      for (std::size_t i = place(item.position);
           item.used > 0 && i <= place(item.position + item.count - 1); ++i) {
        if (item.head || (item.tail && bar[i] != 'H')) {
          bar[i] = item.head ? 'H' : 'T';
        } else if (bar[i] == '.') {
          bar[i] = '=';
        }
      }
    }
    line(fmt::format("[{}]", bar));
  }

  // As much of the grid as fits around the head. Each tile is followed by its mark, and by a
  // space if there is room.
  void draw_grid(const MemoryPicture::Tiles& grid, int left, int rows) {
    const Arena& arena = probe_.arena();
    const int room = canvas_.size().columns - left;
    const int pitch = room >= 3 * std::min(arena.width(), 10) ? 3 : 2;
    const int width = std::min(room / pitch, arena.width());
    const int height = std::min(rows, arena.height());
    const Cell origin = grid.window(width, height);
    canvas_.draw(left, row_, fmt::format("grid at {},{}", origin.x, origin.y), ink::kFaint);
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x) {
        const Cell cell{origin.x + x, origin.y + y};
        const Touch touch = probe_.touch(grid.address_of(cell));
        canvas_.draw(
            left + pitch * x, row_ + 1 + y,
            fmt::format("{}{}", grid.sign_at(cell), touch.all_writes() > 0 ? "W" : letters(touch)),
            style_of(touch));
      }
    }
  }

  const Lane& lane_;
  const Probe& probe_;
  Canvas canvas_;
  int cell_width_;
  MemoryPicture picture_;
  int row_ = 0;
};

}  // namespace

std::string short_count(std::uint64_t count) {
  if (count < 1'000'000) {
    return fmt::format("{}", count);
  }
  double scaled = static_cast<double>(count) / 1e6;
  std::string_view units = "MGTPE";
  while (scaled >= 999.95) {
    scaled /= 1000;
    units.remove_prefix(1);
  }
  return fmt::format("{:.1f}{}", scaled, units.front());
}

Canvas draw_memory_view(const Lane& lane, console::Size size) {
  return MemoryView(lane, size).draw();
}

}  // namespace snake
