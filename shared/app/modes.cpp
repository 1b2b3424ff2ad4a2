#include "app/modes.hpp"

#include <fmt/format.h>

#include <utility>

#include "console/process.hpp"
#include "tui/play.hpp"

namespace snake {

SessionSettings session_settings(const Options& options) {
  return {.tick_ms = options.tick_ms,
          .autopilot = options.autopilot,
          .xray = options.xray,
          .paused = options.paused,
          .level = options.level,
          .seed = options.overrides.seed};
}

void run_in_terminal(const Options& options, const Lineup& lineup, GameSaver& saver) {
  Session session(load_game(options), lineup, session_settings(options), saver);
  saver.warn_about_file(session.timeline().file().warnings);
  play(session, {options.theme, options.ascii});
}

HeadlessGame::HeadlessGame(const Options& options, const Lineup& lineup, GameSaver& saver)
    : options_(options),
      saver_(saver),
      timeline_(load_game(options), lineup, options.record ? History::record : History::none),
      autopilot_(timeline_.game()) {
  saver.warn_about_file(timeline_.file().warnings);
  if (options.record) {
    console::catch_stop_requests();
  }
}

bool HeadlessGame::run_and_save(const std::function<void()>& work) {
  try {
    work();
  } catch (const InputError&) {
    throw;
  } catch (const Disagreement&) {
    // The timeline keeps it, and the saver reports it.
  } catch (...) {
    saver_.save_game(timeline_);
    throw;
  }
  saver_.save_game(timeline_);
  return !timeline_.disagreement();
}

bool HeadlessGame::advance(Detail detail) {
  const Game& game = timeline_.game();
  if (!game.running() || timeline_.disagreement() || game.state().moves >= options_.max_moves ||
      console::stop_requested()) {
    return false;
  }
  if (timeline_.is_replaying()) {
    timeline_.forward(detail, options_.max_moves - game.state().moves);
    return true;
  }
  if (!options_.autopilot) {
    return false;
  }
  if (autopilot_.is_stuck()) {
    saver_.warn(fmt::format("the autopilot has stopped eating, because {}; the game ends here",
                            autopilot_.why_stuck()));
    return false;
  }
  const bool has_a_limit = options_.max_moves < INT64_MAX || options_.to;
  if (game.setup().rules.growth == 0 && !has_a_limit &&
      std::cmp_greater_equal(game.state().eaten, game.setup().arena.open_count())) {
    saver_.warn("with growth 0 the game would never end; --max-moves plays on further");
    return false;
  }
  timeline_.steer(autopilot_.choose(), detail);
  if (autopilot_.may_be_shut_in()) {
    saver_.warn(fmt::format("the autopilot {}", kNoPromise));
  }
  if (!game.running() && game.state().status != Status::won) {
    saver_.warn("the autopilot was shut in and had no safe move left");
  }
  return true;
}

}  // namespace snake
