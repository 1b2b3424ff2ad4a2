#include "conformance/suite.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "conformance/games.hpp"
#include "conformance_cases.hpp"

namespace snake::conformance {
namespace {

constexpr Style kMoving{Food::none, Collisions::ignored};
constexpr Style kGrowing{Food::dealt, Collisions::ignored};
constexpr Style kColliding{Food::dealt, Collisions::checked};
constexpr Style kFeeding{Food::chosen_by_variant, Collisions::ignored};
constexpr int kRandomGames = 40;
constexpr std::uint64_t kFixedSeed = 20;

// A case belongs to the last stage that it needs, so a new file needs no entry anywhere.
Stage stage_of(const GameFile& file) {
  if (file.food.kind == FoodPlan::Kind::random) {
    return Stage::food;
  }
  Stage stage = Stage::move;
  std::vector<Cell> last_body;
  for (std::int64_t moves = 0; moves <= file.moves.size(); ++moves) {
    std::size_t served = 0;
    const Model model = predict(file, moves, served);
    const std::vector<Cell>& body = model.now.body;
    if (body.size() == model.now.arena.open_count()) {
      return Stage::full_board;
    }
    const bool chased_tail = moves > 0 && body != last_body && body.front() == last_body.back();
    if (chased_tail || model.status == Status::hit_self) {
      stage = Stage::collide;
    } else if (stage == Stage::move && (!model.now.food.empty() || model.now.pending_growth > 0)) {
      stage = Stage::grow;
    }
    last_body = body;
  }
  return stage;
}

Check random_games(Style style) {
  return {"random games", [style](const Subject& subject) {
            return play_random_games(subject, style, kRandomGames);
          }};
}

// The same check under one seed for everybody. A rare fault is then found, or missed, whatever seed
// the lecturer chose.
Check with_fixed_seed(const Check& check) {
  return {check.name + ", the same for everybody", [run = check.run](Subject subject) {
            subject.seed = kFixedSeed;
            return run(subject);
          }};
}

Check rule_set_games(Style style) {
  return {"every rule set",
          [style](const Subject& subject) { return play_rule_sets(subject, style); }};
}

Check laps(std::string name, int width, int height, std::size_t length, int moves) {
  return {std::move(name), [=](const Subject& subject) {
            return play_tour(subject, setup_on_tour(width, height, length), kMoving, moves);
          }};
}

Check filling(int width, int height, std::int64_t growth, std::size_t foods, Style style) {
  return {fmt::format("filling a board of {}x{}", width, height), [=](const Subject& subject) {
            Setup setup = setup_on_tour(width, height, 1);
            setup.rules.growth = growth;
            setup.rules.foods = foods;
            return play_tour(subject, setup, style, width * height * width * height);
          }};
}

// Storage that is static, not a member, works until the race makes a second snake.
Verdict two_snakes_at_once(const Subject& subject) {
  GameFile first{.setup = setup_on_tour(5, 2, 3), .food = {FoodPlan::Kind::none}};
  first.moves.append(Direction::right);
  const GameFile other{.setup = setup_on_tour(2, 4, 6), .food = {FoodPlan::Kind::none}};
  for (const GameFile& alone : {first, other}) {
    if (Verdict verdict = play(subject, alone, Collisions::ignored)) {
      return verdict;
    }
  }
  Referee referee(subject, first, Collisions::ignored);
  std::unique_ptr<Snake> second = subject.make(other.setup.arena, other.setup.body);
  referee.step(Direction::right);
  const bool is_broken = referee.verdict() || second->segments() != other.setup.body;
  discard(subject, std::move(second), is_broken);
  return is_broken ? Verdict(Failure{Rule::independent, "one snake changed another"}) : Verdict();
}

// A snake that has moved, among walls and food, with 12 empty cells around it.
class FoodScene {
 public:
  explicit FoodScene(const Subject& subject) : model_(setup_on_tour(5, 4, 5)) {
    model_.now.arena.add_wall({0, 0});
    model_.now.arena.add_wall({2, 2});
    model_.now.food = {{4, 3}};
    snake_ = subject.make(model_.now.arena, model_.now.body);
    snake_->put_food(model_.now.food[0]);
    for (int move = 0; move < 2; ++move) {
      model_.step(Direction::left);
      snake_->move_to(model_.now.body.front());
    }
  }

  const Model& model() const { return model_; }

  std::vector<Cell> choose(std::size_t count, Rng& rng) const {
    std::vector<Cell> batch(count, Cell{-1, -1});
    snake_->choose_food(batch, rng);
    return batch;
  }

 private:
  Model model_;
  std::unique_ptr<Snake> snake_;
};

Verdict batches_of_every_size(const Subject& subject) {
  const FoodScene scene(subject);
  Rng rng(subject.seed);
  Verdict verdict;
  for (std::size_t i = 0; i < 20 * scene.model().empty_cells() && !verdict; ++i) {
    verdict = judge_food(scene.model(), scene.choose(1 + i / 20, rng));
  }
  return verdict;
}

Verdict same_seed_same_food(const Subject& subject) {
  const auto choose = [&] {
    Rng rng(subject.seed);
    return FoodScene(subject).choose(8, rng);
  };
  const std::vector<Cell> first = choose();
  const std::vector<Cell> second = choose();
  if (first == second) {
    return judge_food(FoodScene(subject).model(), first);
  }
  return Failure{Rule::food_seeded,
                 fmt::format("choose_food() chose {}\n       and then {}; draw only from rng",
                             list_cells(first), list_cells(second))};
}

// Pearson's chi-square test over every empty cell, or every pair of them.
template <std::size_t kBatchSize>
Verdict food_is_uniform(const Subject& subject) {
  constexpr int kDraws = 6000;
  const FoodScene scene(subject);
  const Arena& arena = scene.model().now.arena;
  Rng rng(subject.seed);
  std::map<std::pair<std::size_t, std::size_t>, int> counts;
  for (int draw = 0; draw < kDraws; ++draw) {
    const std::vector<Cell> batch = scene.choose(kBatchSize, rng);
    if (Verdict verdict = judge_food(scene.model(), batch)) {
      return verdict;
    }
    ++counts[std::minmax({arena.index(batch.front()), arena.index(batch.back())})];
  }

  const auto empty = static_cast<double>(scene.model().empty_cells());
  const double outcomes = kBatchSize == 1 ? empty : empty * (empty - 1) / 2;
  const double expected = kDraws / outcomes;
  double chi_square = (outcomes - static_cast<double>(counts.size())) * expected;
  int most = 0;
  for (const auto& [cells, count] : counts) {
    chi_square += (count - expected) * (count - expected) / expected;
    most = std::max(most, count);
  }
  // The Wilson-Hilferty estimate of six standard deviations: a fair variant fails about one seed
  // in a billion.
  const double variance = 2 / (9 * (outcomes - 1));
  const double limit = (outcomes - 1) * std::pow(1 - variance + 6 * std::sqrt(variance), 3);
  if (chi_square <= limit) {
    return {};
  }
  return Failure{Rule::food_uniform,
                 fmt::format("of {} {}, {} came up in {} draws, one of them {} times\n"
                             "       where about {:.0f} is fair (chi-square {:.0f}, limit {:.0f})",
                             outcomes, kBatchSize == 1 ? "empty cells" : "pairs of empty cells",
                             counts.size(), kDraws, most, expected, chi_square, limit)};
}

// Every named game that needs no random food, so that each kind of move is tried.
Verdict nothing_leaks(const Subject& subject) {
  for (const GameFile& file : named_cases()) {
    if (file.food.kind != FoodPlan::Kind::random && stage_of(file) <= Stage::grow) {
      if (Verdict verdict = play_and_look_for_leaks(subject, file)) {
        return verdict;
      }
    }
  }
  return {};
}

// An array that replaces itself leaks only once the snake has outgrown its first size.
Verdict nothing_leaks_in_growth(const Subject& subject) {
  constexpr int kMoves = 140;
  GameFile file{.setup = setup_on_tour(16, 10, 2), .food = {FoodPlan::Kind::none}};
  file.setup.pending_growth = kMoves - 4;
  const std::vector<Cell> path = tour(16, 10);
  for (std::size_t i = 1; i <= kMoves; ++i) {
    file.moves.append(file.setup.direction_between(path[i], path[i + 1]));
  }
  return play_and_look_for_leaks(subject, file);
}

GameFile food_example() {
  GameFile file{.setup = setup_on_tour(5, 4, 5), .has_seed = true};
  file.setup.rules.foods = 6;  // enough for some draws to miss, which is where a bias shows
  return file;
}

// A destructor that calls itself once per node runs out of stack here. A short snake goes first,
// since a loop that never ends is found much sooner in it.
Verdict very_long_snake(const Subject& subject) {
  for (const int length : {std::min(3, subject.longest), subject.longest}) {
    const Setup setup = game_of_length(length).setup;
    std::unique_ptr<Snake> snake = subject.make(setup.arena, setup.body);
    const std::vector<Cell> body = snake->segments();
    discard(subject, std::move(snake), body != setup.body);
    if (body != setup.body) {
      return Failure{Rule::start,
                     fmt::format("given {} cells, segments() gives {}\n       and should give {}",
                                 length, list_cells(body), list_cells(setup.body))};
    }
  }
  return {};
}

std::vector<Check> generated_checks(Stage stage) {
  if (stage == Stage::move) {
    return {laps("a snake of one cell", 2, 2, 1, 20),
            laps("a snake of two cells", 2, 2, 2, 20),
            laps("going round a hundred times", 3, 2, 4, 600),
            laps("a wide board", 300, 2, 70, 600),
            laps("a tall board", 2, 300, 3, 600),
            {"two snakes at once", two_snakes_at_once, game_of_length(3)},
            with_fixed_seed(random_games(kMoving)),
            random_games(kMoving)};
  }
  if (stage == Stage::grow) {
    return {with_fixed_seed(random_games(kGrowing)), with_fixed_seed(rule_set_games(kGrowing)),
            random_games(kGrowing)};
  }
  if (stage == Stage::collide) {
    return {with_fixed_seed(random_games(kColliding)), with_fixed_seed(rule_set_games(kColliding)),
            random_games(kColliding)};
  }
  if (stage == Stage::food) {
    return {with_fixed_seed(random_games(kFeeding)),
            random_games(kFeeding),
            filling(4, 4, 1, 1, kFeeding),
            {"batches of every size", batches_of_every_size, food_example()},
            {"the same seed twice", same_seed_same_food, food_example()},
            {"one food, 6000 times", food_is_uniform<1>, food_example()},
            {"two foods, 6000 times", food_is_uniform<2>, food_example()}};
  }
  if (stage == Stage::full_board) {
    return {filling(2, 2, 1, 1, kColliding), filling(3, 2, 1, 1, kColliding),
            filling(5, 4, 3, 5, kColliding), filling(6, 6, 1, 1, kColliding),
            filling(18, 16, 6, 9, kColliding)};
  }
  if (stage == Stage::tests) {
    return {};
  }
  return {{"leaks in short games", nothing_leaks},
          {"leaks in long growth", nothing_leaks_in_growth},
          {"building a very long snake in O(n), and destroying it", very_long_snake,
           game_of_length(6), true}};
}

}  // namespace

std::vector<GameFile> named_cases() {
  std::vector<GameFile> files;
  for (const auto& [name, text] : kCases) {
    files.push_back(parse_game_file(text, name));
  }
  return files;
}

GameFile game_of_length(int length) {
  const int side = 2 * static_cast<int>(std::sqrt(length) / 2 + 1);
  return {.setup = setup_on_tour(side, side, static_cast<std::size_t>(length)),
          .food = {FoodPlan::Kind::none}};
}

Collisions collisions_in(Stage stage) {
  const bool strict =
      stage == Stage::collide || stage == Stage::full_board || stage == Stage::tests;
  return strict ? Collisions::checked : Collisions::ignored;
}

std::vector<Check> checks_of(Stage stage) {
  const Collisions collisions = collisions_in(stage);
  std::vector<Check> checks;
  for (const GameFile& file : named_cases()) {
    if (stage_of(file) == stage) {
      checks.push_back({file.name, [file, collisions](const Subject& subject) {
                          return play(subject, file, collisions);
                        }});
    }
  }
  for (Check& check : generated_checks(stage)) {
    checks.push_back(std::move(check));
  }
  return checks;
}

}  // namespace snake::conformance
