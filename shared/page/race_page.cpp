// Records a race as JSON and wraps it in web/page.html. The page's script only displays it; the
// arrays here are unpacked by position there.
#include "page/race_page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "page/embedded.hpp"
#include "page/excerpt.hpp"
#include "replay/memory_picture.hpp"

namespace snake {
namespace {

using Json = nlohmann::json;

constexpr std::size_t kMostItems = 8;
constexpr int kAddressDigits = 5;
constexpr int kGridWindow = 7;

std::string_view embedded(std::string_view name) {
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.name == name) {
      return file.text;
    }
  }
  return "";
}

int pack(Touch touch) { return int{touch.read} + 2 * int{touch.written}; }
Json pack(Cell cell) { return {cell.x, cell.y}; }
Json pack(const Cost& cost) { return {cost.reads, cost.writes, cost.hops, cost.allocations}; }

Json pack(const MemoryPicture::Link& link) {
  return {link.item ? static_cast<int>(*link.item) : -1, pack(link.touch)};
}

Json pack(const MemoryPicture::Item& item) {
  if (item.count > 1) {
    return {item.count, int{item.used}, item.read, item.written};
  }
  Json packed{1, item.position, item.used ? fmt::format("{},{}", item.cell.x, item.cell.y) : "",
              pack(item.touch), int{item.head} + 2 * int{item.tail}};
  if (item.node != nullptr) {
    packed.push_back(short_address(item.node, kAddressDigits));
    packed.push_back(pack(item.next));
    packed.push_back(pack(item.prev));
  }
  return packed;
}

// The tiles around the head: one hexadecimal digit each, for the tile and its marks.
Json pack_grid(const Lane& lane, const MemoryPicture& picture) {
  const Arena& arena = lane.probe().arena();
  const Cell origin =
      window_origin(lane.probe(), lane.game().state().head, kGridWindow, kGridWindow);
  Json rows = Json::array();
  for (int y = origin.y; y < std::min(origin.y + kGridWindow, arena.height()); ++y) {
    std::string row;
    for (int x = origin.x; x < std::min(origin.x + kGridWindow, arena.width()); ++x) {
      const int tile = static_cast<int>(lane.probe().at({x, y})) % 4;
      row += fmt::format("{:x}", 4 * tile + pack(tile_touch(lane.probe(), picture, {x, y})));
    }
    rows.push_back(row);
  }
  return rows;
}

Json pack(const Lane& lane) {
  const MoveReport& report = lane.probe().last_move();
  const MemoryPicture picture = picture_memory(lane.probe(), kMostItems);
  Json calls = Json::object();
  for (std::size_t i = 0; i < report.calls.size(); ++i) {
    if (report.calls[i].made) {
      calls[std::string(kOperationNames[i])] = pack(report.calls[i].cost);
    }
  }
  Json items = Json::array();
  for (const MemoryPicture::Item& item : picture.items) {
    items.push_back(pack(item));
  }
  const bool shows_grid = picture.shape == Diagram::Shape::ring && picture.grid != nullptr;
  return {calls,
          pack(report.cost()),
          pack(lane.total()),
          report.food_tries,
          items,
          pack(picture.head),
          shows_grid ? pack_grid(lane, picture) : Json(nullptr),
          {picture.tiles_read, picture.tiles_written}};
}

Json describe(const Lane& lane) {
  constexpr std::array kShapes{"sequence", "array", "ring", "list", "circular_list"};
  Json source = Json::object();
  for (const std::string_view operation : kOperationNames) {
    const std::string own = excerpt_function(embedded(lane.name()), operation);
    source[std::string(operation)] =
        own.empty() ? excerpt_function(embedded("snake.cpp"), operation) : own;
  }
  return {{"name", lane.name()},
          {"tracked", lane.probe().is_tracked()},
          {"shape", kShapes.at(static_cast<std::size_t>(lane.probe().diagram().shape))},
          {"source", source}};
}

class Recorder {
 public:
  explicit Recorder(const Timeline& timeline) : timeline_(timeline) {
    for (const Cell cell : timeline.game().snake().segments()) {
      trail_.push_back(pack(cell));
    }
    std::reverse(trail_.begin(), trail_.end());
    record();
  }

  void record() {
    const GameState& state = timeline_.game().state();
    if (pack(state.head) != trail_.back()) {
      trail_.push_back(pack(state.head));
    }
    record_food(state.food);
    Json lanes = Json::array();
    for (const Lane& lane : timeline_.lanes()) {
      lanes.push_back(pack(lane));
    }
    frames_.push_back({timeline_.position(), name_of(state.status), state.score, state.length,
                       name_of(state.heading), trail_.size(), lanes});
  }

  Json finish() const {
    const GameFile& file = timeline_.file();
    const Arena& arena = file.setup.arena;
    Json lanes = Json::array();
    for (const Lane& lane : timeline_.lanes()) {
      lanes.push_back(describe(lane));
    }
    return {{"title", file.title},      {"width", arena.width()},
            {"height", arena.height()}, {"walls", pack_walls(arena)},
            {"trail", trail_},          {"food", food_},
            {"lanes", lanes},           {"frames", frames_}};
  }

 private:
  // Each food is [x, y, its first frame], and then the frame in which it is gone.
  void record_food(const std::vector<Cell>& on_board) {
    std::vector<std::pair<Cell, std::size_t>> kept;
    for (const auto& [cell, entry] : uneaten_) {
      if (kept.size() < on_board.size() && on_board[kept.size()] == cell) {
        kept.emplace_back(cell, entry);
      } else {
        food_[entry].push_back(frames_.size());
      }
    }
    while (kept.size() < on_board.size()) {
      const Cell cell = on_board[kept.size()];
      kept.emplace_back(cell, food_.size());
      food_.push_back({cell.x, cell.y, frames_.size()});
    }
    uneaten_ = std::move(kept);
  }

  // Each run of walls in a row is [x, y, length].
  static Json pack_walls(const Arena& arena) {
    Json runs = Json::array();
    for (int y = 0; y < arena.height(); ++y) {
      for (int x = 0; x < arena.width(); ++x) {
        const int first = x;
        while (x < arena.width() && arena.is_wall({x, y})) {
          ++x;
        }
        if (x > first) {
          runs.push_back({first, y, x - first});
        }
      }
    }
    return runs;
  }

  const Timeline& timeline_;
  Json trail_ = Json::array();  // every cell of the body, oldest first; a frame shows a stretch
  Json food_ = Json::array();
  Json frames_ = Json::array();
  std::vector<std::pair<Cell, std::size_t>> uneaten_;
};

std::string assemble(const Json& recording) {
  // Without a '<', no title can end the script element that holds the data.
  std::string data;
  for (const char byte : recording.dump(-1, ' ', false, Json::error_handler_t::replace)) {
    data += byte == '<' ? std::string_view("\\u003c") : std::string_view(&byte, 1);
  }
  return fmt::format(fmt::runtime(embedded("page.html")), fmt::arg("style", embedded("page.css")),
                     fmt::arg("memory", embedded("memory.js")),
                     fmt::arg("script", embedded("page.js")), fmt::arg("data", data));
}

}  // namespace

std::string make_race_page(const Timeline& timeline, const std::function<bool()>& advance) {
  Recorder recorder(timeline);
  while (advance()) {
    recorder.record();
  }
  return assemble(recorder.finish());
}

}  // namespace snake
