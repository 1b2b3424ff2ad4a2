// Three questions about one whole game, on a board that people play on.
#include <fmt/format.h>

#include "game/rules.hpp"
#include "report/compose/sections.hpp"

namespace snake::report {
namespace {

Series whole_game(const Results& results, const std::string& name = "") {
  return {"game", name, results.board("game")};
}

std::optional<Figure> game_accesses(const Results& results, const std::string& name) {
  return only(results.accesses(whole_game(results, name)));
}

}  // namespace

Section fastest_card(const Results& results) {
  Section card{.id = "fastest", .question = "Which is fastest?", .place = Section::Place::card};
  const Series game = whole_game(results);
  const Contest contest = contest_of(results, "", game, kFour, cells_of(game.board));
  if (contest.rivals.size() < 2) {
    return card;
  }
  const Rival& best = contest.rivals.front();
  const Rival& worst = contest.rivals.back();
  const Names winners = contest.winners();
  const auto more = ratio(game_accesses(results, worst.name), game_accesses(results, best.name));
  card.answer = fmt::format(
      "Of the four programs, {}{}. In a whole {} game, {} {}takes {} {}.",
      winners_in_words(winners), winners == Names{"ring"} ? ", and only ring has a grid" : "",
      game.board, worst.name,
      more ? fmt::format("makes {} times as many reads and writes, and ", rounded(more->median, 2))
           : "",
      times_as_long(worst.figure, best.figure), best.name);
  const Names names = with_guests(kFour, results);
  card.add(Chart{
      "game", fmt::format("One whole game on the {} board, the same on each program", game.board),
      Bars{bars_of("Reads and writes (exact)", Unit::count,
                   columns_of(results, game, names, "accesses")),
           bars_of("Time", Unit::nanoseconds, columns_of(results, game, names))}});
  return card;
}

Section why_card(const Results& results) {
  Section card{.id = "why", .question = "Why?", .place = Section::Place::card};
  const auto gain = [&](const char* searching, const char* asking) {
    return ratio(game_accesses(results, searching), game_accesses(results, asking));
  };
  const auto on_array = gain("array", "array-grid");
  const auto on_list = gain("doubly", "doubly-grid");
  const auto on_ring = gain("ring-scan", "ring-grid");
  if (!on_array || !on_list || !on_ring) {
    return card;
  }
  // Which helps doubly more: the ring's grid, or the ring's body?
  const bool is_the_grid = on_list->median > gain("doubly", "ring-scan").value_or(Figure{}).median;
  card.answer = fmt::format(
      "{}A grid divides the reads and writes by {} on doubly and by {} on a ring. On array, whose "
      "move is O(n), it divides them by {}.",
      is_the_grid ? "The grid earns it, together with an O(1) move. " : "",
      rounded(on_list->median, 2), rounded(on_ring->median, 2), rounded(on_array->median, 2));
  const auto group = [&](const char* title, const char* check) {
    return bars_of(title, Unit::count,
                   columns_of(results, whole_game(results), bodies_with(check), "accesses"));
  };
  card.add(Chart{"why", "Reads and writes in that game, with retry for food on every body",
                 Bars{group("Reads and writes: search, and retry", "scan"),
                      group("Reads and writes: grid, and retry", "grid")}});
  return card;
}

Section player_card(const Results& results) {
  Section card{.id = "player", .question = "Would a player notice?", .place = Section::Place::card};
  const Series game = whole_game(results);
  const Names names = with_guests(kFour, results);
  const Contest contest = contest_of(results, "", game, names, cells_of(game.board), "slowest_ns");
  if (contest.rivals.empty()) {
    return card;
  }
  const Rival& worst = contest.rivals.back();
  const Figure tick = Figure::exactly(rule_sets().front().rules.pace.floor_ms * 1e6);
  const double share = worst.figure.median / tick.median;
  card.answer = fmt::format(
      "{} The slowest step of the whole game, on {}, takes {}. That is {}% of the {} that the game "
      "waits between two steps at its top speed.",
      share < 0.1 ? "No." : "Perhaps.", worst.name, show_time(worst.figure),
      rounded(100 * share, share < 0.1 ? 1 : 2), show_time(tick));
  card.add(Chart{
      "player", "The slowest step of that game, beside the wait between two steps",
      Bars{bars_of("The slowest step, with its meal", Unit::nanoseconds,
                   columns_of(results, game, names, "slowest_ns")),
           {"The wait between two steps", Unit::nanoseconds, {{"top speed", {"faint"}, tick}}}}});
  return card;
}

}  // namespace snake::report
