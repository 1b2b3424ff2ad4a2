// race --html: plays the chosen moves and saves their page.
#include <fmt/format.h>

#include "app/modes.hpp"
#include "page/race_page.hpp"

namespace snake {
namespace {

constexpr std::int64_t kMostMoves = 1000;

std::string play_for_page(const Options& options, HeadlessGame& game) {
  const Timeline& timeline = game.timeline();
  while (timeline.position() < options.from) {
    if (!game.advance(timeline.position() + 1 == options.from ? Detail::addresses
                                                              : Detail::counts)) {
      throw InputError(fmt::format("--from {} is past the game's last move, which is {}",
                                   options.from, timeline.position()));
    }
  }
  std::string page = make_race_page(timeline, [&] {
    const bool moved = timeline.position() != options.to && game.advance(Detail::addresses);
    if (timeline.position() > options.from + kMostMoves) {
      throw InputError(fmt::format(
          "a page holds at most {} moves; choose a stretch with --from and --to, such as --from {} "
          "--to {}",
          kMostMoves, options.from, options.from + kMostMoves));
    }
    return moved;
  });
  if (timeline.position() == 0 && options.to != 0) {
    throw InputError("--html needs a game with moves: give a recording, or add --autopilot");
  }
  return page;
}

}  // namespace

void write_page(const Options& options, const Lineup& lineup, GameSaver& saver) {
  const fs::path path = to_path(options.html.value());
  check_writable(path);
  HeadlessGame game(options, lineup, saver);
  game.run_and_save([&] { replace_file(path, play_for_page(options, game)); });
}

}  // namespace snake
