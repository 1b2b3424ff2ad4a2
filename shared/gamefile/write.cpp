// Writes a GameFile as text. Every rule is spelt out, so the file does not depend on defaults.
#include <fmt/format.h>

#include "gamefile/gamefile.hpp"
#include "gamefile/text.hpp"

namespace snake {
namespace {

// Appends words under a key that may repeat, starting a new line when one is full.
class ListWriter {
 public:
  ListWriter(std::string& text, std::string_view key) : text_(text), key_(key) {}

  void add(std::string_view word) {
    if (column_ > 0 && column_ + word.size() < kLineWidth) {
      text_.pop_back();
    } else {
      text_.append(key_).append(":");
      column_ = key_.size() + 1;
    }
    text_.append(" ").append(word).append("\n");
    column_ += word.size() + 1;
  }

 private:
  static constexpr std::size_t kLineWidth = 100;

  std::string& text_;
  std::string_view key_;
  std::size_t column_ = 0;
};

std::string format_cell(Cell cell) { return fmt::format("{},{}", cell.x, cell.y); }

void write_cells(std::string& text, std::string_view key, const std::vector<Cell>& cells) {
  ListWriter list(text, key);
  for (const Cell cell : cells) {
    list.add(format_cell(cell));
  }
}

void write_rules(std::string& text, const Rules& rules) {
  text += fmt::format("rules: {}\nwrap: {}\ngrowth: {}\ngrowth-starts: {}\nfoods: {}\n", rules.name,
                      rules.wrap ? "yes" : "no", rules.growth,
                      rules.growth_starts == GrowthStarts::now ? "now" : "next", rules.foods);
  text +=
      rules.win_length ? fmt::format("win-length: {}\n", *rules.win_length) : "win-length: none\n";
}

void write_board(std::string& text, const Setup& setup) {
  const Arena& arena = setup.arena;
  text += fmt::format("size: {}x{}\n", arena.width(), arena.height());
  if (arena.open_count() == arena.cell_count() && setup.food.empty()) {
    return;
  }
  Grid<Tile> tiles = arena.tiles();
  for (const Cell cell : setup.food) {
    tiles[cell] = Tile::food;
  }
  text += "board:\n";
  for (int y = 0; y < arena.height(); ++y) {
    for (int x = 0; x < arena.width(); ++x) {
      text += ".#*"[static_cast<std::size_t>(tiles[{x, y}])];
    }
    text += '\n';
  }
}

void write_food(std::string& text, const FoodPlan& food) {
  // An empty list has no spelling of its own, and gives no food while the moves run either.
  if (food.kind != FoodPlan::Kind::random && food.list.empty()) {
    text += "food: none\n";
  }
  ListWriter list(text, "food");
  for (const ListedFood& listed : food.list) {
    list.add(format_cell(listed.cell) + (listed.move > 0 ? fmt::format("@{}", listed.move) : ""));
  }
}

void write_moves(std::string& text, const MoveList& moves) {
  ListWriter list(text, "moves");
  for (auto move = moves.begin(); move != moves.end();) {
    const Turn turn = *move;
    std::int64_t count = 0;
    for (; move != moves.end() && *move == turn; ++move) {
      ++count;
    }
    const char letter = turn ? "UDLR"[static_cast<std::size_t>(*turn)] : '.';
    list.add(count == 1 ? std::string(1, letter) : fmt::format("{}{}", letter, count));
  }
}

void write_expectations(std::string& text, const Expectations& expect) {
  if (expect.status) {
    text += fmt::format("expect-status: {}\n", name_of(expect.status->value));
  }
  if (expect.length) {
    text += fmt::format("expect-length: {}\n", expect.length->value);
  }
  if (expect.score) {
    text += fmt::format("expect-score: {}\n", expect.score->value);
  }
  if (expect.snake) {
    write_cells(text, "expect-snake", expect.snake->value);
  }
}

}  // namespace

std::string format_game_file(const GameFile& file) {
  const Setup& setup = file.setup;
  std::string text = fmt::format("format: {}\n", kFormatVersion);
  if (!file.title.empty()) {
    // After a space, a title's leading "//" would start a comment.
    text +=
        fmt::format("title:{}{}\n", file.title.starts_with("//") ? "" : " ", printable(file.title));
  }
  write_rules(text, setup.rules);
  write_board(text, setup);
  write_cells(text, "snake", setup.body);
  text += fmt::format("heading: {}\npending-growth: {}\n", name_of(setup.heading),
                      setup.pending_growth);
  if (file.has_seed) {
    text += fmt::format("seed: {}\n", setup.seed);
  }
  write_food(text, file.food);
  write_moves(text, file.moves);
  write_expectations(text, file.expect);
  return text;
}

}  // namespace snake
