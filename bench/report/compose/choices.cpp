// The three choices, one at a time: what each is worth, picking them, and where each structure
// wins.
#include <fmt/format.h>

#include <algorithm>

#include "replay/combination.hpp"
#include "report/compose/sections.hpp"
#include "support/text.hpp"

namespace snake::report {
namespace {

const Names kFoodNames(kFoods.begin(), kFoods.end());

// The most of these subjects' figures, divided by the least. Nothing unless all were measured.
std::optional<Figure> most_over_least(const std::vector<Column>& columns, std::size_t length) {
  std::vector<Figure> figures;
  for (const Column& column : columns) {
    if (!column.curve.contains(length)) {
      return std::nullopt;
    }
    figures.push_back(column.curve.at(length));
  }
  const auto [least, most] = std::minmax_element(
      figures.begin(), figures.end(), [](auto& a, auto& b) { return a.median < b.median; });
  return ratio(*most, *least);
}

std::string factor(const std::optional<Figure>& figure) {
  return figure ? rounded(figure->median, 2) + (figure->doubtful ? "×?" : "×") : "";
}

Entry factor_entry(const std::optional<Figure>& of_counts, const std::optional<Figure>& of_times) {
  return of_counts ? Entry{factor(of_counts), factor(of_times)} : absent();
}

Entry spread_entry(const Results& results, const Series& kind, const Names& names,
                   std::size_t length) {
  return factor_entry(most_over_least(columns_of(results, kind, names, "accesses"), length),
                      most_over_least(columns_of(results, kind, names), length));
}

Names ring_with_each_food() {
  Names names;
  for (const std::string& food : kFoodNames) {
    names.push_back(combination_name("ring", "grid", food));
  }
  return names;
}

Table food_against_job(const Results& results, const Series& game) {
  const std::size_t cells = cells_of(game.board);
  const std::vector<std::pair<Series, std::size_t>> jobs{{{"step", ""}, results.typical_length()},
                                                         {{"food", "", game.board}, cells / 2},
                                                         {{"food", "", game.board}, cells - 1},
                                                         {game, cells}};
  Table table{"Food, on a ring with a grid",
              {"Food", "Per move", "Per meal, half full", "Per meal, last cell", "Whole game"}};
  const Names names = ring_with_each_food();
  for (std::size_t i = 0; i < names.size(); ++i) {
    table.rows.push_back({{kFoodNames[i]}});
    for (const auto& [kind, length] : jobs) {
      table.rows.back().push_back(work_entry(results, {kind.family, names[i], kind.board}, length));
    }
  }
  table.rows.push_back({{"Most ÷ least"}});
  for (const auto& [kind, length] : jobs) {
    table.rows.back().push_back(spread_entry(results, kind, names, length));
  }
  return table;
}

std::string check_in_words(std::string_view check) {
  return check == "grid" ? "ask a grid" : "search the body";
}

std::string work_by_job(const Results& results, const Series& game) {
  const auto count = [&](const char* counter) {
    return show(only(results.counts(game, counter)).value_or(Figure{}), Unit::count);
  };
  return fmt::format("{} for checks, {} for moves and {} for food", count("check_accesses"),
                     count("move_accesses"), count("food_accesses"));
}

document::Picker::Outcome outcome_of(const Results& results, const Combination& choice,
                                     const std::vector<double>& y_covers) {
  const Series game{"game", choice.name, results.board("game")};
  const StepCounts& counts = results.step_counts.at(choice.name);
  Plot plot =
      plot_by_length("Reads and writes",
                     {{"with a meal", {"purple", document::Marker::wedge}, counts.with_meal},
                      {"without", {"ink", document::Marker::circle}, counts.without_meal}},
                     Unit::count);
  plot.y_covers = y_covers;
  std::vector<Column> columns = columns_of(results, game, kFour, "accesses");
  columns.insert(columns.begin(), {"your choice", {"ink"}, results.accesses(game)});
  std::vector<Column> times = columns_of(results, game, kFour);
  times.insert(times.begin(), {"your choice", {"ink"}, results.times(game)});

  const bool is_a_program = is_among(kFour, choice.name);
  document::Picker::Outcome outcome{
      {std::string(choice.body), check_in_words(choice.check), std::string(choice.food)},
      fmt::format("This is {}{}. A whole game takes {} reads and writes: {}.", choice.name,
                  is_a_program ? ", one of the four programs" : "",
                  show(*only(results.accesses(game)), Unit::count), work_by_job(results, game)),
      {{"choice-curve", "One step, as the snake fills the standard board", plot},
       {"choice-game", fmt::format("The whole {} game, beside the four", game.board),
        Bars{bars_of("Reads and writes", Unit::count, columns),
             bars_of("Time", Unit::nanoseconds, times)}}},
      "./run race --autopilot --seed 0" + (is_a_program ? "" : " --with " + choice.name),
      fmt::format("../index.html#show={}&seed=0&autopilot", is_a_program ? "race" : choice.name)};
  std::erase_if(outcome.charts, [](Chart& chart) { return !prepare_for_drawing(chart); });
  return outcome;
}

Table table_of(std::string caption, const std::vector<Contest>& contests) {
  Table table{.caption = std::move(caption), .header = {"Job", "Winner", "Next"}, .prose = true};
  for (const Contest& contest : contests) {
    const Names winners = contest.winners();
    table.rows.push_back({{contest.job},
                          {listed(winners) + (winners.size() > 1 ? " tie" : ""),
                           show(contest.rivals.front().figure, contest.unit)},
                          absent("none")});
    const auto next =
        std::find_if(contest.rivals.begin(), contest.rivals.end(),
                     [&](const Rival& rival) { return !is_among(winners, rival.name); });
    if (next != contest.rivals.end()) {
      table.rows.back().back() = {next->name, show(next->figure, contest.unit)};
    }
  }
  return table;
}

// The job at which it leads by the widest margin, and whether it ever wins alone. A clear win of
// its own counts for more than any lead that it shares.
Names best_job_of(const std::string& name, const std::vector<Contest>& contests) {
  constexpr double kClearMargin = 1.5;
  std::pair<bool, double> best_score{false, 0};
  std::string best;
  std::string verdict;
  bool wins_alone = false;
  for (const Contest& contest : contests) {
    const Names winners = contest.winners();
    if (verdict.empty() && std::any_of(contest.rivals.begin(), contest.rivals.end(),
                                       [&](const Rival& rival) { return rival.name == name; })) {
      verdict = name + " never wins.";
    }
    if (!is_among(winners, name)) {
      continue;
    }
    const bool is_alone = winners.size() == 1;
    wins_alone = wins_alone || is_alone;
    verdict = name + " never wins alone.";
    if (winners.size() < contest.rivals.size()) {
      const double margin =
          contest.rivals[winners.size()].figure.median / contest.rivals.front().figure.median;
      if (const std::pair score(is_alone && margin >= kClearMargin, margin); score > best_score) {
        best_score = score;
        best = fmt::format("{} {} at {}.", listed(winners),
                           is_alone ? "wins most clearly" : "share the lead", contest.job);
      }
    }
  }
  return {best, wins_alone ? "" : verdict};
}

}  // namespace

Table body_against_check(const Results& results, std::string caption, const Series& kind,
                         std::size_t length) {
  Table table{std::move(caption), {"Body", "Search the body", "Ask a grid", "Search ÷ grid"}};
  const Names scans = bodies_with("scan");
  const Names grids = bodies_with("grid");
  for (std::size_t i = 0; i < kFour.size(); ++i) {
    const Series scan{kind.family, scans[i], kind.board};
    const Series grid{kind.family, grids[i], kind.board};
    table.rows.push_back(
        {{kFour[i]},
         work_entry(results, scan, length),
         work_entry(results, grid, length),
         factor_entry(at(ratios(results.accesses(scan), results.accesses(grid)), length),
                      at(ratios(results.times(scan), results.times(grid)), length))});
  }
  table.rows.push_back({{"Most ÷ least"},
                        spread_entry(results, kind, scans, length),
                        spread_entry(results, kind, grids, length),
                        absent("")});
  const bool has_grids = std::any_of(table.rows.begin(), table.rows.end(), [](const auto& row) {
    return row[2].tone != Entry::Tone::absent;
  });
  return has_grids ? table : Table{};
}

Section choices_section(const Results& results) {
  Section section{"choices", "What is each choice worth?", "", Section::Place::open};
  const Series game{"game", "", results.board("game")};
  const auto worth = [&](const Names& names) {
    return factor(
        most_over_least(columns_of(results, game, names, "accesses"), cells_of(game.board)));
  };
  const Names factors{worth({"doubly", "doubly-grid"}), worth({"array", "array-grid"}),
                      worth(bodies_with("scan")), worth(bodies_with("grid")),
                      worth(ring_with_each_food())};
  if (is_among(factors, "")) {
    return section;
  }
  section.answer = fmt::format(
      "With the other two choices held still, the check changes a game's reads and writes by {} on "
      "doubly and {} on array. The body changes them by up to {} with a search and {} with a grid. "
      "On a ring with a grid, the food changes them by up to {}.",
      factors[0], factors[1], factors[2], factors[3], factors[4]);
  Table table =
      body_against_check(results, "Body against check: the whole game, with retry for food", game,
                         cells_of(game.board));
  table.notes = {
      "Each entry is an exact count of reads and writes, with its time. A grid spares the search, "
      "but not the move. It is put around array, singly and doubly from outside, which adds a few "
      "reads and writes per step, and on singly a walk to the tail."};
  section.add(table, food_against_job(results, game));
  section.blocks.emplace_back(
      Terms{{{"The body",
              "how the segments are stored: in an array, a singly linked list, a doubly linked "
              "list or a ring buffer"},
             {"The check",
              "how we find out whether the cell ahead is free: search the body, or ask a "
              "grid that marks every segment"},
             {"The food",
              "how an empty cell is found: retry random cells, shuffle a new list of the "
              "empty cells, or keep an index of them up to date in every move"},
             {"The four",
              "array, singly and doubly search the body and retry. ring asks a grid and "
              "shuffles, so it differs from them in all three choices."}}});
  return section;
}

Section picker_section(const Results& results) {
  Section section{"choose", "What would you choose?"};
  const Series game{"game", "", results.board("game")};
  Names names;
  std::vector<double> y_covers{1};
  for (const Combination& choice : combinations()) {
    if (!results.step_counts.contains(choice.name) ||
        results.accesses({"game", choice.name, game.board}).empty()) {
      return section;
    }
    names.push_back(choice.name);
    for (const auto& entry : results.step_counts.at(choice.name).with_meal) {
      y_covers.push_back(std::max(entry.second.median, 1.0));
    }
  }
  const std::size_t cells = cells_of(game.board);
  const Contest contest = contest_of(results, "", game, names, cells);
  section.answer = fmt::format(
      "Pick a body, a check and a food, and see what they cost. Over a whole game, of all {} "
      "combinations, {}.",
      names.size(), winners_in_words(contest.winners()));
  document::Picker picker{{{"Body", kFour},
                           {"Check", {check_in_words("scan"), check_in_words("grid")}},
                           {"Food", kFoodNames}},
                          {}};
  for (const Combination& choice : combinations()) {
    picker.outcomes.push_back(outcome_of(results, choice, y_covers));
  }
  section.blocks.emplace_back(std::move(picker));

  Table table{"Every combination: the reads and writes of the whole game, and its time",
              {"Body and check", kFoodNames[0], kFoodNames[1], kFoodNames[2]}};
  for (const std::string& body : kFour) {
    for (const char* check : {"scan", "grid"}) {
      table.rows.push_back({{body + ", " + check_in_words(check)}});
      for (const std::string& food : kFoodNames) {
        table.rows.back().push_back(
            work_entry(results, {"game", combination_name(body, check, food), game.board}, cells));
      }
    }
  }
  section.add(table);
  return section;
}

Section wins_section(const Results& results) {
  Section section{"wins", "Where does each one win?"};
  const std::vector<Contest> programs = program_contests(results);
  const std::vector<Contest> bodies = body_contests(results);
  std::vector<Contest> all = programs;
  all.insert(all.end(), bodies.begin(), bodies.end());
  Names parts;
  for (const std::string& name : kFour) {
    for (const std::string& sentence : best_job_of(name, all)) {
      if (!is_among(parts, sentence)) {
        parts.push_back(sentence);
      }
    }
  }
  if (all.size() >= 3) {  // fewer would be no fair test of "never"
    section.answer =
        fmt::format("Of the {} jobs that were measured, {}", all.size(), sentences(parts));
  }
  section.add(table_of("The four programs, each with its own check and food", programs),
              table_of("The four bodies, with the same check and food", bodies));
  return section;
}

}  // namespace snake::report
