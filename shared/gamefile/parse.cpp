// Builds a GameFile from text. A first pass takes everything that has a limit and builds the
// board; then come the lists of cells, which are checked against that board.
#include <fmt/format.h>

#include <array>

#include "gamefile/bare_picture.hpp"
#include "gamefile/entries.hpp"
#include "gamefile/picture.hpp"
#include "gamefile/values.hpp"
#include "gamefile/warnings.hpp"

namespace snake {
namespace {

bool may_repeat(Key key) {
  return key == Key::food || key == Key::moves || key == Key::snake || key == Key::expect_snake ||
         key == Key::picture_row || key == Key::headline;
}

class Parser {
 public:
  Parser(std::string_view text, const Overrides& overrides)
      : text_(text), overrides_(overrides), entries_(text) {}

  GameFile parse() {
    while (const std::optional<Entry> entry = entries_.next()) {
      remember(*entry);
    }
    if (!has_key_) {
      throw InputError(
          "no key found; a game file has lines such as 'size: 20x20', or 'board:' above a picture",
          1);
    }
    has_split_every_line_ = true;
    if (picture_.is_spaced()) {
      build_from_spaced_picture();
    } else {
      build_game();
    }
    return std::move(file_);
  }

  // False after a refusal that is about the form of a line.
  bool has_split_every_line() const { return has_split_every_line_; }
  bool has_board_key() const { return given_[static_cast<std::size_t>(Key::board)].line > 0; }
  const std::vector<Warning>& warnings() const { return warnings_; }

  // The line that an error is about, unless it names another.
  int line() const { return line_ > 0 ? line_ : entries_.line(); }

 private:
  struct Given {
    std::string_view value;
    int line = 0;
    int last_line = 0;  // of a key that repeats
  };

  Given& given(Key key) { return given_[static_cast<std::size_t>(key)]; }

  // The key's value, if the file has it. Refusals are then about its line.
  std::optional<std::string_view> value(Key key) {
    if (given(key).line == 0) {
      return std::nullopt;
    }
    line_ = given(key).line;
    return given(key).value;
  }

  std::optional<std::int64_t> number(Key key, std::uint64_t least, std::uint64_t most) {
    const std::optional<std::string_view> text = value(key);
    if (!text) {
      return std::nullopt;
    }
    return static_cast<std::int64_t>(parse_number(*text, name_of(key), least, most));
  }

  void remember(const Entry& entry) {
    Given& first = given(entry.key);
    if (first.line == 0) {
      first = {entry.value, entries_.line()};
    } else if (!may_repeat(entry.key)) {
      throw InputError(fmt::format("the key '{}' is repeated; it is already on line {}",
                                   name_of(entry.key), first.line));
    }
    first.last_line = entries_.line();
    has_key_ = has_key_ || entry.key != Key::headline;

    if (entry.key == Key::format &&
        parse_number(entry.value, "format", 1, UINT64_MAX) > kFormatVersion) {
      throw InputError(fmt::format(
          "this file was written by a newer version; this one reads format {}", kFormatVersion));
    }
    if (entry.key == Key::headline && entries_.line() <= kLinesSearchedForTypos) {
      warn_if_meant_as_a_key(entry.value, entries_.line(), warnings_);
    } else if (entry.key == Key::size) {
      size_ = parse_size(entry.value);
    } else if (entry.key == Key::moves) {
      parse_moves(entry.value, file_.moves);
    } else if (entry.key == Key::picture_row || (entry.key == Key::board && !entry.value.empty())) {
      picture_.add_row(entry.value, entries_.line());
    }
  }

  void build_game() {
    build_board();
    read_lists();
    read_start();
    warn_about_start(file_, given(Key::heading).line, given(Key::win_length).line, warnings_);
    warn_about_traps(
        file_, [&](Cell cell) { return picture_.line_of(cell); }, warnings_);
  }

  // A space is an empty cell, so the picture is read as it stands if that gives a game.
  void build_from_spaced_picture() {
    const int line = picture_.line_of({0, 0});
    const int width = picture_.size().width;
    const GameFile unbuilt = file_;
    try {
      build_game();
      warnings_.push_back(
          {line, fmt::format("the spaces in the picture count as empty cells, so "
                             "the board is {} cells wide; remove them to make it {}",
                             width, (width + 1) / 2)});
    } catch (const InputError&) {
      file_ = unbuilt;
      picture_.remove_spacing();
      build_game();
      warnings_.push_back(
          {line, "the spaces between the picture's signs are ignored; remove them"});
    }
  }

  RuleSet read_rules() {
    RuleSet set = parse_rules(value(Key::rules).value_or("standard"));
    if (overrides_.rules != nullptr) {
      set = *overrides_.rules;
    }
    Rules& rules = set.rules;
    rules.wrap = overrides_.wrap.value_or(parse_yes_or_no(value(Key::wrap).value_or("no"), "wrap"));
    rules.growth = number(Key::growth, 0, kMaxCells).value_or(rules.growth);
    if (const auto text = value(Key::growth_starts)) {
      rules.growth_starts =
          static_cast<GrowthStarts>(parse_choice(*text, "growth-starts", {"now", "next"}));
    }
    if (const auto foods = number(Key::foods, 1, kMaxCells)) {
      rules.foods = static_cast<std::size_t>(*foods);
    }
    if (const auto text = value(Key::win_length)) {
      rules.win_length =
          plain_word(*text) == "none" ? std::nullopt : number(Key::win_length, 1, kMaxCells);
    }
    return set;
  }

  void build_board() {
    const RuleSet set = read_rules();
    std::optional<BoardSize> size = overrides_.size ? overrides_.size : size_;
    if (value(Key::board)) {
      if (picture_.empty()) {
        throw InputError("'board' needs a picture on the lines below it");
      }
      const auto [width, height] = picture_.size();
      check_size(static_cast<std::uint64_t>(width), static_cast<std::uint64_t>(height));
      if (size && (size->width != width || size->height != height)) {
        throw InputError(fmt::format("{} {}x{} contradicts the board, which is drawn {}x{}",
                                     overrides_.size ? "--size" : "size", size->width, size->height,
                                     width, height),
                         overrides_.size ? 0 : given(Key::size).line);
      }
      size = picture_.size();
    }
    file_.setup = size ? make_setup(set.rules, size->width, size->height) : make_setup(set);
    snake_is_drawn_ = !picture_.empty() && picture_.draw_into(file_.setup);
  }

  void read_lists() {
    if (value(Key::snake)) {
      if (snake_is_drawn_) {
        throw InputError("the snake is drawn on the board already; give it only once");
      }
      file_.setup.body.clear();
      file_.setup.pending_growth = 0;
      taken_.assign(file_.setup.arena.cell_count(), false);
    }
    for_each_line(Key::snake, [&](const Entry& entry) { read_snake(cells_of(entry)); });
    for_each_line(Key::expect_snake,
                  [&](const Entry& entry) { read_expected_snake(cells_of(entry)); });
    // Last, because only this list has no limit.
    for_each_line(Key::food, [&](const Entry& entry) { read_food(entry); });
  }

  template <typename Read>
  void for_each_line(Key key, Read read) {
    line_ = 0;
    entries_ = EntryReader(text_);
    while (entries_.line() < given(key).last_line) {
      if (const Entry entry = entries_.next().value(); entry.key == key) {
        read(entry);
      }
    }
  }

  static Scanner cells_of(const Entry& entry) {
    Scanner scanner(entry.value);
    scanner.skip(" ,;");
    if (scanner.done()) {
      throw InputError(fmt::format("'{}' needs cells, such as 3,4 2,4", name_of(entry.key)));
    }
    return scanner;
  }

  void read_snake(Scanner scanner) {
    Setup& setup = file_.setup;
    while (const std::optional<Cell> cell = parse_cell(scanner, setup.arena)) {
      const auto refuse = [&](std::string_view fault) {
        throw InputError(fmt::format("the snake {} at {},{}", fault, cell->x, cell->y));
      };
      if (taken_[setup.arena.index(*cell)]) {
        refuse("overlaps itself");
      }
      if (!picture_.empty() && picture_.at(*cell) == '*') {
        refuse("overlaps the food");
      }
      if (!setup.body.empty()) {
        const Turn forwards = setup.direction_between(*cell, setup.body.back());
        if (!forwards) {
          refuse("is broken: its cells are not adjacent");
        } else if (setup.body.size() == 1) {
          setup.heading = *forwards;
        }
      }
      taken_[setup.arena.index(*cell)] = true;
      setup.body.push_back(*cell);
    }
  }

  void read_food(const Entry& entry) {
    const auto kind =
        plain_word(entry.value) == "none" ? FoodPlan::Kind::none : FoodPlan::Kind::listed;
    if (file_.food.kind != FoodPlan::Kind::random && file_.food.kind != kind) {
      throw InputError("'food: none' contradicts the food that is listed");
    }
    file_.food.kind = kind;
    if (kind == FoodPlan::Kind::listed) {
      if (!entry.value.empty() && entry.value.find_first_not_of("0123456789") == entry.value.npos) {
        throw InputError("'food' lists cells, such as 3,4; for a number of foods, write 'foods'");
      }
      Scanner scanner = cells_of(entry);
      while (const std::optional<Cell> cell = parse_cell(scanner, file_.setup.arena)) {
        file_.food.list.push_back({*cell, parse_due_move(scanner), entries_.line()});
      }
    }
  }

  void read_expected_snake(Scanner scanner) {
    if (!file_.expect.snake) {
      file_.expect.snake = {{}, entries_.line()};
    }
    std::vector<Cell>& cells = file_.expect.snake->value;
    while (const std::optional<Cell> cell = parse_cell(scanner, file_.setup.arena)) {
      if (cells.size() == kMaxCells) {
        throw InputError(fmt::format("expect-snake is too long: the limit is {} cells", kMaxCells));
      }
      cells.push_back(*cell);
    }
  }

  void read_start() {
    Setup& setup = file_.setup;
    for (const Cell cell : setup.body) {
      if (!picture_.empty() && (picture_.at(cell) == '#' || picture_.at(cell) == '*')) {
        throw InputError(fmt::format("the snake would start on the {} at {},{}; draw '@' where its "
                                     "head should be",
                                     picture_.at(cell) == '#' ? "wall" : "food", cell.x, cell.y),
                         picture_.line_of(cell));
      }
    }
    if (const auto text = value(Key::heading)) {
      setup.heading = kDirections[parse_choice(*text, "heading", {"up", "down", "left", "right"})];
    }
    setup.pending_growth = number(Key::pending_growth, 0, kMaxCells).value_or(setup.pending_growth);
    if (const auto text = value(Key::seed)) {
      setup.seed = parse_number(*text, "seed", 0, UINT64_MAX);
    }
    setup.seed = overrides_.seed.value_or(setup.seed);
    file_.has_seed = overrides_.seed || given(Key::seed).line > 0;

    const std::string_view title = value(Key::title).value_or(given(Key::headline).value);
    file_.title = printable(title);
    read_expected_results();
  }

  void read_expected_results() {
    Expectations& expect = file_.expect;
    if (const auto text = value(Key::expect_status)) {
      const std::size_t status =
          parse_choice(*text, "expect-status", {"running", "won", "hit_wall", "hit_self"});
      expect.status = {static_cast<Status>(status), line_};
    }
    if (const auto length = number(Key::expect_length, 1, kMaxCells)) {
      expect.length = {*length, line_};
    }
    if (const auto score = number(Key::expect_score, 0, INT64_MAX)) {
      expect.score = {*score, line_};
    }
  }

  std::string_view text_;
  const Overrides& overrides_;
  EntryReader entries_;
  int line_ = 0;
  std::array<Given, static_cast<std::size_t>(Key::headline) + 1> given_{};
  bool has_key_ = false;
  bool has_split_every_line_ = false;
  std::optional<BoardSize> size_;
  Picture picture_;
  bool snake_is_drawn_ = false;
  std::vector<bool> taken_;
  GameFile file_;
  std::vector<Warning> warnings_;
};

// The parser's game, with the file's name on its refusal and its warnings.
GameFile parse_as(Parser& parser, std::string_view name) {
  try {
    GameFile file = parser.parse();
    file.name = name;
    for (const Warning& warning : parser.warnings()) {
      file.warnings.push_back(format_warning(name, warning));
    }
    return file;
  } catch (const InputError& error) {
    throw InputError(name, error.line() > 0 ? error.line() : parser.line(), error.what());
  }
}

GameFile with_first_warning(GameFile file, const Warning& warning) {
  file.warnings.insert(file.warnings.begin(), format_warning(file.name, warning));
  return file;
}

}  // namespace

GameFile parse_game_file(std::string bytes, std::string_view name, const Overrides& overrides) {
  try {
    bytes = decode_text(std::move(bytes));
  } catch (const InputError& error) {
    throw InputError(name, std::max(error.line(), 1), error.what());
  }
  Parser parser(bytes, overrides);
  try {
    GameFile file = parse_as(parser, name);
    // A file that is valid as it stands must keep its meaning, so its picture stays unread.
    const std::optional<BarePicture> bare =
        parser.has_board_key() ? std::nullopt : find_bare_picture(bytes);
    return bare ? with_first_warning(std::move(file), bare->if_unread) : std::move(file);
  } catch (const InputError&) {
    const std::optional<BarePicture> bare =
        parser.has_split_every_line() ? std::nullopt : find_bare_picture(bytes);
    if (!bare) {
      throw;
    }
    Parser second_parser(bare->as_game_file, overrides);
    return with_first_warning(parse_as(second_parser, name), bare->if_read);
  }
}

GameFile default_game(const Overrides& overrides) {
  return parse_game_file("format: 1", "", overrides);
}

}  // namespace snake
