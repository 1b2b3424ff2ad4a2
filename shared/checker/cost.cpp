#include "checker/cost.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <sstream>

#include "checker/system.hpp"
#include "support/text.hpp"
#include "toolchain.hpp"

namespace snake::grader {

const std::array<Measure, 13> kMeasures{{
    {"move", "move", true, Call::move_to,
     "Change only the two ends of the snake. A loop, or a shift such as insert() or erase(), is "
     "O(n)."},
    {"grow", "grow", true, Call::grow_to,
     "Add the head without a walk or a shift. Multiply a full array's size, for example by 2."},
    {"collision", "collision", true, Call::at,
     "Mark the body in the grid, so that at() needs one look and no search."},
    {"food", "food", true, Call::choose_food, "Avoid work on every cell or segment for one food."},
    {"bytes-a-segment", "bytes per segment", false, Call::grow_to,
     "Store less per segment. Spare room in an array counts too."},
    {"bytes-a-cell", "bytes per board cell", false, Call::constructor,
     "Let only a grid of one-byte tiles depend on the board's size."},
    {"blocks-a-segment", "heap blocks per segment", false, Call::grow_to,
     "A list has one block from new per segment, and an array has one block in all."},
    {"allocations-a-move", "allocations per move", false, Call::move_to,
     "Use the tail's memory again for the head, in place of new and delete."},
    {"allocations-to-grow", "allocations to grow by 2048", false, Call::grow_to,
     "Multiply a full array's size, for example by 2."},
    {"bytes-changed-a-move", "bytes changed per move", false, Call::move_to,
     "Leave the segments where they are, and change only the two ends."},
    {"bytes-kept-a-move", "bytes added per move", false, Call::move_to,
     "Use the room that the tail leaves again: wrap the index round."},
    {"bytes-at-start", "bytes at the start", false, Call::constructor,
     "Start with a small array, and let it grow."},
    {"static-bytes", "bytes in static variables", false, Call::constructor,
     "Keep the body in memory that grows with the snake, and not in a static or global array."},
}};

namespace {

// The cost of one call, by the snake's length.
using CostByLength = std::map<int, double>;
using CostTable = std::map<Operation, CostByLength>;

// The cheapest window at each length. Callgrind leaves its counts in `dumps`, one file per window.
std::optional<CostTable> read_windows(std::string_view lines,
                                      const std::optional<fs::path>& dumps) {
  CostTable table;
  int window = 0;
  for (const std::string_view line : lines_of(lines)) {
    int operation = 0;
    int length = 0;
    double calls = 0;
    double cost = 0;
    if (!(std::istringstream(std::string(line)) >> operation >> length >> calls >> cost)) {
      continue;
    }
    if (dumps) {
      const std::string dump = read_file_or_empty(*dumps / fmt::format("counts.{}", ++window));
      cost = std::atof(std::string(after(dump, "\nsummary: ")).c_str());
      if (cost <= 0) {
        return {};
      }
    }
    CostByLength& row = table[static_cast<Operation>(operation)];
    double& cheapest = row.try_emplace(length, cost / calls).first->second;
    cheapest = std::min(cheapest, cost / calls);
  }
  return table;
}

// The last length is 16 times the one before. That multiplies a logarithm by 1.4, a linear cost by
// up to 16 and a quadratic one by up to 256. Times are noisy and feel the caches, so they may rise
// further and still count as constant.
Growth growth_of(const CostByLength& costs, bool is_counted) {
  const double last = costs.at(kLengths[2]);
  const double last_step = last / costs.at(kLengths[1]);
  if (last <= (is_counted ? 1.3 : 5) * costs.at(kLengths[0]) || last_step <= 1.05) {
    return Growth::constant;
  }
  if (last_step < 1.7) {
    return Growth::logarithmic;
  }
  // memmove changes its method for large blocks, which makes one step steep but not both.
  const bool is_quadratic = last_step >= 80 && last > 4000 * costs.at(kLengths[0]);
  return is_quadratic ? Growth::quadratic : Growth::linear;
}

// A doubling holds more or fewer copies, depending on the array's first size and its factor. That
// changes the mean by far less than a copy after every few segments does.
Growth amortised_growth_of(const CostByLength& doublings, bool is_counted) {
  const double last_step = doublings.at(kLengths[2]) / doublings.at(kLengths[1]);
  return last_step > (is_counted ? 4 : 10) ? Growth::linear : Growth::constant;
}

CostTable time_each(Runner& runner, Request request, std::initializer_list<Operation> operations,
                    Costs& costs) {
  for (const Operation operation : operations) {
    request.operations.set(static_cast<std::size_t>(operation));
  }
  const std::string answer = runner.run(request).text;
  for (std::string_view line : lines_of(answer)) {
    if (line.starts_with("failed ")) {
      const auto operation = static_cast<Operation>(line[7] - '0');
      line.remove_prefix(9);
      costs.failures.push_back({operation, attempt_from(line)});
    }
  }
  return read_windows(answer, {}).value();
}

// A run without valgrind comes first. It finds the operations that are right, and its times serve
// if valgrind does not.
CostTable time_right_operations(Runner& runner, Workarounds workarounds, Costs& costs) {
  const Request request = runner.request(Task::time, workarounds);
  CostTable table =
      time_each(runner, request,
                {Operation::move, Operation::collision, Operation::food, Operation::grow}, costs);

  // Doubling a snake that grows in O(n) would take long and tell nothing new.
  const auto grow = table.find(Operation::grow);
  if (grow != table.end() &&
      grow->second.at(kLengths[2]) < 300 + 10 * grow->second.at(kLengths[0])) {
    table.merge(time_each(runner, request, {Operation::doubling}, costs));
    if (!table.contains(Operation::doubling)) {
      table.erase(Operation::grow);
    }
  }
  return table;
}

std::optional<CostTable> count_instructions(Runner& runner, Workarounds workarounds,
                                            const CostTable& timed) {
  Request request = runner.request(Task::count, workarounds);
  for (const auto& row : timed) {
    request.operations.set(static_cast<std::size_t>(row.first));
  }
  const Words callgrind{"valgrind",
                        "--tool=callgrind",
                        "--callgrind-out-file=counts",
                        "--vgdb=no",
                        fmt::format("--zero-before={}", kWindowFunction),
                        fmt::format("--dump-after={}", kWindowFunction)};
  try {
    const Answer answer = runner.run(request, callgrind);
    return read_windows(answer.text, answer.folder);
  } catch (const NoAnswer& failure) {
    if (failure.outcome == Outcome::timed_out) {
      throw;
    }
    return {};  // valgrind is missing or cannot run here, which is not the student's fault
  }
}

void add_operations(const CostTable& table, Costs& costs) {
  costs.table =
      fmt::format("{:<28}{:>9}{:>9}{:>9}\n",
                  costs.is_counted ? "instructions, at a length of" : "nanoseconds, at a length of",
                  kLengths[0], kLengths[1], kLengths[2]);
  constexpr std::array kRows{Operation::move, Operation::grow, Operation::collision,
                             Operation::food};
  for (std::size_t i = 0; i < kRows.size(); ++i) {
    const Measure& measure = kMeasures[i];
    costs.table += fmt::format("  {:<26}", measure.label);
    auto row = table.find(kRows[i]);
    if (row == table.end()) {
      costs.table += "  not measured, since its answers are wrong\n";
      continue;
    }
    Growth growth = growth_of(row->second, costs.is_counted);
    if (kRows[i] == Operation::grow && growth == Growth::constant &&
        table.contains(Operation::doubling)) {
      row = table.find(Operation::doubling);
      growth = amortised_growth_of(row->second, costs.is_counted);
    }
    costs.values[std::string(measure.key)] = {growth};
    for (const auto& [length, cost] : row->second) {
      costs.table += fmt::format("{:>9.0f}", cost);
    }
    costs.table += fmt::format("   {}\n", to_text(growth));
  }
}

// Lines such as "0000000000000040 00000000000249f0 b pool". macOS's nm gives no sizes.
double static_bytes_in(std::string_view symbols) {
  double bytes = 0;
  for (const std::string_view line : lines_of(symbols)) {
    std::string address;
    std::string size;
    std::string kind;
    std::istringstream(std::string(line)) >> address >> size >> kind;
    if (is_one_of(kind, {"b", "B", "d", "D", "u", "V"}) && !has(line, " for ")) {
      bytes += static_cast<double>(std::strtoull(size.c_str(), nullptr, 16));
    }
  }
  return bytes;
}

}  // namespace

std::string to_text(const Amount& amount) {
  if (const Growth* growth = std::get_if<Growth>(&amount)) {
    return std::string(kGrowthNames[static_cast<std::size_t>(*growth)]);
  }
  const double value = std::get<double>(amount);
  return value >= 100 ? fmt::format("{:.0f}", value) : fmt::format("{:.3g}", value);
}

Costs measure_operations(Runner& measuring, Workarounds workarounds, bool with_valgrind) {
  Costs costs;
  const CostTable timed = time_right_operations(measuring, workarounds, costs);
  std::optional<CostTable> counted;
  if (with_valgrind) {
    counted = timed.empty() ? CostTable() : count_instructions(measuring, workarounds, timed);
  }
  costs.is_counted = counted.has_value();
  add_operations(counted.value_or(timed), costs);
  if (!costs.is_counted) {
    costs.table +=
        "Timed, without valgrind: figures vary from run to run, and O(log n) can pass for O(1).\n";
  }
  return costs;
}

void measure_memory(Runner& checking, Workarounds workarounds, Costs& costs) {
  std::istringstream words(checking.run(checking.request(Task::heap, workarounds)).text);
  std::string key;
  bool is_checked = false;
  for (double value = 0; words >> key >> value >> is_checked;) {
    costs.values[key] = {value, is_checked};
  }
  costs.values["static-bytes"] = {static_bytes_in(symbols_of(checking.program()))};
  costs.table += "memory\n";
  for (const Measure& measure : kMeasures) {
    const auto found = costs.values.find(measure.key);
    if (!measure.is_growth && found != costs.values.end() && found->second.is_checked) {
      costs.table += fmt::format("  {:<28}{:>7}\n", measure.label, to_text(found->second.amount));
    }
  }
}

void look_for_constant_step(Runner& checking, Workarounds workarounds, Costs& costs) {
  const auto grow = costs.values.find("grow");
  const auto blocks = costs.values.find("blocks-a-segment");
  if (grow == costs.values.end() || grow->second.amount != Amount(Growth::constant) ||
      (blocks != costs.values.end() && blocks->second.amount > Amount(0.9))) {
    return;
  }
  const std::string answer = checking.run(checking.request(Task::copying, workarounds)).text;
  if (std::string_view line = answer; attempt_from(line).outcome == Outcome::too_slow) {
    grow->second.amount = Growth::linear;
    costs.grows_by_a_step = true;
    const std::size_t row = costs.table.find("\n  grow ");
    costs.table.replace(costs.table.find("O(1)", row), 4, "O(n), by the bytes that it allocates");
  }
}

std::string symbols_of(const Program& program) {
  Words command{toolchain::kNm, "-C", "-S"};
  for (const fs::path& object : program.objects) {
    command.push_back(object.string());
  }
  const Ending ending = run_child(command, program.path.parent_path() / "symbols",
                                  {.seconds = 120, .file_bytes = 60 * kMebibyte});
  if (!ending.succeeded()) {
    throw MachineFault(fmt::format("cannot read compiled code with {}, so nothing was marked. {}",
                                   command.front(), machine_troubles()));
  }
  return ending.output;
}

}  // namespace snake::grader
