#include "suite/counts.hpp"

#include <algorithm>

#include "replay/lane.hpp"
#include "suite/recorded_game.hpp"
#include "suite/track.hpp"

namespace snake::bench {
namespace {

template <typename Call>
double accesses_of(Call call) {
  return static_cast<double>(cost_of(call).accesses());
}

WorkAtLength work_at(const Variant& counted, const Track& track, std::size_t length) {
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
  work.meal.food += work_of_choosing(*snake);
  return work;
}

}  // namespace

std::vector<WorkAtLength> work_by_length(std::string_view name) {
  const Variant& counted = find_variant(name, Build::counted);
  const Track track(kStandardBoard);
  const std::size_t cells = kStandardBoard.cells();
  std::vector<WorkAtLength> curve;
  for (std::size_t length = 0; length <= cells; length += cells / 20) {
    curve.push_back(work_at(counted, track, std::clamp<std::size_t>(length, 4, cells - 4)));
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

// Retrying is a matter of luck, so it is done many times. Where that would take long, the work of
// the tries so far is enough: either they were many, or each choice reads the whole board without
// luck.
double work_of_choosing(const Snake& counted, std::size_t batch) {
  constexpr int kMostChoices = 1000;
  constexpr std::uint64_t kEnoughAccesses = 2'000'000;
  std::vector<Cell> chosen(batch);
  Rng rng;
  Cost total;
  int choices = 0;
  for (; choices < kMostChoices && total.accesses() < kEnoughAccesses; ++choices) {
    total += cost_of([&] { counted.choose_food(chosen, rng); });
  }
  return static_cast<double>(total.accesses()) / choices;
}

const Variant* counted_build(std::string_view name) {
  const auto found = std::find_if(variants().begin(), variants().end(), [&](const Variant& each) {
    return each.name == name && each.build == Build::counted;
  });
  return found == variants().end() ? nullptr : &*found;
}

}  // namespace snake::bench
