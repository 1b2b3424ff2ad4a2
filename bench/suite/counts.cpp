#include "suite/counts.hpp"

#include <algorithm>
#include <stdexcept>

#include "replay/lane.hpp"
#include "suite/recorded_game.hpp"
#include "suite/track.hpp"

namespace snake::bench {
namespace {

template <typename Call>
double accesses_of(Call call) {
  return static_cast<double>(cost_of(call).accesses());
}

WorkAtLength work_at(const Combination& choice, const Track& track, std::size_t length) {
  const Variant& counted = find_variant(choice.name, Build::counted);
  const Arena arena = track.arena();
  const std::unique_ptr<Snake> snake = counted.make(arena, track.body(length));
  WorkAtLength work{length, {}, {}};

  const Cell empty = track.cells()[length];
  work.step.check = accesses_of([&] { snake->at(empty); });
  work.step.move = accesses_of([&] { snake->move_to(empty); });

  const Cell food = track.cells()[length + 1];
  work.meal.food = accesses_of([&] { snake->put_food(food); });
  work.meal.check = accesses_of([&] { snake->at(food); });
  work.meal.move = accesses_of([&] { snake->grow_to(food); });
  work.meal.food += work_of_choosing(*snake, choice);
  return work;
}

}  // namespace

std::vector<WorkAtLength> work_by_length(std::string_view name) {
  const Combination* choice = find_combination(name);
  if (choice == nullptr) {
    throw std::invalid_argument("there is no combination named " + std::string(name));
  }
  const Track track(kStandardBoard);
  const std::size_t cells = kStandardBoard.cells();
  std::vector<WorkAtLength> curve;
  for (std::size_t length = 0; length <= cells; length += cells / 20) {
    curve.push_back(work_at(*choice, track, std::clamp<std::size_t>(length, 4, cells - 4)));
  }
  return curve;
}

GameWork work_of_game(std::string_view name, Board board) {
  const RecordedGame& recorded = recorded_game(board);
  PlannedFood food(recorded.food);
  Lane lane(find_variant(name, Build::counted));
  lane.start(recorded.setup, food);
  Work total;
  for (const Direction move : recorded.moves) {
    lane.step(move, Detail::counts);
    const auto work = [&](Operation a, Operation b) {
      const MoveReport& report = lane.probe().last_move();
      return static_cast<double>(report[a].cost.accesses() + report[b].cost.accesses());
    };
    total.check += work(Operation::at, Operation::tail);
    total.move += work(Operation::move_to, Operation::grow_to);
    total.food += work(Operation::choose_food, Operation::put_food);
  }
  recorded.require_same_ending(lane.game());
  return {lane.game().state().moves, lane.game().state().eaten, total, lane.total()};
}

double work_of_choosing(const Snake& counted, const Combination& choice, std::size_t batch) {
  if (choice.food != "retry") {
    std::vector<Cell> chosen(batch);
    Rng rng;
    return accesses_of([&] { counted.choose_food(chosen, rng); }) / static_cast<double>(batch);
  }
  // A try asks about any cell, and a food takes cells / empty cells tries on average. So the exact
  // mean is the work of asking about every cell, divided by the number of empty ones.
  const Arena& arena = counted.arena();
  double empty = 0;
  const double every_cell = accesses_of([&] {
    for (std::size_t i = 0; i < arena.cell_count(); ++i) {
      empty += counted.at(arena.cell(i)) == Tile::empty ? 1 : 0;
    }
  });
  return every_cell / empty;
}

const Variant* counted_build(std::string_view name) {
  const auto found = std::find_if(variants().begin(), variants().end(), [&](const Variant& each) {
    return each.name == name && each.build == Build::counted;
  });
  return found == variants().end() ? nullptr : &*found;
}

}  // namespace snake::bench
