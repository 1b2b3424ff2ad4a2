// The picture that opens the report: one snake of four segments in each of the four structures.
#include <algorithm>
#include <array>

#include "report/render/svg.hpp"

namespace snake::report {
namespace {

constexpr std::array<std::string_view, 4> kSegments{"A", "B", "C", "D"};  // head first
constexpr Lettering kCentred{.anchor = Lettering::Anchor::middle};

// One structure's part of the picture. Places in it are in ems from its top left corner.
class Panel {
 public:
  Panel(Drawing& drawing, Spot origin, Colour colour)
      : drawing_(drawing), origin_(origin), colour_(colour) {}

  void array() {
    slots({"A", "B", "C", "D", "", ""});
    name_ends(0, 3, kSlot);
  }

  void singly() {
    nodes();
    for (const double i : {0, 1, 2}) {
      arrow({{i * kNode + kSlot, kTop + 1}, {(i + 1) * kNode, kTop + 1}});
    }
  }

  void doubly() {
    nodes();
    for (const double i : {0, 1, 2}) {
      arrow({{i * kNode + kSlot, kTop + 0.55}, {(i + 1) * kNode, kTop + 0.55}});
      arrow({{(i + 1) * kNode, kTop + 1.45}, {i * kNode + kSlot, kTop + 1.45}});
    }
    const double tail = 3 * kNode;
    const double bottom = kTop + kSlot;
    arrow({{tail + 1.4, bottom}, {tail + 1.4, bottom + 1.4}, {0.6, bottom + 1.4}, {0.6, bottom}});
    arrow({{1.4, bottom}, {1.4, bottom + 0.8}, {tail + 0.6, bottom + 0.8}, {tail + 0.6, bottom}});
  }

  void ring() {
    slots({"B", "A", "", "", "D", "C"});
    name_ends(1, 4, kSlot);
    const double bottom = kTop + kSlot;
    arrow({{5.5 * kSlot, bottom}, {5.5 * kSlot, bottom + 1.1}, {1, bottom + 1.1}, {1, bottom}});

    constexpr double kTile = 1.1;
    constexpr std::array<std::string_view, 3> kGrid{"......", ".###..", "...#.."};
    const double left = 7 * kSlot;
    drawing_.text(place({left + 3 * kTile, 0.7}), "grid", {Colour::grey, kCentred.anchor});
    Spot corner{left, kTop};
    for (const std::string_view row : kGrid) {
      for (const char tile : row) {
        box(corner, kTile, tile == '#', 0.75);
        corner.x += kTile;
      }
      corner = {left, corner.y + kTile};
    }
  }

 private:
  static constexpr double kTop = 1.5;   // of the boxes
  static constexpr double kSlot = 2;    // the side of a box
  static constexpr double kNode = 4.6;  // from one node to the next

  Spot place(Spot spot) const {
    return {origin_.x + spot.x * drawing_.em(), origin_.y + spot.y * drawing_.em()};
  }

  void arrow(std::vector<Spot> spots) {
    std::transform(spots.begin(), spots.end(), spots.begin(),
                   [&](Spot spot) { return place(spot); });
    drawing_.arrow(spots, Colour::ink);
  }

  void box(Spot corner, double side, bool filled, double opacity) {
    drawing_.box(place(corner), {side * drawing_.em(), side * drawing_.em()},
                 filled ? colour_ : Colour::paper, Colour::axis, opacity);
  }

  void segment(double x, std::string_view name) {
    box({x, kTop}, kSlot, !name.empty(), 0.3);
    if (!name.empty()) {
      drawing_.text(place({x + kSlot / 2, kTop + kSlot / 2}), name, kCentred);
    }
  }

  void slots(const std::array<std::string_view, 6>& names) {
    for (std::size_t i = 0; i < names.size(); ++i) {
      segment(static_cast<double>(i) * kSlot, names[i]);
    }
  }

  void nodes() {
    for (std::size_t i = 0; i < kSegments.size(); ++i) {
      segment(static_cast<double>(i) * kNode, kSegments[i]);
    }
    name_ends(0, 3, kNode);
  }

  void name_ends(double head, double tail, double spacing) {
    drawing_.text(place({head * spacing + kSlot / 2, 0.7}), "head",
                  {Colour::grey, kCentred.anchor});
    drawing_.text(place({tail * spacing + kSlot / 2, 0.7}), "tail",
                  {Colour::grey, kCentred.anchor});
  }

  Drawing& drawing_;
  Spot origin_;
  Colour colour_;
};

struct Illustration {
  std::string_view title;
  Colour colour;
  void (Panel::*draw)();
  std::string_view words;
};

constexpr std::array<Illustration, 4> kIllustrations{{
    {"array", Colour::red, &Panel::array,
     "The segments lie side by side. To move, all of them shift along. To find a cell, the array "
     "is "
     "searched."},
    {"singly: a singly linked list", Colour::pink, &Panel::singly,
     "Each segment is a node with a link to the next. To move, each node passes its cell on. To "
     "find "
     "a cell, the links are followed."},
    {"doubly: a doubly linked list", Colour::blue, &Panel::doubly,
     "Links go both ways, in a circle. To move, the tail's node becomes the head. To find a cell, "
     "the "
     "links are followed."},
    {"ring: a ring buffer and a grid", Colour::green, &Panel::ring,
     "An array whose end wraps round to its start. To move, only the ends change. A grid says what "
     "is "
     "in each cell, with no search."},
}};

}  // namespace

std::string draw_svg(StructuresPicture /*picture*/, Medium medium) {
  Drawing drawing(medium);
  const double em = drawing.em();
  const std::size_t columns = drawing.on_slide() ? 2 : 1;
  const double width = drawing.width() / static_cast<double>(columns);
  double top = drawing.heading(StructuresPicture::kTitle);
  double bottom = top;
  for (std::size_t i = 0; i < kIllustrations.size(); ++i) {
    const Illustration& item = kIllustrations[i];
    top = i % columns == 0 ? bottom + em : top;
    const double left = 4 + static_cast<double>(i % columns) * width;
    drawing.text({left, top + 0.6 * em}, item.title, {.colour = item.colour, .bold = true});
    Panel panel(drawing, {left + 0.5 * em, top + 1.4 * em}, item.colour);
    (panel.*item.draw)();
    const double height = i < 2 ? 5.4 : 6.8;  // the last two have arrows below their boxes
    bottom = std::max(bottom, drawing.paragraph({left, top + height * em}, width - em, item.words));
  }
  return drawing.finish(bottom + 0.5 * em, StructuresPicture::kTitle);
}

}  // namespace snake::report
