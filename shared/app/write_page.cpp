// race --html: plays the chosen moves and saves their page.
#include <fmt/format.h>

#include "app/modes.hpp"
#include "app/trial_run.hpp"
#include "page/html.hpp"
#include "page/race_data.hpp"
#include "tui/prints.hpp"

namespace snake {
namespace {

constexpr std::int64_t kMostMoves = 1000;

class PageMaker {
 public:
  PageMaker(const Options& options, HeadlessGame& game)
      : options_(options), game_(game), timeline_(game.timeline()) {}

  // Plays up to the last move asked for, or up to a variant's first wrong move.
  std::string make(const std::optional<FailedMove>& failure, const BeforeMove& before_move) {
    const std::int64_t last = failure ? failure->move - 1 : options_.to.value_or(INT64_MAX);
    const std::int64_t first = std::min(options_.from, last);
    const auto advance = [&] {
      before_move(timeline_.position() + 1);
      // A student's variant may go wrong at any move, which must then be drawn.
      const bool shown = options_.with || timeline_.position() + 1 >= first;
      return make_move(shown ? Detail::addresses : Detail::counts);
    };

    while (timeline_.position() < first && !timeline_.disagreement()) {
      if (!advance()) {
        throw InputError(fmt::format("--from {} is past the game's last move, which is {}",
                                     options_.from, timeline_.position()));
      }
    }
    RaceRecorder recorder(timeline_);
    while (timeline_.position() < last && advance()) {
      refuse_too_many_moves();
      recorder.record();
    }
    if (failure) {
      recorder.record_failure(sentence_for(*failure) + ".");
    } else if (timeline_.position() == 0 && options_.to != 0 && !timeline_.disagreement()) {
      throw InputError("--html needs a game with moves: give a recording, or add --autopilot");
    }
    return race_page(recorder.finish());
  }

  std::string sentence_for(const FailedMove& failure) const {
    return fmt::format("{} {} move {}", timeline_.lanes().back().name(),
                       failure.hangs ? "never finishes" : "crashes in", failure.move);
  }

 private:
  bool make_move(Detail detail) {
    try {
      return game_.advance(detail);
    } catch (const Disagreement&) {
      return true;  // the move was made, and is the last
    }
  }

  void refuse_too_many_moves() const {
    if (timeline_.position() - kMostMoves > options_.from) {
      throw InputError(fmt::format(
          "a page holds at most {} moves; choose a stretch with --from and --to, such as --from {} "
          "--to {}",
          kMostMoves, options_.from, options_.from + kMostMoves));
    }
  }

  const Options& options_;
  HeadlessGame& game_;
  const Timeline& timeline_;
};

}  // namespace

void write_page(const Options& options, const Lineup& lineup, GameSaver& saver) {
  const fs::path path = to_path(options.html.value());
  check_writable(path);
  std::optional<PrintsToStandardError> prints(std::in_place);
  HeadlessGame game(options, lineup, saver);
  PageMaker maker(options, game);
  std::optional<FailedMove> failure;
  if (options.with) {
    failure = trial_run([&](const BeforeMove& before_move) { maker.make({}, before_move); });
  }
  game.run_and_save([&] {
    const std::string page = maker.make(failure, [](std::int64_t /*move*/) {});
    prints.reset();  // the page may be meant for standard output
    replace_file(path, page);
  });
  if (failure) {
    saver.fail(maker.sentence_for(failure.value()));
  }
}

}  // namespace snake
