#include "tests/docs/lesson_figures.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>
#include <limits>
#include <sstream>
#include <vector>

#include "app/modes.hpp"
#include "page/document/numbers.hpp"
#include "replay/combination.hpp"
#include "support/files.hpp"
#include "support/text.hpp"
#include "tests/app/games.hpp"
#include "tui/panels.hpp"

namespace snake {
namespace {

using Lines = std::vector<std::string>;

// In these files, a blank line comes between any two definitions and never inside one.
std::string definition_of(const std::string& source, const std::string& name) {
  for (std::size_t start = 0, end = 0; start < source.size(); start = end + 2) {
    end = std::min(source.find("\n\n", start), source.size());
    std::string text = source.substr(start, end - start);
    const std::vector<std::string_view> lines = lines_of(text);
    const auto first = std::find_if(lines.begin(), lines.end(), [](std::string_view line) {
      return !has(line, "// ") && line != " public:";
    });
    if (first == lines.end()) {
      continue;
    }
    if (first->starts_with(name + " ") || first->starts_with("struct " + name)) {
      return text;
    }
    if (has(*first, " " + name + "(")) {
      return text.starts_with("  ") ? replace_all(text.substr(2), "\n  ", "\n") : text;
    }
  }
  throw std::invalid_argument("the variant does not define " + name);
}

std::string code_figure(const std::string& variant, std::span<const std::string> names) {
  const std::string file = has(variant, "/") ? variant : "variants/" + variant + "/snake.cpp";
  const std::string source = read_file(SNAKE_SOURCE_DIR "/" + file);
  Lines definitions;
  for (const std::string& name : names) {
    definitions.push_back(definition_of(source, name));
  }
  if (names.back() == "class") {
    definitions.back() += "\n  // ...\n};";
  }
  return fmt::format("```cpp\n{}\n```\n", fmt::join(definitions, "\n\n"));
}

std::string before_and_after(Lines before, Lines after) {
  before.insert(before.begin(), {"BEFORE", ""});
  after.insert(after.begin(), {"AFTER", ""});
  const std::size_t rows = std::max(before.size(), after.size());
  before.resize(rows);
  after.resize(rows);
  std::size_t width = 0;
  for (const std::string& line : before) {
    width = std::max(width, line.size());
  }
  std::string text;
  for (std::size_t row = 0; row < rows; ++row) {
    const std::string line = fmt::format("{:<{}}  |  {}", before[row], width, after[row]);
    text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
  }
  return fmt::format("```text\n{}```\n", text);
}

// Plays an example up to a move, and puts what `picture` gives before and after it side by side.
std::string picture_of_move(Timeline& timeline, int move, Lines (*picture)(const Lane&)) {
  while (timeline.position() < move - 1 && timeline.has_future()) {
    timeline.forward(Detail::counts);
  }
  if (!timeline.has_future()) {
    throw std::invalid_argument(fmt::format("{} has no move {}", timeline.file().name, move));
  }
  const Lines before = picture(timeline.lanes().front());
  timeline.forward(Detail::addresses);
  return before_and_after(before, picture(timeline.lanes().front()));
}

GameFile example_game(const std::string& name) {
  return read_game_file(fmt::format("{}/docs/examples/{}.snake", SNAKE_SOURCE_DIR, name));
}

// The memory view, without the costs above it and the key below it.
Lines memory_lines(const Lane& lane) {
  constexpr std::size_t kRowsAbove = 5;
  constexpr std::size_t kRowsBelow = 2;
  const std::string text = draw_memory_view(lane, {34, 22}).text();
  const std::vector<std::string_view> view = lines_of(text);
  Lines lines(view.begin() + kRowsAbove, view.end() - kRowsBelow);
  std::erase(lines, "");
  return lines;
}

Lines board_lines(const Lane& lane) {
  const Game& game = lane.game();
  const Arena& arena = game.setup().arena;
  Lines lines{"  "};
  for (int x = 0; x < arena.width(); ++x) {
    lines.front() += fmt::format("{:>3}", x);
  }
  for (int y = 0; y < arena.height(); ++y) {
    lines.push_back(fmt::format("{:>2}", y));
    for (int x = 0; x < arena.width(); ++x) {
      const Cell cell{x, y};
      const char tile = ".#*o"[static_cast<std::size_t>(game.snake().at(cell))];
      lines.back() += fmt::format("{:>3}", cell == game.state().head ? '@' : tile);
    }
  }
  return lines;
}

std::string change_figure(const std::string& variant, const std::string& example, int move) {
  Timeline timeline(example_game(example), lineup_of({variant}));
  std::string text = picture_of_move(timeline, move, memory_lines);
  text += "\n| call | reads | hops among them | writes |\n|---|--:|--:|--:|\n";
  const MoveReport& report = timeline.lanes().front().probe().last_move();
  for (std::size_t i = 0; i < kOperationNames.size(); ++i) {
    if (const MoveReport::Call& call = report.calls[i]; call.made) {
      text += fmt::format("| `{}` | {} | {} | {} |\n", kOperationNames[i], call.cost.reads,
                          call.cost.hops, call.cost.writes);
    }
  }
  return text;
}

std::string call_sentence(const std::string& variant, const std::string& example, int move,
                          std::string_view call) {
  Timeline timeline(example_game(example), lineup_of({variant}));
  picture_of_move(timeline, move, memory_lines);
  const MoveReport& report = timeline.lanes().front().probe().last_move();
  for (std::size_t i = 0; i < kOperationNames.size(); ++i) {
    if (const Cost& cost = report.calls[i].cost;
        report.calls[i].made && kOperationNames[i] == call) {
      return fmt::format("Counted in `{}`: reads {}, writes {}.\n", call, cost.reads, cost.writes);
    }
  }
  throw std::invalid_argument(fmt::format("move {} does not call {}", move, call));
}

// The snake runs into a loop and meets its own tail, or goes straight on to a meal.
std::uint64_t accesses_of(Operation operation, const std::string& variant, int length) {
  const std::string moves =
      operation == Operation::tail
          ? fmt::format("R{0} D L{0} U", length / 2 - 1)
          : fmt::format("R{}", operation == Operation::grow_to ? length + 1 : length);
  Timeline timeline(
      game_of(fmt::format("size: 2048x2\nsnake: 0,0\npending-growth: {}\nfood: {},0\nmoves: {}",
                          length - 1, length + 1, moves)),
      lineup_of({variant}));
  replay(timeline);
  return timeline.lanes().front().probe().last_move()[operation].cost.accesses();
}

struct CostColumn {
  std::string heading;
  std::string variant;
  int length;
};

std::string cost_table(const std::vector<CostColumn>& columns) {
  std::string headings = "| reads + writes of |";
  std::string rule = "|---|";
  for (const CostColumn& column : columns) {
    headings += fmt::format(" {} |", column.heading);
    rule += "--:|";
  }
  std::string text = fmt::format("{}\n{}\n", headings, rule);
  for (const Operation operation :
       {Operation::at, Operation::tail, Operation::move_to, Operation::grow_to}) {
    text += fmt::format("| `{}`{} |", kOperationNames[static_cast<std::size_t>(operation)],
                        operation == Operation::at ? ", for an empty cell" : "");
    for (const CostColumn& column : columns) {
      text += fmt::format(" {} |", accesses_of(operation, column.variant, column.length));
    }
    text += "\n";
  }
  return text;
}

// A check and a move, with no meal.
std::string step_accesses(const std::string& variant, int length) {
  return document::show(accesses_of(Operation::at, variant, length) +
                        accesses_of(Operation::move_to, variant, length));
}

std::string steps_table(std::span<const std::string> variants) {
  std::string text =
      "| reads + writes of a step | length 4 | length 64 | length 1,024 |\n|---|--:|--:|--:|\n";
  for (const std::string& name : variants) {
    text += fmt::format("| {} | {} | {} | {} |\n", name, step_accesses(name, 4),
                        step_accesses(name, 64), step_accesses(name, 1024));
  }
  return text;
}

std::string choices_table(int length) {
  std::string text = fmt::format(
      "| reads + writes of a step at length {} | search the body | ask a grid |\n|---|--:|--:|\n",
      length);
  for (const std::string_view body : kBodies) {
    text += fmt::format("| {} | {} | {} |\n", body,
                        step_accesses(combination_name(body, "scan", "retry"), length),
                        step_accesses(combination_name(body, "grid", "retry"), length));
  }
  return text;
}

// The race's whole game. The last variant chooses the food, as the ring does there.
std::string game_table(std::uint64_t seed, std::span<const std::string> variants) {
  Options options;
  options.overrides.seed = seed;
  Lineup lineup{.variants = {}, .leader = variants.size() - 1};
  for (const std::string& name : variants) {
    lineup.variants.push_back(&find_variant(name, Build::counted));
  }
  Timeline timeline(load_game(options), lineup);
  fly(timeline, std::numeric_limits<int>::max());
  std::string text = "| name | body | check | food | reads + writes |\n|---|---|---|---|--:|\n";
  for (std::size_t i = 0; i < variants.size(); ++i) {
    const Combination& choice = *find_combination(variants[i]);
    text += fmt::format("| `{}` | {} | {} | {} | {} |\n", choice.name, choice.body,
                        choice.check == "scan" ? "search" : "grid", choice.food,
                        document::show(timeline.lanes()[i].total().accesses()));
  }
  return text;
}

}  // namespace

std::string make_lesson_figure(const std::string& recipe) {
  std::istringstream stream(recipe);
  const Lines words{std::istream_iterator<std::string>(stream), {}};
  const std::string& kind = words.at(0);
  const std::string& subject = words.at(1);
  if (kind == "code") {
    return code_figure(subject, std::span(words).subspan(2));
  }
  if (kind == "change") {
    return change_figure(subject, words.at(2), std::stoi(words.at(3)));
  }
  if (kind == "call") {
    return call_sentence(subject, words.at(2), std::stoi(words.at(3)), words.at(4));
  }
  if (kind == "board") {
    Timeline timeline(example_game(subject), lineup_of({"ring"}));
    return picture_of_move(timeline, std::stoi(words.at(2)), board_lines);
  }
  if (kind == "costs") {
    return cost_table(
        {{"length 4", subject, 4}, {"length 64", subject, 64}, {"length 1,024", subject, 1024}});
  }
  if (kind == "steps") {
    return steps_table(std::span(words).subspan(1));
  }
  if (kind == "choices") {
    return choices_table(std::stoi(subject));
  }
  if (kind == "game") {
    return game_table(std::stoull(subject), std::span(words).subspan(2));
  }
  if (kind == "compare") {
    std::vector<CostColumn> columns;
    for (const char* variant : {"array", "singly", "doubly", "ring"}) {
      columns.push_back({variant, variant, std::stoi(subject)});
    }
    return cost_table(columns);
  }
  throw std::invalid_argument("no figure has the recipe " + recipe);
}

}  // namespace snake
