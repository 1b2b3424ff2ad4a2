// Answers the calls that the site's game makes of a student's snake. See site/guest_message.hpp.
#include <map>
#include <utility>
#include <vector>

#include "core/variant.hpp"
#include "harness/watch.hpp"
#include "site/guest_message.hpp"
#include "site/write/runtime/runtime.hpp"
#include "site/write/showing/showing.hpp"

namespace snake::browser {

SNAKE_FROM_PAGE("readQuestion") void read_question(char* bytes);
SNAKE_FROM_PAGE("noteAnswer") void note_answer(const char* bytes, std::size_t size);

namespace {

using grader::Call;
using guest::Function;
using guest::Message;

Arena* own_arena = nullptr;
Snake* own_snake = nullptr;
std::size_t own_length = 0;

class Answer final : private AccessListener {
 public:
  // Runs the student's code with the harness's fuel, and counts what it does.
  template <typename Act>
  void run(Call call, Act act) {
    Cost cost;
    {
      const grader::Calling calling(call, *own_arena, own_length);
      const Meter meter(cost, this);
      act();
    }
    std::vector<guest::Touches> touches;
    for (const auto& [place, count] : counts_) {
      touches.push_back({place.first, place.second, count});
    }
    message.put(std::move(touches));
    message.put(cost.allocations);
  }

  template <typename Ask>
  void give(Call call, Ask ask) {
    decltype(ask()) result{};
    run(call, [&] { result = ask(); });
    message.put(std::move(result));
  }

  Message message;

 private:
  void on_access(const void* address, Access access) override {
    if (grader::progress().call != Call::segments && grader::progress().call != Call::check) {
      ++counts_[{address, access}];
    }
  }

  std::map<std::pair<const void*, Access>, std::uint32_t> counts_;
};

void construct(Message& question, Answer& answer) {
  if (variants().size() != 1) {
    grader::finish(grader::Outcome::not_registered);
  }
  // The Meter must tell a local from the structure by its address, and a game may be long.
  options.guards_locals = false;
  options.remembers_blocks = false;
  const int width = question.take<int>();
  own_arena = new Arena(width, question.take<int>());
  const auto tiles = question.take<std::vector<Tile>>();
  for (std::size_t i = 0; i < tiles.size(); ++i) {
    if (tiles[i] == Tile::wall) {
      own_arena->add_wall(own_arena->cell(i));
    }
  }
  const auto body = question.take<std::vector<Cell>>();
  own_length = body.size();
  answer.run(Call::constructor,
             [&] { own_snake = shown_class().make(*own_arena, body).release(); });
}

void choose_food(Message& question, Answer& answer) {
  auto cells = question.take<std::vector<Cell>>();
  auto rng = question.take<Rng>();
  answer.run(Call::choose_food, [&] { own_snake->choose_food(cells, rng); });
  answer.message.put(rng);
  for (const Cell cell : cells) {
    answer.message.put(cell);
  }
}

void draw(Answer& answer) {
  Diagram diagram;
  answer.run(Call::segments, [&] { diagram = own_snake->diagram(); });
  const bool has_tiles = diagram.grid != nullptr && diagram.grid_is_readable &&
                         diagram.grid_size == Cell{own_arena->width(), own_arena->height()};
  const std::span tiles(static_cast<const Tile*>(diagram.grid),
                        has_tiles ? own_arena->cell_count() : 0);
  answer.message.put(std::move(diagram));
  answer.message.put(tiles);
}

void reply_to(Message& question, Answer& answer) {
  const auto with_cell = [&](Call call, void (Snake::*function)(Cell)) {
    answer.run(call, [function, cell = question.take<Cell>()] { (own_snake->*function)(cell); });
  };
  switch (question.take<Function>()) {
    case Function::constructor:
      return construct(question, answer);
    case Function::at:
      return answer.give(Call::at, [cell = question.take<Cell>()] { return own_snake->at(cell); });
    case Function::tail:
      return answer.give(Call::tail, [] { return own_snake->tail(); });
    case Function::move_to:
      return with_cell(Call::move_to, &Snake::move_to);
    case Function::grow_to:
      ++own_length;
      return with_cell(Call::grow_to, &Snake::grow_to);
    case Function::put_food:
      return with_cell(Call::put_food, &Snake::put_food);
    case Function::choose_food:
      return choose_food(question, answer);
    case Function::segments:
      return answer.give(Call::segments, [] { return own_snake->segments(); });
    case Function::check:
      return answer.give(Call::check, [] { return own_snake->check(); });
    case Function::diagram:
      return draw(answer);
  }
}

}  // namespace

extern "C" [[gnu::used]] void snake_answer(std::size_t size) {
  std::string bytes(size, '\0');
  read_question(bytes.data());
  Message question(std::move(bytes));
  Answer answer;
  reply_to(question, answer);
  note_answer(answer.message.bytes().data(), answer.message.bytes().size());
}

}  // namespace snake::browser
