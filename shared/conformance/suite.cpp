#include "conformance/suite.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <map>
#include <utility>

#include "conformance/games.hpp"
#include "core/heap.hpp"

namespace snake::conformance {
namespace {

constexpr Style kMoving{Food::none, Collisions::ignored};
constexpr Style kGrowing{Food::dealt, Collisions::ignored};
constexpr Style kColliding{Food::dealt, Collisions::checked};
constexpr Style kFeeding{Food::chosen_by_variant, Collisions::ignored};
constexpr int kRandomGames = 60;

// A case belongs to the last stage that it needs, so a new file needs no entry anywhere.
std::string_view stage_of(const GameFile& file) {
  if (file.food.kind == FoodPlan::Kind::random) {
    return "food";
  }
  std::string_view stage = "move";
  std::vector<Cell> last_body;
  for (std::int64_t moves = 0; moves <= file.moves.size(); ++moves) {
    std::size_t served = 0;
    const Model model = predict(file, moves, served);
    const std::vector<Cell>& body = model.now.body;
    if (body.size() == model.now.arena.open_count()) {
      return "full-board";
    }
    const bool chased_tail = moves > 0 && body != last_body && body.front() == last_body.back();
    if (chased_tail || model.status == Status::hit_self) {
      stage = "collide";
    } else if (stage == "move" && (!model.now.food.empty() || model.now.pending_growth > 0)) {
      stage = "grow";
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
  const GameFile first{.setup = setup_on_tour(5, 2, 3), .food = {FoodPlan::Kind::none}};
  Referee referee(subject, first, Collisions::ignored);
  if (referee.verdict()) {
    return referee.verdict();
  }
  const Setup other = setup_on_tour(2, 4, 6);
  const auto second = subject.make(other.arena, other.body);
  referee.step(Direction::right);
  if (referee.verdict() || second->segments() != other.body) {
    return Failure{Rule::independent, "one snake changed another: is some storage static?"};
  }
  return {};
}

// A snake that has moved, among walls and food, with 12 empty cells around it.
class FoodScene {
 public:
  explicit FoodScene(const Subject& subject) : subject_(subject), model_(setup_on_tour(5, 4, 5)) {
    subject.watch(1, nullptr);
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
    subject_.watch(1, nullptr);
    std::vector<Cell> batch(count, Cell{-1, -1});
    snake_->choose_food(batch, rng);
    return batch;
  }

 private:
  const Subject& subject_;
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
    return {};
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

// The first round is not counted, because a library may keep what it allocates on first use.
Verdict nothing_leaks(const Subject& subject) {
  constexpr int kGames = 12;
  if (Verdict verdict = play_random_games(subject, kGrowing, kGames)) {
    return verdict;
  }
  const HeapLedger ledger;
  if (Verdict verdict = play_random_games(subject, kGrowing, kGames)) {
    return verdict;
  }
  if (ledger.live_blocks() == 0) {
    return {};
  }
  return Failure{Rule::leak, fmt::format("after {} games, {} blocks ({} bytes) were never freed",
                                         kGames, ledger.live_blocks(), ledger.live_bytes())};
}

// A destructor that calls itself once a node runs out of stack here.
Verdict very_long_snake(const Subject& subject) {
  constexpr int kWidth = 1000;
  subject.watch(5, nullptr);
  const int height = (subject.longest / kWidth / 2 + 1) * 2;
  const auto length = static_cast<std::size_t>(subject.longest);
  const Setup setup = setup_on_tour(kWidth, height, length);
  const std::vector<Cell> body = subject.make(setup.arena, setup.body)->segments();
  if (body == setup.body) {
    return {};
  }
  return Failure{Rule::start,
                 fmt::format("given {} cells, segments() gives {}", length, list_cells(body))};
}

std::vector<Check> generated_checks(std::string_view stage) {
  if (stage == "move") {
    return {laps("a snake of one cell", 2, 2, 1, 20),
            laps("a snake of two cells", 2, 2, 2, 20),
            laps("going round a hundred times", 3, 2, 4, 600),
            random_games(kMoving),
            laps("a wide board", 300, 2, 70, 600),
            laps("a tall board", 2, 300, 3, 600),
            {"two snakes at once", two_snakes_at_once}};
  }
  if (stage == "grow") {
    return {random_games(kGrowing), rule_set_games(kGrowing)};
  }
  if (stage == "collide") {
    return {random_games(kColliding), rule_set_games(kColliding)};
  }
  if (stage == "food") {
    return {random_games(kFeeding),
            filling(4, 4, 1, 1, kFeeding),
            {"batches of every size", batches_of_every_size},
            {"the same seed twice", same_seed_same_food},
            {"one food, 6000 times", food_is_uniform<1>},
            {"two foods, 6000 times", food_is_uniform<2>}};
  }
  if (stage == "full-board") {
    return {filling(2, 2, 1, 1, kColliding), filling(3, 2, 1, 1, kColliding),
            filling(5, 4, 3, 5, kColliding), filling(6, 6, 1, 1, kColliding),
            filling(18, 16, 6, 9, kColliding)};
  }
  return {{"looking for leaks", nothing_leaks},
          {"building a very long snake in O(n), and destroying it", very_long_snake}};
}

}  // namespace

std::vector<GameFile> named_cases() {
  std::vector<GameFile> files;
  for (const auto& entry : std::filesystem::directory_iterator(SNAKE_CASES_DIR)) {
    if (entry.path().extension() == ".snake") {
      files.push_back(read_game_file(entry.path().string()));
      files.back().name = entry.path().filename().string();
    }
  }
  std::sort(files.begin(), files.end(),
            [](const GameFile& a, const GameFile& b) { return a.name < b.name; });
  return files;
}

std::vector<Check> checks_of(std::string_view stage) {
  const bool strict = stage == "collide" || stage == "full-board";
  const Collisions collisions = strict ? Collisions::checked : Collisions::ignored;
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
