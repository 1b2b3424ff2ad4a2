#include "tui/look.hpp"

namespace snake {
namespace {

using console::Color;
using console::Style;

constexpr Style kSolidBody{Color::black, Color::green};
constexpr Style kSolidHead{Color::black, Color::bright_yellow};
constexpr Style kSolidWall{Color::grey, Color::grey};
constexpr Style kBody{Color::green};
constexpr Style kHead{Color::yellow};
constexpr Style kFood{.text = Color::red, .bold = true};

constexpr std::array<Sprite, 4> arrows(Style style) {
  return {{{"^^", style}, {"vv", style}, {"<<", style}, {">>", style}}};
}

constexpr std::array<Sprite, 4> all(Sprite head) { return {head, head, head, head}; }

constexpr std::array<std::string_view, 6> kAsciiLines{"-", "|", "+", "+", "+", "+"};

constexpr std::array<Style, 3> kShades{
    {kSolidBody, {Color::black, Color::bright_green}, {Color::black, Color::cyan}}};

constexpr Look kWide{.columns = 2,
                     .body = {"[]", kSolidBody},
                     .head = arrows(kSolidHead),
                     .food = {"()", kFood},
                     .wall = {"##", kSolidWall},
                     .shades = kShades};
constexpr Look kNarrow{.columns = 1,
                       .body = {"o", kSolidBody},
                       .head = all({"@", kSolidHead}),
                       .food = {"*", kFood},
                       .wall = {"#", kSolidWall},
                       .shades = kShades};

struct Classic {
  std::string_view rules;
  Look symbols;
  Look ascii;
};

constexpr std::array<Classic, 4> kClassics{{
    {"classic-array",
     {1, {"■", kBody}, all({"■", kHead}), {"●", kFood}, {"┼"}, {"─", "│", "┌", "┐", "└", "┘"}},
     {1, {"o", kBody}, arrows(kHead), {"*", kFood}, {"#"}, kAsciiLines}},
    {"classic-singly",
     {2, {"⊙ ", kBody}, all({"⊙ ", kHead}), {"● ", kFood}, {"■ "}},
     {2, {"[]", kBody}, arrows(kHead), {"()", kFood}, {"##"}}},
    {"classic-doubly",
     {2, {"◇ ", kBody}, all({"◇ ", kHead}), {"◎ ", kFood}, {"▇ "}},
     {2, {"[]", kBody}, arrows(kHead), {"()", kFood}, {"##"}}},
    {"classic-ring",
     {1,
      {"*", kBody},
      {{{"^", kHead}, {"V", kHead}, {"<", kHead}, {">", kHead}}},
      {"#", kFood},
      {"╬"},
      {"═", "║", "╔", "╗", "╚", "╝"}},
     {1,
      {"*", kBody},
      {{{"^", kHead}, {"V", kHead}, {"<", kHead}, {">", kHead}}},
      {"#", kFood},
      {"+"},
      kAsciiLines}},
}};

}  // namespace

Look look_for(const Rules& rules, Theme theme, console::Abilities abilities) {
  for (const Classic& classic : kClassics) {
    if (classic.rules == rules.name) {
      if (theme == Theme::classic) {
        return abilities.narrow_symbols ? classic.symbols : classic.ascii;
      }
      return classic.symbols.columns == 1 ? kNarrow : kWide;
    }
  }
  return kWide;
}

Look narrowed(Look look) {
  if (!look.shades.empty()) {
    return kNarrow;
  }
  look.columns = 1;
  return look;
}

}  // namespace snake
