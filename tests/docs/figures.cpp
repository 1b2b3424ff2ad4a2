#include "tests/docs/figures.hpp"

#include <fmt/format.h>

#include <map>

#include "app/modes.hpp"
#include "tests/app/games.hpp"
#include "tests/docs/lesson_figures.hpp"
#include "tests/docs/list_figures.hpp"
#include "tests/docs/structure_figures.hpp"
#include "tui/frame.hpp"

namespace snake {
namespace {

using console::Color;

// What `--autopilot --seed 3` shows in an 80x24 terminal, paused after some moves.
console::Canvas screen(const Lineup& lineup, std::string_view keys, int moves) {
  Options options;
  options.autopilot = true;
  options.overrides.seed = 3;
  GameSaver saver(options);
  Session session(load_game(options), lineup, session_settings(options), saver);
  for (int i = 0; i < moves; ++i) {
    session.tick();
  }
  for (const char key : keys) {
    session.press({console::Key::Code::character, key});
  }
  return draw_frame(session, look_for(session.timeline().file().setup.rules), {80, 24});
}

std::string_view paint(Color color) {
  static const std::map<Color, std::string_view> kPalette{
      {Color::none, "#d8dee4"},          {Color::black, "#14181c"},       {Color::red, "#ff6b61"},
      {Color::green, "#3fb950"},         {Color::cyan, "#56c8dd"},        {Color::grey, "#7d8590"},
      {Color::bright_yellow, "#ffd866"}, {Color::bright_green, "#7ee787"}};
  return kPalette.at(color);
}

// Every character has its own x, so the picture lines up in any monospaced font.
std::string svg_run(const console::Canvas& canvas, int row, int first, int last) {
  const console::Style style = canvas.at(first, row).style;
  std::string svg;
  if (style.background != Color::none) {
    svg = fmt::format(R"(<rect x="{}" y="{}" width="{}" height="20" fill="{}"/>)", 10 + 10 * first,
                      10 + 20 * row, 10 * (last - first), paint(style.background));
  }
  std::string places;
  std::string text;
  for (int column = first; column < last; ++column) {
    const char sign = static_cast<char>(canvas.at(column, row).code);
    if (sign != ' ' && (style.text != style.background || style.text == Color::none)) {
      places += fmt::format("{} ", 10 + 10 * column);
      text += sign == '<' ? "&lt;" : std::string(1, sign);
    }
  }
  if (!text.empty()) {
    places.pop_back();
    svg += fmt::format(R"(<text x="{}" y="{}" fill="{}"{}>{}</text>)", places, 25 + 20 * row,
                       paint(style.text), style.bold ? R"( font-weight="bold")" : "", text);
  }
  return svg;
}

}  // namespace

std::string make_figure(const std::string& recipe) {
  if (recipe == "race") {
    return fmt::format("```text\n{}```\n", screen(all_four(), " ", 1800).text());
  }
  if (recipe == "lists") {
    return make_list_figure();
  }
  if (recipe.starts_with("table ")) {
    return make_structure_figure(recipe.substr(6));
  }
  return make_lesson_figure(recipe);
}

std::string make_screenshot() {
  const console::Canvas canvas = screen(lineup_of({"ring"}), "x ", 2400);
  std::string svg = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="820" height="500" viewBox="0 0 820 500" )"
      R"(font-family="Menlo, Consolas, 'DejaVu Sans Mono', monospace" font-size="16" )"
      R"(shape-rendering="crispEdges"><rect width="820" height="500" fill="{}"/>)",
      paint(Color::black));
  for (int row = 0; row < canvas.size().rows; ++row) {
    svg += '\n';
    for (int first = 0, last = 0; first < canvas.size().columns; first = last) {
      while (last < canvas.size().columns &&
             canvas.at(last, row).style == canvas.at(first, row).style) {
        ++last;
      }
      svg += svg_run(canvas, row, first, last);
    }
  }
  return svg + "\n</svg>\n";
}

}  // namespace snake
