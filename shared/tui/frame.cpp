#include "tui/frame.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "tui/board_view.hpp"
#include "tui/end_screen.hpp"
#include "tui/messages.hpp"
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

constexpr std::array<KeyHelp, 12> kKeyHelp{{{"arrows", "steer, as do WASD, HJKL"},
                                            {"Space, p", "pause (Esc too), resume"},
                                            {"+ -", "speed, as do PgUp, PgDn"},
                                            {". ,", "one move forward, back"},
                                            {"x", "memory view, on or off"},
                                            {"Tab", "autopilot"},
                                            {"v", "the autopilot's route"},
                                            {"f", "fast forward"},
                                            {"m", "levels"},
                                            {"r", "restart"},
                                            {"?", "help"},
                                            {"q", "quit"}}};

constexpr std::array<KeyHelp, 7> kMemorySigns{{{"R W", "read, written by the last move"},
                                               {"4,1 -", "a cell of the board, a free slot"},
                                               {"A B C", "nodes; a letter is an address"},
                                               {": 9 slots", "several, folded into one line"},
                                               {"[T==H..]", "the ring: tail, body, head, free"},
                                               {"hops", "pointers followed"},
                                               {"allocs", "calls of new"}}};

bool is_race(const Session& session) { return session.timeline().lanes().size() > 1; }
bool has_panel(const Session& session) {
  return is_race(session) || session.watched_lane() != nullptr;
}

std::string keys_of_lanes(const Session& session) {
  return fmt::format("1-{}", session.timeline().lanes().size());
}

int draw_key(Canvas& canvas, int column, int row, const KeyHelp& help) {
  canvas.draw(column, row, help.keys, ink::kStrong);
  canvas.draw(column + 10, row, help.action);
  return row + 1;
}

int draw_keys(Canvas& canvas, int column, int row, const Session& session) {
  for (const KeyHelp& help : kKeyHelp) {
    row = draw_key(canvas, column, row, help);
    if (help.keys == "x" && is_race(session)) {
      row = draw_key(canvas, column, row, {keys_of_lanes(session), "one structure's memory"});
    }
  }
  return row;
}

// Returns the row after them.
int draw_warnings(Canvas& canvas, int row, const GameFile& file) {
  for (const std::string& warning : file.warnings) {
    // The file's name is left out, because it may be long.
    const std::size_t cause = warning.find(": warning: ");
    const std::string text = "Line " + warning.substr(warning.rfind(':', cause - 1) + 1);
    for (const std::string& line :
         wrap_words(text, static_cast<std::size_t>(canvas.size().columns))) {
      canvas.draw(0, row++, line, ink::kWarning);
    }
    ++row;
  }
  return row;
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
  int row = draw_warnings(canvas, 2, session.timeline().file());
  row = draw_keys(canvas, 2, row, session) + 1;
  if (session.watched_lane() != nullptr) {
    canvas.draw(0, row++, "In the memory view:", ink::kAccent);
    for (const KeyHelp& sign : kMemorySigns) {
      row = draw_key(canvas, 2, row, sign);
    }
    ++row;
  }
  canvas.draw(2, row++, describe_rules(setup));
  canvas.draw(2, row++, describe_goal(setup.rules));
  canvas.draw(2, row++, "Hitting a wall or yourself ends the game.");
  canvas.draw(2, row++, "Step back, then steer, to try another way.");
  canvas.draw(2, row + 1, "Past ~~~ the board goes on. Food that is");
  canvas.draw(2, row + 2, "out of sight is shown on that line.");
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
    const bool won = timeline.game().state().status == Status::won;
    state =
        fmt::format("{} {}.", won ? "You won!" : "Game over.", describe_ending(timeline.game()));
    hint = session.next_level() != nullptr ? "n is the next level, q quits."
                                           : "r restarts, ',' steps back, q quits.";
    style = won ? ink::kCheer : ink::kAlarm;
  } else if (session.phase() == Phase::waiting) {
    state = "Press an arrow key to start.";
    hint = "? helps, q quits. m shows the levels.";
  } else if (session.phase() == Phase::paused) {
    state = fmt::format("Paused at move {}.", timeline.position());
    hint = "Space or an arrow goes on; '.' and ',' step.";
  } else if (timeline.is_replaying()) {
    state = "Replaying.";
    hint = "Steer to take over; f is fast forward.";
  } else if (const std::string trouble = session.autopilot_trouble(); !trouble.empty()) {
    state = trouble;
    hint = "";
    style = ink::kWarning;
  } else if (session.is_on_autopilot()) {
    state = "Autopilot.";
    hint = "Steer to take over; f is fast forward; v shows its route.";
  }
  if (session.is_fast() && session.phase() != Phase::over) {
    state += state.empty() ? "Fast." : " Fast.";
  }
  const int column = canvas.draw(0, row, state, style) + (state.empty() ? 0 : 1);
  if (!timeline.unmet().empty()) {
    canvas.draw(column, row, "An expect- line is not met; quit to see it.", ink::kAlarm);
  } else if (!timeline.file().warnings.empty() && timeline.position() == 0) {
    canvas.draw(column, row, "The file has a warning; ? shows it.", ink::kWarning);
  } else {
    canvas.draw(column, row, hint);
  }
}

// The board, and the end screen if the game is over. That may be wider than a small board. Where
// there is too little room the cells get narrower, and then only a part of the board is shown.
Canvas draw_play_area(const Session& session, Look look, Size room) {
  const Game& game = session.timeline().game();
  if (board_size(game.setup().arena, look).columns > room.columns) {
    look = narrowed(look);
  }
  const Viewport viewport = viewport_for(game, look, room);
  Canvas board = draw_board(game, look, session.timeline().headings(), session.route(), viewport);
  if (game.running()) {
    return board;
  }
  Canvas area({std::max(board.size().columns, kEndScreenColumns), room.rows});
  area.draw(0, 0, board);
  draw_end_screen(area, viewport, session);
  return area;
}

Canvas draw_panel(const Session& session, std::span<const std::string> printed, Size size) {
  const Timeline& timeline = session.timeline();
  if (const Lane* lane = session.watched_lane()) {
    return draw_memory_view(*lane, size);
  }
  if (is_race(session)) {
    return draw_race_view(timeline.lanes(), size);
  }
  if (!printed.empty()) {
    return draw_printed_panel(printed, size);
  }
  Canvas canvas(size);
  if (!timeline.file().warnings.empty() && timeline.position() == 0) {
    draw_warnings(canvas, 1, timeline.file());
  } else {
    canvas.draw(0, 1, draw_keys_panel(session));
  }
  return canvas;
}

}  // namespace

Size size_needed(const Session& session, const Look& look) {
  const Size board = board_size(session.timeline().file().setup.arena, narrowed(look));
  const int rows = std::min(board.rows + 2, kUsualRows);
  if (!has_panel(session)) {
    return {kTextColumns, rows};
  }
  const int columns = std::min(board.columns, kNarrowestBoardView) + kGap + kSmallestPanel.columns;
  return {std::max(columns, kTextColumns), std::max(rows, kSmallestPanel.rows + 2)};
}

bool fits(Size needed, Size window) {
  return needed.columns <= window.columns && needed.rows <= window.rows;
}

Canvas draw_frame(const Session& session, const Look& look, Size window,
                  std::span<const std::string> printed) {
  if (const LevelMenu* menu = session.menu()) {
    return draw_level_menu(*menu, window);
  }
  const Timeline& timeline = session.timeline();
  const Size needed = size_needed(session, look);
  if (!fits(needed, window)) {
    return draw_too_small(needed, window);
  }
  // Without a panel, the rest of a large window is left out of the frame and costs nothing.
  Size size = window;
  if (!has_panel(session)) {
    const Size board = board_size(timeline.file().setup.arena, look);
    size.columns = std::min(size.columns, std::max(board.columns, kTextColumns) + kTitleColumns);
    size.rows = std::min(size.rows, std::max(board.rows + 2, kUsualRows));
  }
  if (session.shows_help()) {
    return draw_help(session, size);
  }

  const int room = has_panel(session) ? size.columns - kGap - kSmallestPanel.columns : size.columns;
  const Canvas area = draw_play_area(session, look, {room, size.rows - 2});
  Canvas canvas(size);
  const int left = std::min(area.size().columns, room) + kGap;
  const Size rest{size.columns - left, size.rows - 2};
  if (fits(kSmallestPanel, rest)) {
    canvas.draw(left, 1, draw_panel(session, printed, rest));
  }
  canvas.draw(0, 1, area);

  // Where their panel has no room, the last line printed takes the place of the title.
  const bool room_for_prints = !has_panel(session) && fits(kSmallestPanel, rest);
  const bool print_as_title = !printed.empty() && !room_for_prints;
  draw_scores(canvas, session,
              print_as_title ? "Printed: " + printed.back() : timeline.file().title);
  draw_status(canvas, size.rows - 1, session);
  return canvas;
}

}  // namespace snake
