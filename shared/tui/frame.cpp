#include "tui/frame.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "tui/board_view.hpp"
#include "tui/panels.hpp"

namespace snake {
namespace {

using console::Canvas;
using console::Size;
using console::Style;
using Phase = Session::Phase;

constexpr int kTextColumns = 44;         // for the lines above and below the board
constexpr int kNarrowestBoardView = 24;  // when a panel leaves room for only part of the board
constexpr int kGap = 2;                  // between the board and a panel
constexpr int kTitleColumns = 60;
constexpr int kUsualRows = 24;

struct KeyHelp {
  std::string_view keys;
  std::string_view action;
};

constexpr std::array<KeyHelp, 11> kKeyHelp{{{"arrows", "steer, as do WASD, HJKL"},
                                            {"Space, p", "pause and resume"},
                                            {"+ -", "speed, as do PgUp, PgDn"},
                                            {". ,", "one move forward, back"},
                                            {"x", "memory view"},
                                            {"1-4", "one structure's memory"},
                                            {"Tab", "autopilot"},
                                            {"f", "fast forward"},
                                            {"r", "restart"},
                                            {"?", "help"},
                                            {"q, Esc", "quit"}}};

bool is_race(const Session& session) { return session.timeline().lanes().size() > 1; }
bool has_panel(const Session& session) {
  return is_race(session) || session.watched_lane() != nullptr;
}

int draw_keys(Canvas& canvas, int column, int row, const Session& session) {
  for (const KeyHelp& help : kKeyHelp) {
    if (help.keys != "1-4" || is_race(session)) {
      canvas.draw(column, row, help.keys, ink::kStrong);
      canvas.draw(column + 10, row++, help.action);
    }
  }
  return row;
}

std::string describe_rules(const Setup& setup) {
  return fmt::format("{} rules, {}x{}{}", setup.rules.name, setup.arena.width(),
                     setup.arena.height(), setup.rules.wrap ? ", wrap" : "");
}

std::string describe_goal(const Rules& rules) {
  return rules.win_length ? fmt::format("Eat, and grow to {} cells to win.", *rules.win_length)
                          : "Eat, and fill the board to win.";
}

Canvas draw_keys_panel(const Session& session) {
  Canvas canvas(kSmallestPanel);
  const Setup& setup = session.timeline().file().setup;
  canvas.draw(0, 0, fmt::format("snake-{}", session.timeline().lanes().front().name()),
              ink::kAccent);
  canvas.draw(0, 1, describe_rules(setup));
  canvas.draw(0, 2, describe_goal(setup.rules));
  draw_keys(canvas, 0, 4, session);
  return canvas;
}

Canvas draw_printed_panel(std::span<const std::string> printed, Size size) {
  Canvas canvas(size);
  canvas.draw(0, 0, "Printed by the variant", ink::kAccent);
  int row = 1;
  const auto room = static_cast<std::size_t>(size.rows - 1);
  for (const std::string& line : printed.last(std::min(printed.size(), room))) {
    canvas.draw(0, row++, line);
  }
  return canvas;
}

Canvas draw_help(const Session& session, Size size) {
  Canvas canvas(size);
  const Setup& setup = session.timeline().file().setup;
  canvas.draw(0, 0, "Help. Press ? or Esc to close it.", ink::kAccent);
  int row = draw_keys(canvas, 2, 2, session) + 1;
  canvas.draw(2, row++, describe_rules(setup));
  canvas.draw(2, row++, describe_goal(setup.rules));
  canvas.draw(2, row++, "Hitting a wall or yourself ends the game.");
  canvas.draw(2, row + 1, "Step back, then steer, to try another way.");
  return canvas;
}

Canvas draw_too_small(Size needed, Size window) {
  Canvas canvas(window);
  canvas.draw(0, 0, "Window too small", ink::kAlarm);
  canvas.draw(0, 1, fmt::format("Needs {}x{}", needed.columns, needed.rows));
  canvas.draw(0, 2, fmt::format("It is {}x{}", window.columns, window.rows));
  canvas.draw(0, 4, "Paused. Enlarge the window or");
  canvas.draw(0, 5, "shrink its font; q quits.");
  return canvas;
}

// Nothing here changes on a plain move, which keeps that move's write short.
void draw_scores(Canvas& canvas, const Session& session, std::string_view title) {
  const GameState& state = session.timeline().game().state();
  const double speed =
      session.moves_a_tick() / std::chrono::duration<double>(session.tick_length()).count();
  const int column =
      canvas.draw(0, 0,
                  fmt::format("Score {}  Length {}  Speed {:.{}f}/s  Best {}", state.score,
                              state.length, speed, speed < 100 ? 1 : 0, session.best_score()),
                  ink::kStrong);
  canvas.draw(std::max(column + 2, kTextColumns + kGap), 0, title, ink::kAccent);
}

struct Ending {
  std::string_view headline;
  std::string_view reason;
  Style style;
};

Ending ending_of(const Game& game) {
  switch (game.state().status) {
    case Status::hit_wall:
      return {"Game over", "The snake hit a wall", ink::kAlarm};
    case Status::hit_self:
      return {"Game over", "The snake hit itself", ink::kAlarm};
    default:
      const bool full = std::cmp_equal(game.state().length, game.setup().arena.open_count());
      return {"You won!", full ? "The board is full" : "The snake is long enough", ink::kCheer};
  }
}

// A box on the half of the board that the head is not in, so that the crash can be seen.
void draw_ending(Canvas& board, const Game& game) {
  const Ending ending = ending_of(game);
  const std::string result =
      fmt::format("Score {} in {} moves", game.state().score, game.state().moves);
  const std::array<std::string_view, 5> lines{"", ending.headline, ending.reason, result, ""};
  const int width = static_cast<int>(std::max(ending.reason.size(), result.size())) + 6;
  const int height = static_cast<int>(lines.size());
  const Size size = board.size();
  if (width + 4 > size.columns || 2 * height + 4 > size.rows) {
    return;
  }
  const bool head_is_high = game.state().head.y + 1 < size.rows / 2;
  int row = head_is_high ? size.rows / 2 + 1 : size.rows / 2 - 1 - height;
  for (const std::string_view line : lines) {
    board.draw((size.columns - width) / 2, row++, fmt::format("{:^{}}", line, width), ending.style);
  }
}

void draw_status(Canvas& canvas, int row, const Session& session) {
  const Timeline& timeline = session.timeline();
  std::string state;
  std::string hint = "Space pauses, ? helps, q quits.";
  Style style = ink::kAccent;
  if (const auto& wrong = timeline.disagreement(); wrong && session.is_at_disagreement()) {
    state =
        fmt::format("{} went wrong at move {}.", timeline.lanes()[wrong->lane].name(), wrong->move);
    hint = "',' steps back, q quits.";
    style = ink::kAlarm;
  } else if (session.phase() == Phase::over) {
    const Ending ending = ending_of(timeline.game());
    state = fmt::format("{}{} {}.", ending.headline, ending.headline.ends_with('!') ? "" : ".",
                        ending.reason);
    hint = "r restarts, ',' steps back, q quits.";
    style = ending.style;
  } else if (session.phase() == Phase::waiting) {
    state = "Press an arrow key to start.";
    hint = "? helps, q quits.";
  } else if (session.phase() == Phase::paused) {
    state = fmt::format("Paused at move {}.", timeline.position());
    hint = "Space or an arrow goes on; '.' and ',' step.";
  } else if (timeline.is_replaying() || session.is_on_autopilot()) {
    state = timeline.is_replaying() ? "Replaying." : "Autopilot.";
    hint = "Steer to take over; f is fast forward.";
  }
  if (session.is_fast() && session.phase() != Phase::over) {
    state += state.empty() ? "Fast." : " Fast.";
  }
  const int column = canvas.draw(0, row, state, style) + (state.empty() ? 0 : 1);
  if (timeline.unmet().empty()) {
    canvas.draw(column, row, hint);
  } else {
    canvas.draw(column, row, "An expect- line is not met; quit to see it.", ink::kAlarm);
  }
}

// Where a panel leaves too little room, the cells get narrower, and then only the columns around
// the head are shown.
Canvas draw_board_within(const Game& game, Look look, int columns) {
  if (board_size(game.setup().arena, look).columns > columns) {
    look = narrowed(look);
  }
  Canvas board = draw_board(game, look);
  if (board.size().columns <= columns) {
    return board;
  }
  Canvas part({columns, board.size().rows});
  const int hidden = board.size().columns - columns;
  const int left = std::clamp(game.state().head.x + 1 - columns / 2, 0, hidden);
  part.draw(-left, 0, board);
  part.draw(0, 0, left > 0 ? "< more " : "", ink::kStrong);
  part.draw(columns - 7, 0, left < hidden ? " more >" : "", ink::kStrong);
  return part;
}

}  // namespace

Size size_needed(const Session& session, const Look& look) {
  Size size = board_size(session.timeline().file().setup.arena, look);
  if (has_panel(session)) {
    size.columns = std::min(size.columns, kNarrowestBoardView) + kGap + kSmallestPanel.columns;
    size.rows = std::max(size.rows, kSmallestPanel.rows);
  }
  return {std::max(size.columns, kTextColumns), size.rows + 2};
}

bool fits(Size needed, Size window) {
  return needed.columns <= window.columns && needed.rows <= window.rows;
}

Canvas draw_frame(const Session& session, const Look& look, Size window,
                  std::span<const std::string> printed) {
  const Size needed = size_needed(session, look);
  if (!fits(needed, window)) {
    return draw_too_small(needed, window);
  }
  // Without a panel, the rest of a large window is left out of the frame and costs nothing.
  Size size = window;
  if (!has_panel(session)) {
    size.columns = std::min(size.columns, needed.columns + kTitleColumns);
    size.rows = std::min(size.rows, std::max(needed.rows, kUsualRows));
  }
  if (session.shows_help()) {
    return draw_help(session, size);
  }

  const Timeline& timeline = session.timeline();
  const int room = has_panel(session) ? size.columns - kGap - kSmallestPanel.columns : size.columns;
  Canvas board = draw_board_within(timeline.game(), look, room);
  if (!timeline.game().running()) {
    draw_ending(board, timeline.game());
  }
  Canvas canvas(size);
  canvas.draw(0, 1, board);

  const int left = board.size().columns + kGap;
  const Size rest{size.columns - left, size.rows - 2};
  if (const Lane* lane = session.watched_lane()) {
    canvas.draw(left, 1, draw_memory_view(*lane, rest));
  } else if (is_race(session)) {
    canvas.draw(left, 1, draw_race_view(timeline.lanes(), rest));
  } else if (fits(kSmallestPanel, rest) && printed.empty()) {
    canvas.draw(left, 2, draw_keys_panel(session));
  } else if (fits(kSmallestPanel, rest)) {
    canvas.draw(left, 1, draw_printed_panel(printed, rest));
  }
  // Where that panel has no room, the last line printed takes the place of the title.
  const bool room_for_prints = !has_panel(session) && fits(kSmallestPanel, rest);
  const bool print_as_title = !printed.empty() && !room_for_prints;
  draw_scores(canvas, session,
              print_as_title ? "Printed: " + printed.back() : timeline.file().title);
  draw_status(canvas, size.rows - 1, session);
  return canvas;
}

}  // namespace snake
