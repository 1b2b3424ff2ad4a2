#include "gamefile/values.hpp"

#include <fmt/format.h>

namespace snake {
namespace {

// Nothing if there is no digit or the number is too large for 64 bits.
std::optional<std::uint64_t> scan_digits(Scanner& scanner) {
  bool valid = is_digit(scanner.peek());
  std::uint64_t number = 0;
  for (; is_digit(scanner.peek()); scanner.next()) {
    const auto digit = static_cast<std::uint64_t>(scanner.peek() - '0');
    valid = valid && number <= (UINT64_MAX - digit) / 10;
    number = number * 10 + digit;
  }
  return valid ? std::optional(number) : std::nullopt;
}

// A coordinate or a side, with the spaces around it. One that is negative or huge comes out as
// just too large, so that the caller refuses it as out of range.
std::optional<int> scan_extent(Scanner& scanner) {
  constexpr std::uint64_t kTooLarge = kMaxSide + 1;
  scanner.skip(" ");
  const bool negative = scanner.accept("-");
  if (!is_digit(scanner.peek())) {
    return std::nullopt;
  }
  const std::uint64_t number = scan_digits(scanner).value_or(kTooLarge);
  scanner.skip(" ");
  return static_cast<int>(negative || number > kTooLarge ? kTooLarge : number);
}

Turn scan_turn(Scanner& scanner) {
  const char sign = scanner.peek();
  const std::string_view typed = scanner.typed();
  scanner.next();
  switch (sign) {
    case 'u':
      return Direction::up;
    case 'd':
      return Direction::down;
    case 'l':
      return Direction::left;
    case 'r':
      return Direction::right;
    case '.':
      return std::nullopt;
    case 'w':
    case 'a':
    case 's':
      throw InputError(fmt::format("{} looks like a WASD key; moves are U D L R, where D is down",
                                   quote(typed)));
    default:
      throw InputError(fmt::format(
          "{} is not a move; use U D L R or '.', with any repeat count after it, as in R12",
          quote(typed)));
  }
}

}  // namespace

std::uint64_t parse_number(std::string_view text, std::string_view what, std::uint64_t least,
                           std::uint64_t most) {
  Scanner scanner(trim(text));
  const bool negative = scanner.accept("-");
  const bool has_digits = is_digit(scanner.peek());
  const std::optional<std::uint64_t> number = scan_digits(scanner);
  if (!has_digits || !scanner.done()) {
    throw InputError(fmt::format("{} must be a whole number, not {}", what, quote(text)));
  }
  if (negative || !number || *number < least || *number > most) {
    throw InputError(
        fmt::format("{} {} is out of range: use {} to {}", what, quote(text), least, most));
  }
  return *number;
}

std::size_t parse_choice(std::string_view text, std::string_view what,
                         std::initializer_list<std::string_view> choices) {
  const std::string word = plain_word(text);
  std::string listed;
  std::size_t position = 0;
  for (const std::string_view choice : choices) {
    if (plain_word(choice) == word) {
      return position;
    }
    const std::string_view joint = ++position == choices.size() ? " or " : ", ";
    listed += fmt::format("{}{}", listed.empty() ? "" : joint, choice);
  }
  throw InputError(fmt::format("{} must be {}, not {}", what, listed, quote(text)));
}

bool parse_yes_or_no(std::string_view text, std::string_view what) {
  const std::string word = plain_word(text);
  if (word == "true" || word == "on") {
    return true;
  }
  return word != "false" && word != "off" && parse_choice(text, what, {"yes", "no"}) == 0;
}

const RuleSet& parse_rules(std::string_view text) {
  if (const RuleSet* set = find_rule_set(plain_word(text))) {
    return *set;
  }
  std::string names;
  for (const RuleSet& set : rule_sets()) {
    names += fmt::format("{}{}", names.empty() ? "" : ", ", set.rules.name);
  }
  throw InputError(fmt::format("unknown rules {}; the rule sets are {}", quote(text), names));
}

void check_size(std::uint64_t width, std::uint64_t height) {
  if (width < kMinSide || width > kMaxSide || height < kMinSide || height > kMaxSide) {
    throw InputError(fmt::format(
        "the board's size is out of range: each side must be {} to {} cells", kMinSide, kMaxSide));
  }
  if (width * height > kMaxCells) {
    throw InputError(
        fmt::format("the board's size is out of range: the limit is {} cells", kMaxCells));
  }
}

BoardSize parse_size(std::string_view text) {
  Scanner scanner(text);
  const std::optional<int> width = scan_extent(scanner);
  const std::optional<int> height = scanner.accept("x*") ? scan_extent(scanner) : std::nullopt;
  if (!width || !height || !scanner.done()) {
    throw InputError(fmt::format("size must be WIDTHxHEIGHT, such as 20x20, not {}", quote(text)));
  }
  check_size(static_cast<std::uint64_t>(*width), static_cast<std::uint64_t>(*height));
  return {*width, *height};
}

void parse_moves(std::string_view text, MoveList& moves) {
  Scanner scanner(text);
  for (scanner.skip(" ,"); !scanner.done(); scanner.skip(" ,")) {
    const Turn turn = scan_turn(scanner);
    scanner.skip(" ,");
    const std::uint64_t count =
        is_digit(scanner.peek()) ? scan_digits(scanner).value_or(UINT64_MAX) : 1;
    if (count == 0) {
      throw InputError("a repeat count of 0 is out of range");
    }
    if (count > static_cast<std::uint64_t>(kMaxMoves - moves.size())) {
      throw InputError(fmt::format("too many moves: the limit is {}", kMaxMoves));
    }
    moves.append(turn, static_cast<std::int64_t>(count));
  }
}

std::optional<Cell> parse_cell(Scanner& scanner, const Arena& arena) {
  scanner.skip(" ,;");
  if (scanner.done()) {
    return std::nullopt;
  }
  const std::string_view start = scanner.rest();
  const bool bracketed = scanner.accept("([");
  const std::optional<int> x = scan_extent(scanner);
  const std::optional<int> y = scanner.accept(",") ? scan_extent(scanner) : std::nullopt;
  if (!x || !y || (bracketed && !scanner.accept(")]"))) {
    throw InputError(fmt::format("expected a cell as x,y but found {}", quote(start)));
  }
  const Cell cell{*x, *y};
  if (!arena.contains(cell)) {
    const std::string_view typed = trim(start.substr(0, start.size() - scanner.rest().size()));
    throw InputError(fmt::format("cell {} is off the board, which runs from 0,0 to {},{}",
                                 quote(typed), arena.width() - 1, arena.height() - 1));
  }
  if (arena.is_wall(cell)) {
    throw InputError(fmt::format("cell {},{} is in a wall", cell.x, cell.y));
  }
  return cell;
}

std::int64_t parse_due_move(Scanner& scanner) {
  if (!scanner.accept("@")) {
    return 0;
  }
  const std::optional<std::uint64_t> move = scan_digits(scanner);
  if (!move || *move > kMaxMoves) {
    throw InputError(fmt::format("'@' after a food needs a move number from 0 to {}", kMaxMoves));
  }
  return static_cast<std::int64_t>(*move);
}

}  // namespace snake
