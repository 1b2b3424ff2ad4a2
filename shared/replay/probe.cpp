#include "replay/probe.hpp"

namespace snake {

Touch& Touch::operator+=(const Touch& other) {
  for (std::size_t part = 0; part < kParts; ++part) {
    reads[part] += other.reads[part];
    writes[part] += other.writes[part];
  }
  return *this;
}

Touch& Touch::operator-=(const Touch& other) {
  for (std::size_t part = 0; part < kParts; ++part) {
    reads[part] -= other.reads[part];
    writes[part] -= other.writes[part];
  }
  return *this;
}

Cost MoveReport::cost() const {
  Cost total;
  for (const Call& call : calls) {
    total += call.cost;
  }
  return total;
}

Probe::Probe(const Variant& variant, const Arena& arena, std::span<const Cell> body)
    : Snake(arena), runner_(variant.runner) {
  Cost set_up;
  const Meter meter(set_up);
  snake_ = variant.make(arena, body);
  tracked_ = set_up.accesses() > 0;
}

void Probe::run(Snake& probe, stepping::Run& run) {
  auto& self = static_cast<Probe&>(probe);
  if (self.detail_ != Detail::totals) {
    stepping::make_plain_moves<Probe>(self, run);
    return;
  }
  Cost cost;
  {
    const Meter meter(cost);
    self.runner_(*self.snake_, run);
    self.earlier_moves_ = meter.before_latest_move();
  }
  if (run.obstacle == Tile::empty) {
    self.earlier_moves_ = cost;
  } else {
    // The question that ended the run belongs to a move that the game has yet to finish.
    cost -= self.earlier_moves_;
    self.report_.calls[static_cast<std::size_t>(Operation::at)] = {true, cost};
  }
}

void Probe::begin_move(Detail detail) {
  moving_ = true;
  detail_ = detail;
  report_ = {};
  earlier_moves_ = {};
  listener_ = detail == Detail::addresses ? static_cast<AccessListener*>(this) : nullptr;
  if (!touches_.empty()) {
    touches_.clear();
  }
}

Touch Probe::touch(const void* address) const {
  const auto found = touches_.find(address);
  return found == touches_.end() ? Touch{} : found->second;
}

void Probe::on_access(const void* address, Access access) {
  Touch& touch = touches_[address];
  ++(access == Access::write ? touch.writes : touch.reads)[part_];
}

template <typename Call>
auto Probe::metered(Operation operation, Call call) const {
  if (!moving_) {
    return call();
  }
  MoveReport::Call& record = report_.calls[static_cast<std::size_t>(operation)];
  record.made = true;
  part_ = static_cast<std::size_t>(operation) / 2;
  const Meter meter(record.cost, listener_);
  return call();
}

// A move asks once. Any later question is a file's food list being checked, which is not the
// structure's work: a replay must cost what the first playing did.
Tile Probe::at(Cell cell) const {
  if (report_[Operation::at].made) {
    return snake_->at(cell);
  }
  return metered(Operation::at, [&] { return snake_->at(cell); });
}

Cell Probe::tail() const {
  return metered(Operation::tail, [&] { return snake_->tail(); });
}

void Probe::move_to(Cell target) {
  metered(Operation::move_to, [&] { snake_->move_to(target); });
}

void Probe::grow_to(Cell target) {
  metered(Operation::grow_to, [&] { snake_->grow_to(target); });
}

void Probe::put_food(Cell cell) {
  metered(Operation::put_food, [&] { snake_->put_food(cell); });
}

void Probe::choose_food(std::span<Cell> out, Rng& rng) const {
  const std::uint64_t draws = rng.draws();
  metered(Operation::choose_food, [&] { snake_->choose_food(out, rng); });
  if (moving_) {
    report_.food_tries += rng.draws() - draws;
  }
}

}  // namespace snake
