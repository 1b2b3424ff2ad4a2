// draw/: the bytes that a step sends to the terminal, through the games' own drawing code.
#include <memory>

#include "console/screen.hpp"
#include "core/variant.hpp"
#include "suite/points.hpp"
#include "suite/track.hpp"
#include "tui/board_view.hpp"

namespace snake::bench {
namespace {

constexpr std::size_t kLongestDrawn = 4096;
constexpr int kStepsCounted = 128;

// Each method makes one step and returns what would be written.
class Terminal {
 public:
  explicit Terminal(std::size_t length)
      : play_(find_variant("ring", Build::plain), length),
        look_(look_for(play_.game().setup().rules)),
        empty_board_(
            draw_board(TrackGame(find_variant("empty", Build::plain), length).game(), look_)) {
    screen_.update(draw_board(play_.game(), look_));
  }

  // What the games do.
  std::string changes() {
    play_.repeat(1);
    return screen_.update(draw_board(play_.game(), look_));
  }

  // A screen that is told it shows only the old tail erases that, and draws every segment.
  std::string redraw() {
    const Cell tail = play_.game().snake().tail();
    console::Canvas only_tail = empty_board_;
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
  TrackGame play_;
  Look look_;
  console::Canvas empty_board_;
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
      for (int i = 0; i < kStepsCounted; ++i) {
        bytes += (terminal.*method)().size();
      }
      return {{"bytes", static_cast<double>(bytes) / kStepsCounted}};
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
