// The values of a game file's keys, and of the flags of the same names. All throw InputError.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string_view>

#include "gamefile/gamefile.hpp"
#include "gamefile/text.hpp"

namespace snake {

// `what` names the value in a message.
std::uint64_t parse_number(std::string_view text, std::string_view what, std::uint64_t least,
                           std::uint64_t most);

// The position of the text among the choices.
std::size_t parse_choice(std::string_view text, std::string_view what,
                         std::initializer_list<std::string_view> choices);

bool parse_yes_or_no(std::string_view text, std::string_view what);
const RuleSet& parse_rules(std::string_view text);
BoardSize parse_size(std::string_view text);
void check_size(std::uint64_t width, std::uint64_t height);
void parse_moves(std::string_view text, MoveList& moves);

// The next cell of a list, which must be on the board and not in a wall; nothing at the end.
std::optional<Cell> parse_cell(Scanner& scanner, const Arena& arena);

// The "@MOVE" that may follow a listed food, or 0.
std::int64_t parse_due_move(Scanner& scanner);

}  // namespace snake
