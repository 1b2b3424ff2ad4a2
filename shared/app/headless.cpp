#include <fmt/format.h>

#include <cerrno>
#include <cstdio>
#include <cstring>

#include "app/modes.hpp"
#include "tui/prints.hpp"

namespace snake {
namespace {

// The JSON is written as it is made. As a tree of values, a snake of millions of cells would take
// many times the memory of the game.
void print_cells(std::FILE* out, const std::vector<Cell>& cells) {
  std::fputc('[', out);
  const char* comma = "";
  for (const Cell cell : cells) {
    std::fprintf(out, "%s[%d,%d]", comma, cell.x, cell.y);
    comma = ",";
  }
  std::fputc(']', out);
}

// A variant's name has no sign that JSON would need to escape.
void print_result(std::FILE* out, const Lane& lane, const std::vector<Cell>& body) {
  const GameState& state = lane.game().state();
  const Cost& cost = lane.total();
  const auto print = [&](const std::string& text) { std::fputs(text.c_str(), out); };
  const auto tracked = [&](std::uint64_t count) {
    return lane.probe().is_tracked() ? std::to_string(count) : "null";
  };
  print(
      fmt::format(R"({{"variant":"{}","status":"{}","moves":{},"eaten":{},"score":{},"length":{},)"
                  R"("tick_ms":{},"snake":)",
                  lane.name(), name_of(state.status), state.moves, state.eaten, state.score,
                  state.length, lane.game().tick_ms()));
  print_cells(out, body);
  print(R"(,"food":)");
  print_cells(out, state.food);
  print(fmt::format(R"(,"cost":{{"reads":{},"writes":{},"hops":{},"allocations":{}}}}})",
                    tracked(cost.reads), tracked(cost.writes), tracked(cost.hops),
                    cost.allocations));
}

// Returns whether it was all written.
bool print_results(std::FILE* out, std::span<const Lane> lanes) {
  const bool is_race = lanes.size() > 1;
  const char* before = is_race ? "[" : "";
  for (const Lane& lane : lanes) {
    const std::vector<Cell> body = lane.game().snake().segments();  // first, as it may throw
    std::fputs(before, out);
    print_result(out, lane, body);
    before = ",";
  }
  std::fputs(is_race ? "]\n" : "\n", out);
  return std::fflush(out) == 0 && std::ferror(out) == 0;
}

}  // namespace

void run_headless(const Options& options, const Lineup& lineup, GameSaver& saver) {
  const PrintsToStandardError prints;
  HeadlessGame game(options, lineup, saver);
  const bool agreed = game.run_and_save([&] {
    while (game.advance(Detail::totals)) {
    }
  });
  if (!agreed) {
    return;
  }
  const Timeline& timeline = game.timeline();
  if (timeline.is_replaying()) {
    saver.warn_about_file(unchecked_expectations(timeline.file(), timeline.game()));
  }
  std::FILE* out = prints.real_output();
  if (out == nullptr || !print_results(out, timeline.lanes())) {
    throw std::runtime_error(fmt::format("cannot write the result: {}", std::strerror(errno)));
  }
}

}  // namespace snake
