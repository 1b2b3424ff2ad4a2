// What the site calls. The WebAssembly build adds this file to snake-race, so the site's game takes
// the race's own flags and keys. Its files are in Emscripten's file system, in memory.
#include <fmt/format.h>

#include <array>
#include <chrono>
#include <memory>
#include <nlohmann/json.hpp>

#include "app/lineup.hpp"
#include "app/program.hpp"
#include "app/scores.hpp"
#include "gamefile/levels.hpp"
#include "gamefile/text.hpp"
#include "page/embedded.hpp"
#include "page/race_data.hpp"
#include "replay/combination.hpp"
#include "site/guest.hpp"
#include "support/text.hpp"
#include "tui/cost_plots.hpp"

namespace snake {
namespace {

using Json = nlohmann::ordered_json;

// One of the four alone, the four in a race, or the four against another combination. In Write,
// the student's snake alone or against the four.
Lineup lineup_for(std::string_view structure) {
  if (const Variant* const yours =
          structure.starts_with("yours") ? guest::find_variant() : nullptr) {
    Lineup lineup = structure == "yours" ? Lineup() : race_lineup({});
    lineup.variants.push_back(yours);
    return lineup;
  }
  const Combination* const choice = find_combination(structure);
  if (structure == "race" || (choice != nullptr && !choice->is_one_of_the_four())) {
    Options options;
    options.with = choice != nullptr ? std::optional(choice->name) : std::nullopt;
    return race_lineup(options);
  }
  Lineup lineup;
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.group == "racer" && structure == file.name) {
      lineup.variants.push_back(&find_variant(file.name, Build::counted));
    }
  }
  if (lineup.variants.empty()) {
    throw InputError(fmt::format("there is no structure named {}", quote(structure)));
  }
  return lineup;
}

constexpr std::string_view kMoveLetters = "UDLR";

// Browsers store this text, so a later release must still read it.
std::string describe_progress(const Session& session) {
  const Session::Progress progress = session.progress();
  std::string moves;
  for (const Direction move : progress.moves) {
    moves += kMoveLetters[static_cast<std::size_t>(move)];
  }
  return Json{{"seed", session.timeline().file().setup.seed},
              {"moves", moves},
              {"steeredFrom", progress.steered_from.value_or(-1)},
              {"position", progress.position},
              {"scoreCounts", progress.score_counts},
              {"autopilot", progress.autopilot}}
      .dump();
}

Session::Progress read_progress(const Json& kept) {
  Session::Progress progress{.position = kept.at("position"),
                             .score_counts = kept.at("scoreCounts"),
                             .autopilot = kept.at("autopilot")};
  for (const char letter : kept.at("moves").get<std::string>()) {
    progress.moves.push_back(kDirections.at(kMoveLetters.find(letter)));
  }
  if (const std::int64_t move = kept.at("steeredFrom"); move >= 0) {
    progress.steered_from = move;
  }
  return progress;
}

// Listed food may turn out to lie under the snake at any move. Only playing the file shows that.
GameFile played_through(GameFile file) {
  if (!file.food.list.empty()) {
    Timeline trial(file, lineup_for("ring"), History::none);
    while (trial.is_replaying()) {
      trial.forward();
    }
  }
  return file;
}

// The built-in level that a file is a copy or a recording of, or null.
const Level* level_played_in(const GameFile& file) {
  for (const Level& level : levels()) {
    if (file.title.starts_with(level.title)) {
      const GameFile own = load_level(level);
      if (own.title == file.title &&
          score_key(own) == score_key({.setup = file.setup, .food = own.food})) {
        return &level;
      }
    }
  }
  return nullptr;
}

class LiveGame {
 public:
  LiveGame(std::string_view structure, const Options& options, GameFile file)
      : lineup_(lineup_for(structure)),
        saver_(options),
        session_(played_through(std::move(file)), lineup_, session_settings(options), saver_),
        best_of_level_(options.level != nullptr && options.file
                           ? saver_.best_score(load_level(*options.level))
                           : 0) {}

  Session& session() { return session_; }

  // A recording lists its food, so its own best score is not that of its level.
  std::int64_t best_score() const { return std::max(session_.best_score(), best_of_level_); }

  // A page can be closed at any moment, so it does not wait for the end of the game.
  void save_score_so_far() {
    const std::int64_t score = session_.timeline().game().state().score;
    if (session_.score_counts() && score > std::max(saved_score_, session_.best_score())) {
      saved_score_ = score;
      saver_.save_score(session_.timeline().file(), score);
    }
  }

 private:
  Lineup lineup_;
  GameSaver saver_;
  Session session_;
  std::int64_t best_of_level_;
  std::int64_t saved_score_ = 0;
};

std::unique_ptr<LiveGame> live_game;
std::string last_reply;  // JavaScript copies it before it calls again

// Replies with what `work` returns, or with {"error": the line that the terminal would print}.
const char* reply_with(const std::function<std::string()>& work) {
  const auto keep_reply = [&] {
    last_reply = work();
    return 0;
  };
  const auto keep_error = [](std::string_view line) {
    last_reply = Json{{"error", printable(line)}}.dump();
  };
  run_reporting_errors("Snake", keep_reply, keep_error);
  return last_reply.c_str();
}

std::string_view name_of_level(const Level* level) { return level == nullptr ? "" : level->name; }

// The type Moment in web/engine.js.
std::string describe_moment() {
  constexpr std::size_t kPointsOfTheChart = 40;
  constexpr std::array<std::string_view, 4> kPhases{"waiting", "running", "paused", "over"};
  const Session& session = live_game->session();
  const CostPlots plots = plot_costs(session.timeline().lanes(), kPointsOfTheChart);
  Json route = Json::array();
  for (const Cell cell : session.route()) {
    route.push_back({cell.x, cell.y});
  }
  const Json state{
      {"phase", kPhases.at(static_cast<std::size_t>(session.phase()))},
      {"best", live_game->best_score()},
      {"scoreCounts", session.score_counts()},
      {"work", {{"lengths", plots.lengths}, {"means", plots.means}, {"top", plots.top}}},
      {"autopilot", session.is_on_autopilot()},
      {"replaying", session.timeline().is_replaying()},
      {"fast", session.is_fast()},
      {"tickMs", std::chrono::duration<double, std::milli>(session.tick_length()).count()},
      {"movesPerTick", session.moves_a_tick()},
      {"level", name_of_level(session.level())},
      {"nextLevel", name_of_level(session.next_level())},
      {"showsRoute", session.shows_route()},
      {"route", route},
      {"autopilotTrouble", session.autopilot_trouble()},
      {"unmet", session.timeline().unmet()}};
  return fmt::format(R"({{"session":{},"frame":{}}})", state.dump(),
                     describe_frame(session.timeline()));
}

}  // namespace

// Every reply is JSON, and web/engine.js gives its type.
extern "C" {

const char* snake_choices() {
  return reply_with([] {
    Json choices;
    for (const RuleSet& set : rule_sets()) {
      choices["rules"].push_back(set.rules.name);
    }
    for (const Level& level : levels()) {
      choices["levels"].push_back(
          {{"name", level.name}, {"title", level.title}, {"idea", level.idea}});
    }
    for (const Combination& choice : combinations()) {
      if (!choice.is_one_of_the_four()) {
        choices["combinations"].push_back(choice.name);
      }
    }
    return choices.dump();
  });
}

// `flags` is a JSON array of strings, and `progress` is empty or comes from snake_progress().
// If anything is refused, the old game stays as it is.
const char* snake_start(const char* structure, const char* flags, const char* progress) {
  return reply_with([&] {
    std::optional<Options> options = parse_options(Json::parse(flags), "");
    if (!options) {
      throw InputError("these flags do not start a game");
    }
    GameFile file = load_game(*options);
    if (options->file) {
      options->level = level_played_in(file);
    }
    const Json kept = *progress == 0 ? Json::object() : Json::parse(progress);
    file.setup.seed = kept.value("seed", file.setup.seed);
    auto game = std::make_unique<LiveGame>(structure, *options, std::move(file));
    if (!kept.empty()) {
      game->session().resume(read_progress(kept));
    }
    live_game = std::move(game);
    const Timeline& timeline = live_game->session().timeline();
    return fmt::format(R"({{"race":{},"warnings":{},"moment":{}}})", describe_race(timeline),
                       Json(timeline.file().warnings).dump(), describe_moment());
  });
}

// The letters are the terminal game's keys.
const char* snake_press(int letter) {
  return reply_with([&] {
    live_game->session().press({console::Key::Code::character, static_cast<char>(letter)});
    live_game->save_score_so_far();
    return describe_moment();
  });
}

// Fast forward makes many moves per tick, but stops early so that the page can answer keys.
const char* snake_tick() {
  return reply_with([] {
    using Clock = std::chrono::steady_clock;
    Session& session = live_game->session();
    const Clock::time_point end = Clock::now() + session.tick_length() / 2;
    for (int left = session.moves_a_tick(); left > 0 && session.phase() == Session::Phase::running;
         --left) {
      session.tick();
      if (Clock::now() > end) {
        break;
      }
    }
    live_game->save_score_so_far();
    return describe_moment();
  });
}

const char* snake_progress() {
  return reply_with([] {
    const Session& session = live_game->session();
    return Json{{"progress", describe_progress(session)},
                {"steered", session.timeline().was_steered() && session.timeline().has_moves()}}
        .dump();
  });
}

// Before the first move it is the game itself, in which a friend can play for the same best score.
const char* snake_recording() {
  return reply_with([] {
    const Timeline& timeline = live_game->session().timeline();
    return Json(format_game_file(timeline.has_moves() ? timeline.recording() : timeline.file()))
        .dump();
  });
}

}  // extern "C"
}  // namespace snake
