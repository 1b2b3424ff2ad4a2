#include "page/race_data.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "page/lane_json.hpp"

namespace snake {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::size_t kMostCellsNamed = 8;

std::string text_of(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

template <typename Cells>
Json cells_json(const Cells& cells) {
  Json list = Json::array();
  for (const Cell cell : cells) {
    list.push_back({cell.x, cell.y});
  }
  return list;
}

// Each run of walls in a row is [x, y, length].
Json walls_json(const Arena& arena) {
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

Json race_json(const Timeline& timeline) {
  const Arena& arena = timeline.file().setup.arena;
  Json lanes = Json::array();
  for (const Lane& lane : timeline.lanes()) {
    lanes.push_back(describe_variant(lane));
  }
  return {{"title", timeline.file().title},
          {"board",
           {{"width", arena.width()}, {"height", arena.height()}, {"walls", walls_json(arena)}}},
          {"leader", &timeline.leader() - timeline.lanes().data()},
          {"lanes", lanes}};
}

std::string first_cells(const std::vector<Cell>& body) {
  std::string text;
  for (std::size_t i = 0; i < std::min(body.size(), kMostCellsNamed); ++i) {
    text += fmt::format(" {},{}", body[i].x, body[i].y);
  }
  return body.size() > kMostCellsNamed ? fmt::format("{} ... ({} cells)", text, body.size()) : text;
}

Json fault_json(const Timeline& timeline, const Disagreement& disagreement) {
  Json fault{{"lane", disagreement.lane}, {"sentence", fmt::format("{}.", disagreement.what())}};
  const Snake& snake = timeline.lanes()[disagreement.lane].game().snake();
  const std::vector<Cell> expected = timeline.game().snake().segments();
  const std::vector<Cell> actual = snake.check().empty() ? snake.segments() : expected;
  if (actual != expected) {
    fault["sentence"] =
        fmt::format("{}.\nIts body is `{}`\nand should be `{}`", disagreement.what(),
                    first_cells(actual), first_cells(expected));
  }
  return fault;
}

// All but the snake and the food.
Json frame_json(const Timeline& timeline) {
  const GameState& state = timeline.game().state();
  Json lanes = Json::array();
  for (const Lane& lane : timeline.lanes()) {
    lanes.push_back(describe_last_move(lane));
  }
  Json frame{{"move", timeline.position()},
             {"status", name_of(state.status)},
             {"score", state.score},
             {"length", state.length},
             {"heading", name_of(state.heading)},
             {"lanes", std::move(lanes)}};
  if (const auto& wrong = timeline.disagreement(); wrong && wrong->move == timeline.position()) {
    frame["fault"] = fault_json(timeline, *wrong);
  }
  return frame;
}

}  // namespace

std::string describe_race(const Timeline& timeline) { return text_of(race_json(timeline)); }

std::string describe_frame(const Timeline& timeline) {
  Json frame = frame_json(timeline);
  frame["snake"] = cells_json(timeline.game().snake().segments());
  frame["food"] = cells_json(timeline.game().state().food);
  return text_of(frame);
}

struct RaceRecorder::Recording {
  std::vector<Cell> trail;  // every cell of the body, oldest first; a frame shows a stretch of it
  Json frames = Json::array();
  Json food = Json::array();  // [x, y, its first frame], and then the frame in which it is gone
  std::vector<std::pair<Cell, std::size_t>> uneaten;  // with their places in `food`

  void record_food(const std::vector<Cell>& on_board) {
    std::vector<std::pair<Cell, std::size_t>> kept;
    for (const auto& [cell, entry] : uneaten) {
      if (kept.size() < on_board.size() && on_board[kept.size()] == cell) {
        kept.emplace_back(cell, entry);
      } else {
        food[entry].push_back(frames.size());
      }
    }
    while (kept.size() < on_board.size()) {
      const Cell cell = on_board[kept.size()];
      kept.emplace_back(cell, food.size());
      food.push_back({cell.x, cell.y, frames.size()});
    }
    uneaten = std::move(kept);
  }
};

RaceRecorder::RaceRecorder(const Timeline& timeline)
    : timeline_(timeline), recording_(std::make_unique<Recording>()) {
  const std::vector<Cell> body = timeline.game().snake().segments();
  recording_->trail.assign(body.rbegin(), body.rend());
  record();
}

RaceRecorder::~RaceRecorder() = default;

void RaceRecorder::record() {
  const GameState& state = timeline_.game().state();
  if (state.head != recording_->trail.back()) {
    recording_->trail.push_back(state.head);
  }
  recording_->record_food(state.food);
  Json frame = frame_json(timeline_);
  frame["trail"] = recording_->trail.size();
  recording_->frames.push_back(std::move(frame));
}

void RaceRecorder::record_failure(std::string_view sentence) {
  recording_->frames.back()["fault"] = {
      {"lane", timeline_.lanes().size() - 1}, {"sentence", sentence}, {"next", true}};
}

std::string RaceRecorder::finish() const {
  return text_of({{"race", race_json(timeline_)},
                  {"trail", cells_json(recording_->trail)},
                  {"food", recording_->food},
                  {"frames", recording_->frames}});
}

}  // namespace snake
