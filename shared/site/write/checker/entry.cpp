// What the page calls to check a student's code. The types in ../checker.mjs describe its JSON.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <nlohmann/json.hpp>

#include "checker/examine.hpp"
#include "checker/sanitizer_report.hpp"
#include "conformance/failure.hpp"
#include "core/variant.hpp"
#include "exercise/exercise_json.hpp"
#include "feedback/formats.hpp"
#include "feedback/words.hpp"
#include "game/walls.hpp"
#include "gamefile/gamefile.hpp"
#include "marking/costs.hpp"
#include "process/run.hpp"
#include "submission/recipe.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace snake::grader {
namespace {

using Json = nlohmann::ordered_json;

constexpr const char* kFile = "snake.cpp";

Scheme scheme_from(const Json& described) {
  Exercise exercise{.json = described.at("json")};
  if (exercise.json.empty()) {
    return load_exercise("").scheme;
  }
  read_exercise_json(false, exercise);
  Scheme& scheme = exercise.scheme;
  scheme.starter = described.at("starter");
  for (const Json& game : described.at("games")) {
    scheme.games.push_back({game.at("name"), game.at("text"), false});
  }
  if (scheme.games.empty()) {
    scheme.weights.erase(Stage::tests);
  }
  return scheme;
}

Facts observe_in_page(const Submission& submission, const Scheme& scheme) {
  if (!submission.problem.empty()) {
    return {.build = {Outcome::no_source_file}};
  }
  const ScratchFolder scratch;
  replace_file(scratch.path() / kFile, submission.files.front().code);
  const Ending built = run_program({{"build", (scratch.path() / kFile).string()}, scratch.path()});
  Facts facts{.build = {Outcome::compile_error}};
  if (built.succeeded()) {
    facts = examine({"program", "program", "object", "nm", std::string(kSourceFolder), true},
                    {.scheme = scheme});
  }
  facts.build.output = built.output;
  facts.build.is_link_error = built.facts == "link";
  return facts;
}

Json describe(const std::vector<Cell>& cells) {
  Json list = Json::array();
  for (const Cell cell : cells) {
    list.push_back({cell.x, cell.y});
  }
  return list;
}

// The last moves of a game, played on the starter, which is right. A long snake gets fewer.
Json describe_game(const GameFile& file) {
  constexpr std::int64_t kMostCells = 200'000;
  const Arena& arena = file.setup.arena;
  const std::int64_t longest = std::ssize(file.setup.body) + file.moves.size();
  const std::int64_t first =
      std::max<std::int64_t>(0, file.moves.size() - 1 - kMostCells / longest);
  PlannedFood food(file.food);
  Game game(file.setup, variants().front(), food);
  Json moments = Json::array();
  std::int64_t move = 0;
  const auto keep = [&] {
    if (move++ >= first) {
      const std::span<const Cell> foods = game.state().food.cells();
      moments.push_back({{"snake", describe(game.snake().segments())},
                         {"food", describe({foods.begin(), foods.end()})},
                         {"heading", name_of(game.state().heading)},
                         {"status", name_of(game.state().status)}});
    }
  };
  keep();
  for (const Turn turn : file.moves) {
    game.step(turn);
    keep();
  }
  return {{"width", arena.width()},
          {"height", arena.height()},
          {"walls", describe(walls_of(arena))},
          {"first", first},
          {"moments", moments}};
}

Json describe(std::string_view name, const Finding& finding, const Facts& facts) {
  Json described{{"name", name},
                 {"result", name_of(finding.outcome)},
                 {"passed", finding.passed()},
                 {"summary", finding.summary},
                 {"detail", finding.detail},
                 {"line", finding.file.ends_with(kFile) ? finding.line : 0},
                 {"move", finding.move},
                 {"gameFile", finding.game}};
  if (finding.game.empty()) {
    return described;
  }
  // The starter would put random food in other places than the student's own choose_food() does.
  const GameFile file = parse_game_file(finding.game, "the game");
  const auto is_own_choice = [](const Visit& visit) {
    return visit.place.function == "choose_food()";
  };
  if (file.food.kind != FoodPlan::Kind::random ||
      std::ranges::none_of(facts.all_visits(), is_own_choice)) {
    try {
      described["game"] = describe_game(file);
    } catch (const FoodError&) {
      described.erase("game");  // the fault is that food came where it cannot be
    }
  }
  return described;
}

// The tightest upper limit that the exercise sets on a growth class.
std::optional<Growth> bound_on(Measure measure, const Scheme& scheme) {
  std::optional<Growth> tightest;
  for (const Bound& bound : scheme.bounds) {
    for (const Condition& condition : bound.conditions) {
      if (condition.measure == measure && condition.is_upper) {
        const Growth limit = std::get<Growth>(condition.limit);
        tightest = std::min(tightest.value_or(limit), limit);
      }
    }
  }
  return tightest;
}

// Each operation where it grows the fastest, with a curve of its bound's shape from the same start.
Json describe_costs(const Facts& facts, const Scheme& scheme) {
  constexpr std::array kNames{"move", "grow", "collision", "food", "food at any fill"};
  const auto name = [](Growth growth) { return kGrowthNames.at(static_cast<std::size_t>(growth)); };
  Json list = Json::array();
  for (const auto& [measure, cost] : costs_of(facts)) {
    if (!is_growth(measure) || !cost.worst || cost.worst->points.empty()) {
      continue;
    }
    const Growth growth = std::get<Growth>(cost.amount);
    const std::optional<Growth> bound = bound_on(measure, scheme);
    const auto shape = [&](double n) {
      return std::array{1.0, std::log(n), n, n * n}.at(static_cast<std::size_t>(*bound));
    };
    const Point& first = cost.worst->points.front();
    Json points = Json::array();
    Json limit = Json::array();
    for (const Point& point : cost.worst->points) {
      points.push_back({point.length, point.work});
      if (bound) {
        limit.push_back({point.length, first.work * shape(point.length) / shape(first.length)});
      }
    }
    list.push_back({{"name", kNames.at(static_cast<std::size_t>(measure))},
                    {"growth", name(growth)},
                    {"bound", bound ? name(*bound) : ""},
                    {"meetsBound", !bound || growth <= *bound},
                    {"points", points},
                    {"limit", limit}});
  }
  return list;
}

bool has_a_catch(const Submission& submission) {
  const std::string code = submission.all_code();
  return std::ranges::any_of(lines_of(code), [](std::string_view line) {
    const std::string_view before_comment = line.substr(0, line.find("//"));
    return has(before_comment, "catch (") || has(before_comment, "catch(");
  });
}

Json check_job(const Json& job) {
  const Json& exercise = job.at("exercise");
  const Scheme scheme = scheme_from(exercise);
  const Submission submission =
      choose_submission({{kFile, [&] { return job.at("code").get<std::string>(); }}}, "");
  const Facts facts = observe_in_page(submission, scheme);
  const Report report = report_on(facts, scheme, submission);

  std::string notes = report.notes;
  if (exercise.at("hasHiddenGames")) {
    notes += "This exercise also has hidden games. They count when your work is graded.\n";
  }
  const bool needs_catch = facts.build.outcome != Outcome::compile_error &&
                           has_a_catch(submission) && run_program({{"has-thrown"}, {}}).succeeded();
  if (needs_catch) {
    notes =
        "Your code throws an exception and has a catch. A catch does not work in this page, so it "
        "gives no mark. Use if in its place, or check the file with ./run check.\n";
  }
  Json parts = Json::array();
  for (const Part& part : report.parts) {
    if (report.build.passed() && !needs_catch) {
      parts.push_back(describe(part.name, part.finding, facts));
      parts.back().update({{"score", format_score(part.score)},
                           {"weight", format_score(part.weight)},
                           {"remark", part.remark}});
    }
  }
  const std::string score =
      fmt::format("{} of {}", format_score(report.score()), format_score(report.max_score()));
  return {{"build", describe("build", report.build, facts)},
          {"structure",
           describe("structure", needs_catch ? Finding{Outcome::passed} : report.structure, facts)},
          {"parts", parts},
          {"score", needs_catch ? "" : score},
          {"notes", notes},
          {"costs", parts.empty() ? Json::array() : describe_costs(facts, scheme)},
          {"results", format_json(report)}};
}

constexpr const char* kToken = "shown";

// What the harness is asked for Play and See it. A part's game is judged as that part judged it.
Json replay_request(const Json& replay) {
  Request request{.task = Task::replay, .game = replay.at("game"), .token = kToken};
  for (const Stage stage : conformance::kStages) {
    request.stage = name_of(stage) == replay.at("part").get<std::string>() ? stage : request.stage;
  }
  request.rule = replay.at("leaks") ? static_cast<int>(conformance::Rule::leak) : -1;
  try {
    if (!request.game.empty()) {
      parse_game_file(request.game, "the game");  // the harness cannot catch an exception
    }
  } catch (const InputError& error) {
    return {{"refusal", error.what()}};
  }
  return {{"request", to_text(request)}};
}

// The type Ending in ../guest.mjs.
Json describe_ending(const Json& run) {
  const Seen seen = seen_in(run.at("facts"), kToken);
  const Attempt attempt = seen.endings.empty() ? Attempt{} : seen.endings.front();
  Accident accident = accident_in(run.at("output").get<std::string>(), kSourceFolder);
  if (attempt.cause != Cause::unknown) {
    accident.cause = attempt.cause;
    accident.message = attempt.thrown;
  }
  const bool has_died = !attempt.passed() && attempt.rule < 0;
  const Place place = accident.at.empty() ? Place{} : accident.at.front();
  Finding finding{attempt.outcome};
  if (has_died && attempt.call == Call::none) {
    finding.summary = "Your code did not reach its first call. Press Check to see why.";
  } else if (has_died) {
    finding = explain_death(attempt, accident);
    finding.summary = fmt::format("In {}{}: {}", name_of(attempt.call),
                                  place.line > 0 ? fmt::format(", at line {}", place.line) : "",
                                  trimmed(finding.detail));
  } else if (!attempt.passed()) {
    finding.summary = fmt::format("Broken rule, after move {}: {}.", attempt.move,
                                  text_of(static_cast<conformance::Rule>(attempt.rule)));
  }
  return {{"fault", attempt.passed() ? "" : name_of(finding.outcome)},
          {"hasDied", has_died},
          {"sentence", finding.summary},
          {"line", place.file.ends_with(kFile) ? place.line : 0},
          {"move", attempt.move}};
}

Json do_job(const Json& job) {
  return job.contains("replay")   ? replay_request(job["replay"])
         : job.contains("ending") ? describe_ending(job["ending"])
                                  : check_job(job);
}

}  // namespace

// `path` names a file of JSON. See ask() in ../checker.mjs.
extern "C" const char* snake_ask(const char* path) {
  static std::string reply;  // JavaScript copies it before it calls again
  static constexpr auto keep = [](const Json& json) {
    reply = json.dump(-1, ' ', false, Json::error_handler_t::replace);
    return 0;
  };
  run_reporting_errors(
      "Write", [&] { return keep(do_job(Json::parse(read_file(path)))); },
      [](std::string_view line) {
        keep({{"error", line}});
      });
  return reply.c_str();
}

}  // namespace snake::grader
