#include "page/lane_json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "page/embedded.hpp"
#include "page/excerpt.hpp"
#include "replay/combination.hpp"
#include "replay/memory_picture.hpp"
#include "support/text.hpp"

namespace snake {
namespace {

using Json = nlohmann::ordered_json;

// As many as fit in one row on a projector.
constexpr std::size_t kMostNodes = 6;
constexpr std::size_t kMostSlots = 10;
constexpr std::size_t kMostSlotsBesideGrid = 8;
constexpr Cell kGridWindow{7, 5};

std::map<std::string, std::string, std::less<>> later_sources;

std::string_view source_of(std::string_view name) {
  if (const auto later = later_sources.find(name); later != later_sources.end()) {
    return later->second;
  }
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.name == name) {
      return file.text;
    }
  }
  return "";
}

// A student's variant is no combination, whatever its name.
const Combination* combination_of(const Lane& lane) {
  return source_of(lane.name()).empty() ? find_combination(lane.name()) : nullptr;
}

std::string full_name(const Lane& lane) {
  static const std::map<std::string_view, std::string_view> kNames{
      {"array", "Array"},
      {"singly", "Singly linked list"},
      {"doubly", "Circular doubly linked list"},
      {"ring", "Ring buffer with a grid"}};
  if (const Combination* choice = combination_of(lane)) {
    return fmt::format("{} + {} + {}", choice->body, choice->check, choice->food);
  }
  return std::string(kNames.contains(lane.name()) ? kNames.at(lane.name()) : lane.name());
}

// The files that hold a lane's code: its wrappers from the outside in, and then the variant.
std::vector<std::string> layers_of(const Lane& lane) {
  const Combination* choice = combination_of(lane);
  if (choice == nullptr) {
    return {std::string(lane.name())};
  }
  std::vector<std::string> layers{
      choice->food == "retry" ? "snake.cpp" : fmt::format("with_{}.hpp", choice->food)};
  if (choice->body == "ring") {
    layers.emplace_back(choice->check == "scan" ? "ring-scan.cpp" : "ring");
    return layers;
  }
  if (choice->check == "grid") {
    layers.emplace_back("with_grid.hpp");
  }
  layers.emplace_back(choice->body);
  return layers;
}

// An operation's code in the first layer that has it, and what that calls in the layers inside.
std::vector<std::string> code_of(std::string_view operation, std::span<const std::string> layers) {
  if (layers.empty()) {
    return {};
  }
  std::vector<std::string> code = excerpt_function(source_of(layers.front()), operation);
  const std::string own = joined(code, "");
  for (const std::string_view inner : kOperationNames) {
    if (own.empty() ? inner == operation : has(own, fmt::format("inner_.{}(", inner))) {
      const std::vector<std::string> more = code_of(inner, layers.subspan(1));
      code.insert(code.end(), more.begin(), more.end());
    }
  }
  return code;
}

// Empty for a student's own way.
std::string food_method(const Lane& lane) {
  if (const Combination* choice = combination_of(lane)) {
    return std::string(choice->food);
  }
  const bool inherits = excerpt_function(source_of(lane.name()), "choose_food").empty();
  return inherits ? "retry" : lane.name() == "ring" ? "shuffle" : "";
}

Json cost_json(const Cost& cost) { return {cost.reads, cost.writes, cost.hops, cost.allocations}; }

class MemoryJson {
 public:
  explicit MemoryJson(const Lane& lane) : lane_(lane), picture_(picture_memory(lane, kMostNodes)) {
    if (!picture_.is_list() && !picture_.items.empty()) {
      const bool shows_grid = picture_.grid && picture_.grid->holds_body;
      picture_ = picture_memory(lane, shows_grid ? kMostSlotsBesideGrid : kMostSlots);
    }
  }

  Json make() {
    if (picture_.items.empty()) {
      return {{"problem", picture_.problem}};
    }
    if (picture_.is_list()) {
      add_nodes();
    } else {
      add_slots();
    }
    if (picture_.grid) {
      add_grid(*picture_.grid);
    }
    add_touch("elsewhere", picture_.elsewhere);
    return std::move(memory_);
  }

 private:
  using Item = MemoryPicture::Item;

  void add_touch(const std::string& path, const Touch& touch) {
    if (touch != Touch{}) {
      Json& counts = memory_["touched"][path];
      for (std::size_t part = 0; part < kParts; ++part) {
        counts.push_back(touch.reads[part]);
        counts.push_back(touch.writes[part]);
      }
    }
  }

  void add_role(const std::string& path, const Item& item) {
    if (item.head || item.tail) {
      memory_["roles"][path] = !item.tail ? "head" : item.head ? "head, tail" : "tail";
    }
  }

  static std::string cell_text(const Item& item) {
    return item.used > 0 ? fmt::format("{},{}", item.cell.x, item.cell.y) : "";
  }

  Json link_value(const std::string& path, const MemoryPicture::Link& link) {
    add_touch(path, link.touch);
    if (!link.item) {
      return link.label == "null" ? Json(nullptr) : Json("other");
    }
    Json value{{"to", picture_.items[*link.item].label}};
    if (value["to"] != link.label) {
      value["inside"] = link.label;
    }
    return value;
  }

  // A pointer that was given as `Diagram::link(first)` has its name only in the source.
  std::string name_of(const MemoryPicture::Pointer& pointer) const {
    const std::string_view rest = after(source_of(lane_.name()), "Diagram::link(");
    const std::string_view name = rest.substr(0, rest.find(')'));
    return pointer.named_by_variant || name.empty() ? pointer.name : std::string(name);
  }

  void add_nodes() {
    for (const Item& item : picture_.items) {
      Json node{{"fields", Json::object()}};
      if (item.count > 1) {
        node["run"] = item.count;
        add_touch(item.label, item.touch);
      } else {
        node["fields"]["cell"] = cell_text(item);
        add_touch(item.label + "/cell", item.touch);
        add_role(item.label, item);
      }
      node["fields"]["next"] = link_value(item.label + "/next", item.next);
      if (picture_.has_prev) {
        node["fields"]["prev"] = link_value(item.label + "/prev", item.prev);
      }
      memory_["objects"][item.label] = std::move(node);
    }
    for (const MemoryPicture::Pointer& pointer : picture_.pointers) {
      const std::string name = name_of(pointer);
      Json value = link_value("members/" + name, pointer.link);
      memory_["members"][name] = std::move(value);
    }
  }

  void add_slots() {
    Json array{{"length", picture_.capacity}, {"slots", Json::array()}, {"used", Json::object()}};
    if (picture_.shape == Diagram::Shape::ring) {
      array["stale"] = Json::object();
    }
    for (const Item& item : picture_.items) {
      const std::string path = fmt::format("slots/{}", item.position);
      if (item.count > 1) {
        array["used"][std::to_string(item.position)] = item.used;
      } else {
        array["slots"].push_back({item.position, cell_text(item)});
        add_role(path, item);
      }
      if (item.stale) {
        array["stale"][std::to_string(item.position)] =
            lane_.probe().arena().contains(*item.stale)
                ? fmt::format("{},{}", item.stale->x, item.stale->y)
                : "?";
      }
      add_touch(path, item.touch);
    }
    memory_["objects"]["slots"] = std::move(array);
    if (!picture_.slots_name.empty()) {
      memory_["members"][picture_.slots_name] = {{"is", "slots"}};
    }
    for (const Diagram::NamedIndex& index : picture_.indices) {
      memory_["marks"].push_back({{"name", index.name}, {"to", "slots"}, {"slot", index.slot}});
    }
  }

  // A map of walls and food would only repeat the board, so it gets its counts and no tiles.
  void add_grid(const MemoryPicture::Tiles& grid) {
    memory_["members"][grid.name] = {{"is", "grid"}};
    add_touch("grid", grid.touch);
    if (!grid.holds_body) {
      return;
    }
    const Cell origin = grid.window(kGridWindow.x, kGridWindow.y);
    std::vector<std::string> rows;
    for (int y = origin.y; y < std::min(origin.y + kGridWindow.y, grid.arena->height()); ++y) {
      std::string& row = rows.emplace_back();
      for (int x = origin.x; x < std::min(origin.x + kGridWindow.x, grid.arena->width()); ++x) {
        row += grid.sign_at({x, y});
        add_touch(fmt::format("grid/{}/{}", x, y), lane_.probe().touch(grid.address_of({x, y})));
      }
    }
    memory_["objects"]["grid"] = {{"left", origin.x}, {"top", origin.y}, {"rows", rows}};
  }

  const Lane& lane_;
  MemoryPicture picture_;
  Json memory_{{"members", Json::object()}, {"objects", Json::object()}};
};

}  // namespace

void set_source_of(std::string_view name, std::string source) {
  later_sources[std::string(name)] = std::move(source);
}

Json describe_variant(const Lane& lane) {
  std::vector<std::string> layers = layers_of(lane);
  layers.emplace_back("snake.cpp");  // what a variant inherits
  Json source = Json::object();
  for (const std::string_view operation : kOperationNames) {
    source[std::string(operation)] = code_of(operation, layers);
  }
  return {{"name", lane.name()},
          {"title", full_name(lane)},
          {"tracked", lane.probe().is_tracked()},
          {"food", food_method(lane)},
          {"source", source}};
}

Json describe_last_move(const Lane& lane) {
  const MoveReport& report = lane.probe().last_move();
  Json calls = Json::object();
  for (std::size_t i = 0; i < report.calls.size(); ++i) {
    if (report.calls[i].made) {
      calls[std::string(kOperationNames[i])] = cost_json(report.calls[i].cost);
    }
  }
  return {{"calls", calls},
          {"total", cost_json(lane.total())},
          {"tries", report.food_tries},
          {"memory", MemoryJson(lane).make()}};
}

}  // namespace snake
