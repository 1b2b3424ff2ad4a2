// draw/: the bytes that a move sends to the terminal, through the games' own drawing code.
#include <memory>

#include "console/screen.hpp"
#include "core/variant.hpp"
#include "suite/points.hpp"
#include "suite/track.hpp"
#include "tui/board_view.hpp"

namespace snake::bench {
namespace {

constexpr std::size_t kLongestDrawn = 4096;
constexpr int kMovesCounted = 128;

// Each method makes one move and returns what would be written.
class Terminal {
 public:
  explicit Terminal(std::size_t length)
      : lap_(find_variant("ring", Build::plain).make, length),
        look_(look_for(lap_.game().setup().rules)),
        backdrop_(draw_board(Lap(find_variant("empty", Build::plain).make, length).game(), look_)) {
    screen_.update(draw_board(lap_.game(), look_));
  }

  // What the games do.
  std::string changes() {
    lap_.step();
    return screen_.update(draw_board(lap_.game(), look_));
  }

  // A screen that is told it shows only the old tail erases that, and draws every segment.
  std::string redraw() {
    const Cell tail = lap_.game().snake().tail();
    console::Canvas only_tail = backdrop_;
    only_tail.draw((tail.x + 1) * look_.columns, tail.y + 1, look_.body.text, look_.body.style);
    screen_.update(std::move(only_tail));
    return changes();
  }

  // Clears the terminal, and draws the border and the food as well.
  std::string clear() {
    screen_.forget();
    return changes();
  }

 private:
  Lap lap_;
  Look look_;
  console::Canvas backdrop_;
  console::Screen screen_;
};

using Method = std::string (Terminal::*)();

void add_series(const std::string& name, Method method, const Scope& scope,
                std::vector<Point>& points) {
  for (const std::size_t length : scope.lengths()) {
    const auto prepare = [=]() -> Loop {
      return [method, terminal = std::make_shared<Terminal>(length)](benchmark::State& state) {
        while (state.KeepRunning()) {
          (*terminal.*method)();
        }
      };
    };
    const auto count = [=]() -> Counters {
      Terminal terminal(length);
      std::size_t bytes = 0;
      for (int i = 0; i < kMovesCounted; ++i) {
        bytes += (terminal.*method)().size();
      }
      return {{"bytes", static_cast<double>(bytes) / kMovesCounted}};
    };
    if (length <= kLongestDrawn) {
      points.push_back({"draw", name, "", length, prepare, count});
    }
  }
}

}  // namespace

void add_draw_points(const Scope& scope, std::vector<Point>& points) {
  add_series("changes", &Terminal::changes, scope, points);
  add_series("redraw", &Terminal::redraw, scope, points);
  add_series("clear", &Terminal::clear, scope, points);
}

}  // namespace snake::bench
