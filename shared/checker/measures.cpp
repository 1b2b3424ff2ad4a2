#include "checker/measures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <sstream>

#include "checker/sanitizer_report.hpp"
#include "marking/costs.hpp"
#include "support/text.hpp"

namespace snake::grader {
namespace {

using Operations = Set<Operation>;

// Every other operation needs a snake, and is checked by reading it.
const Operations kNeededByAll{Operation::constructor, Operation::segments};

// An operation that fails may have spoilt the snake. So the others start again without it.
void measure_shape(Runner& runner, Request request, std::vector<Series>& all) {
  for (request.operations = request.operations | kNeededByAll;;) {
    const Run run = runner.run(request);
    const auto failed = static_cast<Operation>(run.ending.step);
    const bool is_last =
        run.ending.passed() || kNeededByAll.has(failed) || !request.operations.has(failed);
    for (int i = 0; i <= static_cast<int>(Operation::destructor); ++i) {
      const auto operation = static_cast<Operation>(i);
      if (request.operations.has(operation) && (is_last || operation == failed)) {
        Series& series = all.emplace_back(Series{operation, request.shape});
        std::ranges::copy_if(run.seen.points, std::back_inserter(series.points),
                             [&](const Point& point) { return point.operation == operation; });
        series.failure = run.ending.passed() ? std::nullopt : std::optional(run.ending);
      }
    }
    if (is_last) {
      return;
    }
    request.operations = request.operations.without({failed});
  }
}

// Each standard library keeps its names in a namespace of its own inside std.
std::string with_plain_names(std::string text) {
  for (const char* inner : {"__cxx11::", "__1::", "__2::", "__debug::", "__ndk1::"}) {
    text = replace_all(std::move(text), inner, "");
  }
  return text;
}

// The names in the student's compiled code, one per line.
std::string symbols_of(Runner& runner) {
  const Programs& programs = runner.programs();
  if (programs.nm.empty()) {
    return "";
  }
  Command command{.words = {programs.nm.string(), "-C", "-S", programs.object.string()},
                  .folder = runner.new_folder(),
                  .limits = {.output_bytes = 60 * kMebibyte}};
  if (runner.settings().is_confined) {
    command.confinement = {.readable = {programs.object}, .starts_programs = true};
  }
  const Ending ending = run_program(command);
  if (!ending.succeeded()) {
    throw MachineFault(fmt::format("cannot read compiled code with {}, so nothing was marked. {}",
                                   command.words.front(), machine_troubles()));
  }
  return with_plain_names(ending.output);
}

// Lines such as "0000000000000040 00000000000249f0 b pool". macOS's nm gives no sizes.
double static_bytes_in(std::string_view symbols) {
  double bytes = 0;
  for (const std::string_view line : lines_of(symbols)) {
    std::string address;
    std::string size;
    std::string kind;
    std::istringstream(std::string(line)) >> address >> size >> kind;
    if (is_one_of(kind, {"b", "B", "d", "D", "u", "V"}) && !has(line, " for ") &&
        !has(line, " __unnamed_") && !has(line, " .L") && !has(line, " __asan")) {
      bytes += static_cast<double>(std::strtoull(size.c_str(), nullptr, 16));
    }
  }
  return bytes;
}

// How "std::deque", "std::vector<bool>" or "std::sort" stands in a symbol.
bool names(std::string_view symbol, const std::string& name) {
  if (name.ends_with('>')) {
    return has(symbol, name.substr(0, name.size() - 1) + ",") || has(symbol, name);
  }
  return has(symbol, name + "<") || has(symbol, name + "(") || symbol.ends_with(" " + name);
}

bool allocates(std::string_view name) {
  return is_one_of(name.substr(0, name.find('<')),
                   {"std::vector", "std::deque", "std::list", "std::forward_list", "std::queue",
                    "std::stack", "std::priority_queue", "std::set", "std::multiset", "std::map",
                    "std::multimap", "std::unordered_set", "std::unordered_map"});
}

// A bitset that is only printed is no storage.
bool is_used(std::string_view symbols, const std::string& name) {
  return std::ranges::any_of(lines_of(symbols), [&](std::string_view line) {
    return names(line, name) && (name != "std::bitset" || has(line, "::reference") ||
                                 has(line, "::set(") || has(line, "operator|"));
  });
}

// A container of a type in an anonymous namespace has frames without their class's name. Their
// header still tells, such as stl_deque.h or unordered_set.h.
bool is_frame_of(const Place& frame, const std::string& name) {
  const std::string header = fs::path(frame.file).stem().string();
  return names(with_plain_names(frame.function), name) ||
         name == "std::" + header.substr(header.starts_with("stl_") ? 4 : 0);
}

// Whether the library's frames above the student's own are those of this container, and no Grid's.
bool was_allocated_by(const Stack& stack, const std::string& name, std::string_view folder) {
  bool is_named = false;
  for (const Place& frame : stack.frames) {
    if (has(frame.file, folder) || frame.file.ends_with("grid.hpp")) {
      return is_named && !frame.file.ends_with("core/grid.hpp");
    }
    is_named = is_named || is_frame_of(frame, name);
  }
  return false;
}

// A container counts only if it holds the body. A std::stack that turns the cells round in
// segments(), or a std::set of foods, is no breach.
std::optional<Breach> find_breach(Runner& runner, std::string_view symbols, Workarounds with) {
  const std::string& folder = runner.programs().source_folder;
  std::optional<std::string> report;
  for (const std::string& name : runner.settings().scheme.forbidden) {
    if (name == kBodyInGrid &&
        runner.run({.task = Task::grid, .workarounds = with}).ending.outcome == Outcome::not_met) {
      return Breach{name, true};
    }
    if (!is_used(symbols, name)) {
      continue;
    }
    if (allocates(name) && !report && runner.programs().is_sanitized) {
      report = runner.run({.task = Task::holders, .workarounds = with}).output;
    }
    std::vector<Stack> stacks = stacks_in(allocates(name) && report ? *report : std::string_view());
    std::erase_if(stacks, [](const Stack& stack) { return !has(stack.heading, "allocated by"); });
    for (const Stack& stack : stacks) {
      if (was_allocated_by(stack, name, folder)) {
        return Breach{name, true, own_places(stack.frames, folder)};
      }
    }
    // Every variant has some std::vector, if only in segments().
    if (stacks.empty() && name != "std::vector") {
      return Breach{name};
    }
  }
  return {};
}

}  // namespace

std::vector<Series> measure_work(Runner& runner, Workarounds workarounds) {
  std::vector<Series> all;
  if (runner.programs().measuring.empty()) {
    return all;
  }
  const auto measure = [&](Shape shape, Operations operations) {
    measure_shape(
        runner,
        {.task = Task::work, .workarounds = workarounds, .shape = shape, .operations = operations},
        all);
  };
  const Operations calls{Operation::miss, Operation::hit, Operation::move, Operation::grow};
  measure(Shape::coil,
          calls | Operations{Operation::food, Operation::doubling, Operation::destructor});
  Operations quick;
  for (const Series& series : all) {
    const std::optional<Growth> growth = growth_of(series);
    quick = growth && growth < Growth::linear ? quick | Operations{series.operation} : quick;
  }
  // The other shapes can only show that an operation is slower than it looked.
  for (const Shape shape : {Shape::row, Shape::column, Shape::diagonal, Shape::other_diagonal}) {
    if (!(quick & calls).empty()) {
      measure(shape, quick & calls);
    }
  }
  if (runner.settings().scheme.has_condition_on(Measure::food_at_any_fill)) {
    measure(Shape::crowded, {Operation::food});
  }
  return all;
}

void measure_memory(Runner& runner, Facts& facts) {
  const Workarounds with = facts.workarounds;
  const auto measure = [&](Task task, Call function) {
    for (const Figure& figure :
         runner.run({.task = task, .workarounds = with, .function = function}).seen.figures) {
      facts.figures[figure.measure] = figure;
    }
  };
  measure(Task::memory, Call::none);
  const Scheme& scheme = runner.settings().scheme;
  if (scheme.has_condition_on(Measure::buckets) || scheme.has_condition_on(Measure::forks)) {
    measure(Task::layout, Call::at);
  }
  if (scheme.has_condition_on(Measure::values_per_cell) ||
      scheme.has_condition_on(Measure::draws_per_food)) {
    measure(Task::layout, Call::choose_food);
  }
  const std::string symbols = symbols_of(runner);
  facts.figures[Measure::static_bytes] = {Measure::static_bytes, static_bytes_in(symbols)};
  facts.breach = find_breach(runner, symbols, with);

  const Costs costs = costs_of(facts);
  const auto grow = costs.find(Measure::grow);
  const auto blocks = costs.find(Measure::blocks_per_segment);
  facts.copies_linear_bytes =
      grow != costs.end() && grow->second.amount == Amount(Growth::constant) &&
      (blocks == costs.end() || blocks->second.amount <= Amount(0.9)) &&
      runner.run({.task = Task::copying, .workarounds = with}).ending.outcome == Outcome::not_met;
}

}  // namespace snake::grader
