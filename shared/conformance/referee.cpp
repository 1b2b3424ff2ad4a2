#include "conformance/referee.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/heap.hpp"

namespace snake::conformance {
namespace {

// On a larger board, asking about every cell after every move would take too long.
constexpr std::size_t kMostCellsAsked = 64;

View view_of(const Model& model, std::span<const Cell> body) {
  View view{model.now.arena.tiles()};
  for (const Cell cell : model.now.food) {
    view.tiles[cell] = Tile::food;
  }
  for (const Cell cell : body) {
    if (model.now.arena.contains(cell)) {
      view.tiles[cell] = Tile::body;
    }
  }
  if (!body.empty()) {
    view.head = body.front();
  }
  return view;
}

View view_of(const Model& model) { return view_of(model, model.now.body); }

// What the game and the model must agree on, apart from the body.
struct Summary {
  Status status;
  std::span<const Cell> food;
  std::array<std::int64_t, 5> numbers;  // moves, eaten, score, tick and pending growth
  Direction heading;

  bool operator==(const Summary& other) const {
    return status == other.status && numbers == other.numbers && heading == other.heading &&
           std::equal(food.begin(), food.end(), other.food.begin(), other.food.end());
  }

  std::string text() const {
    const auto [moves, eaten, score, tick_ms, pending] = numbers;
    return fmt::format("{}, {} moves, {} eaten, score {}, tick {}, pending {}, heading {}, food {}",
                       name_of(status), moves, eaten, score, tick_ms, pending, name_of(heading),
                       list_cells(food));
  }
};

}  // namespace

Referee::Referee(const Subject& subject, const GameFile& start, Collisions collisions)
    : subject_(subject),
      collisions_(collisions),
      menu_(start.food.list),
      recording_{.setup = start.setup, .has_seed = start.food.kind == FoodPlan::Kind::random},
      model_(start.setup),
      before_(model_) {
  recording_.food.kind = recording_.has_seed ? FoodPlan::Kind::random : FoodPlan::Kind::none;
  subject_.watch(&recording_);
  game_ = std::make_unique<Game>(start.setup, subject.make, static_cast<FoodSource&>(*this),
                                 subject.runner);
  compare_game();
}

Referee::~Referee() {
  discard(subject_, std::move(game_), verdict_.has_value());
  subject_.watch(nullptr);
}

void Referee::step(Turn turn) {
  if (verdict_) {
    return;
  }
  recording_.moves.append(turn);
  subject_.watch(&recording_);
  before_ = model_;
  model_.step(turn);
  game_->step(turn);
  compare_game();
}

void Referee::expect(const GameFile& file) {
  for (const std::string& complaint : unmet_expectations(file, *game_)) {
    fail(Rule::outcome, complaint);
  }
}

// Game calls this in the middle of a move, which the model has already made.
void Referee::supply(const FoodOrder& order, std::vector<Cell>& batch) {
  if (recording_.food.kind == FoodPlan::Kind::random) {
    // A snake that is broken already would be blamed for its food, or look for it for ever.
    compare_snake(order.snake);
  }
  if (order.count != model_.food_due()) {
    compare_snake(order.snake);
    fail(Rule::outcome,
         fmt::format("{} foods were ordered, but {} are due", order.count, model_.food_due()));
  }
  if (verdict_) {
    return;
  }
  if (recording_.food.kind == FoodPlan::Kind::random) {
    std::vector<Cell> chosen(order.count, Cell{-1, -1});
    order.snake.choose_food(chosen, order.rng);
    if (const Verdict bad = judge_food(model_, chosen)) {
      fail(bad->rule, bad->detail, bad->actual);
      return;
    }
    batch = chosen;
  } else {
    batch = serve(model_, menu_, served_);
  }
  for (const Cell cell : batch) {
    appeared_.push_back({cell});
  }
  if (recording_.food.kind != FoodPlan::Kind::random) {
    recording_.food = {FoodPlan::Kind::listed, appeared_};
  }
  model_.now.food = batch;
}

// check() goes first because it may survive broken links that segments() would follow for ever.
void Referee::compare_snake(const Snake& snake) {
  if (verdict_) {
    return;
  }
  if (const std::string broken = snake.check(); !broken.empty()) {
    fail(Rule::invariant, fmt::format("check() says: {}", broken));
    return;
  }
  compare_body(snake);
  if (!verdict_) {
    compare_tiles(snake);
  }
  if (!verdict_ && collisions_ == Collisions::checked) {
    if (const Cell tail = snake.tail(); tail != model_.now.body.back()) {
      fail(Rule::tail, fmt::format("tail() says {},{}, but the body is {}", tail.x, tail.y,
                                   list_cells(model_.now.body)));
    }
  }
}

void Referee::compare_body(const Snake& snake) {
  const std::vector<Cell> body = snake.segments();
  if (body == model_.now.body) {
    return;
  }
  if (std::equal(body.rbegin(), body.rend(), model_.now.body.begin(), model_.now.body.end()) &&
      recording_.moves.empty()) {
    fail(Rule::order, fmt::format("the order is reversed: segments() gives {}\n"
                                  "                              and should give  {}",
                                  list_cells(body), list_cells(model_.now.body)));
    return;
  }
  const bool grew = model_.now.body.size() > before_.now.body.size();
  const Rule in_a_move = grew ? Rule::grow : Rule::move;
  fail(recording_.moves.empty() ? Rule::start : in_a_move,
       fmt::format("segments() gives {}\n       and should give  {}", list_cells(body),
                   list_cells(model_.now.body)),
       view_of(model_, body));
}

void Referee::compare_tiles(const Snake& snake) {
  const Arena& arena = model_.now.arena;
  for (const Cell cell : cells_worth_asking()) {
    const Tile expected = model_.at(cell);
    const Tile actual = snake.at(cell);
    const bool excused =
        collisions_ == Collisions::ignored && expected == Tile::body && actual == Tile::empty;
    if (actual == expected || excused) {
      continue;
    }
    View view = view_of(model_);
    for (std::size_t i = 0; i < arena.cell_count(); ++i) {
      view.tiles[arena.cell(i)] = snake.at(arena.cell(i));
    }
    fail(Rule::tile,
         fmt::format("at({},{}) says {} and should say {}", cell.x, cell.y, name_of(actual),
                     name_of(expected)),
         view);
    verdict_->cell = cell;
    return;
  }
}

// Every cell of a small board. On a large one, those that changed and those that come next.
std::vector<Cell> Referee::cells_worth_asking() const {
  const Setup& now = model_.now;
  std::vector<Cell> cells;
  if (now.arena.cell_count() <= kMostCellsAsked) {
    cells.reserve(now.arena.cell_count());
    for (std::size_t i = 0; i < now.arena.cell_count(); ++i) {
      cells.push_back(now.arena.cell(i));
    }
    return cells;
  }
  cells = now.food;
  cells.insert(cells.end(), {now.body.front(), now.body.back(), before_.now.body.back()});
  for (const Direction direction : kDirections) {
    if (const std::optional<Cell> next = model_.ahead(direction)) {
      cells.push_back(*next);
    }
  }
  return cells;
}

void Referee::compare_game() {
  compare_snake(game_->snake());
  const GameState& state = game_->state();
  const Model& model = model_;
  const Summary actual{
      state.status,
      state.food.cells(),
      {state.moves, state.eaten, state.score, game_->tick_ms(), state.pending_growth},
      state.heading};
  const Summary expected{
      model.status,
      model.now.food,
      {model.moves, model.eaten, model.score, model.tick_ms, model.now.pending_growth},
      model.now.heading};
  if (actual != expected) {
    fail(Rule::outcome, fmt::format("{}\n       and not {}", actual.text(), expected.text()));
  }
  const bool food_is_left =
      recording_.food.kind == FoodPlan::Kind::random || served_ < menu_.size();
  if (food_is_left && model.food_due() > 0) {
    fail(Rule::outcome, "food is due, but none was ordered");
  }
}

// Only the first failure counts.
void Referee::fail(Rule rule, std::string detail, std::optional<View> actual) {
  if (verdict_) {
    return;
  }
  Failure failure{rule, std::move(detail), recording_};
  failure.expected = view_of(model_);
  failure.actual = std::move(actual);
  if (model_.moves > before_.moves) {
    const bool grew = model_.now.body.size() > before_.now.body.size();
    const Cell head = model_.now.body.front();
    failure.call = fmt::format("{}({},{})", grew ? "grow_to" : "move_to", head.x, head.y);
    failure.before = view_of(before_);
  }
  // Unless choosing food is the fault, the game lists what appeared and what must come of it.
  if (rule != Rule::food_on_empty && rule != Rule::food_distinct) {
    failure.game->has_seed = false;
    failure.game->food = {FoodPlan::Kind::listed, appeared_};
    failure.game->expect = {.status = {{model_.status}}, .snake = {{model_.now.body}}};
  }
  verdict_ = std::move(failure);
}

Verdict play(const Subject& subject, const GameFile& file, Collisions collisions) {
  Referee referee(subject, file, collisions);
  for (const Turn turn : file.moves) {
    referee.step(turn);
  }
  if (!referee.verdict()) {
    referee.expect(file);
  }
  return referee.verdict();
}

// The first game is not counted, because a library may keep what it allocates on first use.
Verdict play_and_look_for_leaks(const Subject& subject, const GameFile& file) {
  if (Verdict verdict = play(subject, file, Collisions::ignored)) {
    return verdict;
  }
  HeapLedger ledger;
  if (Verdict verdict = play(subject, file, Collisions::ignored);
      verdict || ledger.live_blocks() == 0) {
    return verdict;
  }
  const HeapLedger::Pause pause(ledger);
  const std::size_t blocks = ledger.live_blocks();
  Failure failure{
      Rule::leak,
      fmt::format("the snake was destroyed, and {} bytes in {} block{} were never freed",
                  ledger.live_bytes(), blocks, blocks == 1 ? "" : "s"),
      file};
  failure.game->expect = {};
  failure.leaked_block = ledger.blocks().back().address;
  return failure;
}

std::vector<Cell> serve(const Model& model, std::span<const ListedFood> menu, std::size_t& served) {
  std::vector<Cell> batch;
  for (const std::size_t due = model.food_due(); batch.size() < due && served < menu.size();) {
    const Cell cell = menu[served++].cell;
    if (model.at(cell) == Tile::empty && std::count(batch.begin(), batch.end(), cell) == 0) {
      batch.push_back(cell);
    }
  }
  return batch;
}

Model predict(const GameFile& file, std::int64_t moves, std::size_t& served) {
  Model model(file.setup);
  for (auto turn = file.moves.begin();; ++turn) {
    for (const Cell cell : serve(model, file.food.list, served)) {
      model.now.food.push_back(cell);
    }
    if (moves-- == 0) {
      return model;
    }
    model.step(*turn);
  }
}

Verdict judge_food(const Model& model, std::span<const Cell> batch) {
  const auto refuse = [&](Rule rule, Cell cell, std::string_view why) {
    Failure failure{rule, fmt::format("choose_food() chose {}, and {},{} {}", list_cells(batch),
                                      cell.x, cell.y, why)};
    failure.expected = view_of(model);
    failure.actual = failure.expected;
    if (model.now.arena.contains(cell)) {
      failure.actual->tiles[cell] = Tile::food;
    }
    return failure;
  };
  for (const Cell cell : batch) {
    if (!model.now.arena.contains(cell)) {
      return refuse(Rule::food_on_empty, cell, "is off the board, or was never written");
    }
    if (model.at(cell) != Tile::empty) {
      return refuse(Rule::food_on_empty, cell, fmt::format("is {}", name_of(model.at(cell))));
    }
    if (std::count(batch.begin(), batch.end(), cell) > 1) {
      return refuse(Rule::food_distinct, cell, "comes more than once");
    }
  }
  return {};
}

}  // namespace snake::conformance
