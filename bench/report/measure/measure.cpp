#include "report/measure/measure.hpp"

#include <fmt/format.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <fstream>
#include <nlohmann/json.hpp>
#include <sstream>

#include "process/run.hpp"
#include "replay/combination.hpp"
#include "suite/counts.hpp"
#include "support/text.hpp"

namespace snake::report {
namespace {

// The processor time of all programs since the machine started. Only Linux tells it.
std::optional<double> machine_cpu_seconds() {
  std::ifstream file("/proc/stat");
  std::string label;
  std::array<double, 3> ticks{};  // in user code, in user code of low priority, and in the kernel
  if (!(file >> label >> ticks[0] >> ticks[1] >> ticks[2])) {
    return std::nullopt;
  }
  return (ticks[0] + ticks[1] + ticks[2]) / static_cast<double>(sysconf(_SC_CLK_TCK));
}

// That of this program, and of its children that have ended.
double own_cpu_seconds() {
  double seconds = 0;
  for (const auto who : {RUSAGE_SELF, RUSAGE_CHILDREN}) {
    rusage usage{};
    getrusage(who, &usage);
    for (const timeval time : {usage.ru_utime, usage.ru_stime}) {
      seconds += static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
    }
  }
  return seconds;
}

std::optional<double> others_cpu_seconds() {
  const std::optional<double> all = machine_cpu_seconds();
  return all ? std::optional(*all - own_cpu_seconds()) : std::nullopt;
}

Trial trial_of(const nlohmann::json& line) {
  if (line.contains("why")) {
    return {.measurement = {.why_missing = line.at("why")}, .failed = line.contains("failed")};
  }
  const Repetition repetition{line.at("cpu_ns"), line.at("real_ns"), line.at("probe_ns"),
                              line.at("iterations")};
  return {{{repetition}, line.at("counters")}, line.at("seconds")};
}

// The real clock and real processes. On a terminal, progress stays on one line.
class ThisMachine final : public Machine {
 public:
  ThisMachine(const Plan& plan, Names command) : plan_(plan), command_(std::move(command)) {
    if (has(command_.front(), "/")) {  // a round runs in another folder
      command_.front() = fs::absolute(command_.front()).string();
    }
  }
  ~ThisMachine() override { std::fputs(clear_line(), stderr); }

  std::vector<Trial> run(const Round& round) override {
    show_progress(round);
    const ScratchFolder folder;
    Names words = command_;
    const nlohmann::json request{round.number, round.points, round.seconds, round.calm_probe_ns};
    words.insert(words.begin() + 1, {kRoundFlag, request.dump()});
    const Ending ending =
        run_program({.words = words,
                     .folder = folder.path(),
                     .limits = {.seconds = static_cast<int>(round.seconds) + 60}});
    std::vector<Trial> trials;
    const std::string text = read_file_or_empty(folder.path() / kTrialsFile);
    for (const std::string_view line : lines_of(ending.succeeded() ? text : std::string_view())) {
      trials.push_back(trial_of(nlohmann::json::parse(line)));
    }
    if (trials.size() != round.points.size()) {
      throw std::runtime_error(fmt::format("a round of measurements {}. {}{}", how_it_ended(ending),
                                           machine_troubles(), printable(ending.output)));
    }
    return trials;
  }

  double seconds() const override {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }

  void tell(const std::string& message) override {
    fmt::print(stderr, "{}{}\n", clear_line(), message);
  }

 private:
  const char* clear_line() const { return on_terminal_ ? "\r\x1b[K" : ""; }

  // A log gets a line for the first round, and then one every ten seconds at most.
  void show_progress(const Round& round) {
    if (on_terminal_ || seconds() >= next_line_at_) {
      next_line_at_ = seconds() + 10;
      fmt::print(stderr, "{}{:3.0f}{} s  round {}, {} benchmarks{}", clear_line(), seconds(),
                 plan_.fixed_rounds ? "" : fmt::format(" of {:.0f}", plan_.seconds),
                 round.number + 1, show(round.points.size()), on_terminal_ ? "" : "\n");
    }
  }

  const Plan& plan_;
  Names command_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  bool on_terminal_ = isatty(STDERR_FILENO) == 1;
  double next_line_at_ = 0;
};

// What Google Benchmark says of this machine, with what describe_build() adds.
nlohmann::json context_of_this_run() {
  start_library();
  std::ostringstream text;
  benchmark::JSONReporter reporter;
  reporter.SetOutputStream(&text);
  reporter.ReportContext({});
  reporter.Finalize();
  return nlohmann::json::parse(text.str()).at("context");
}

void count_steps(Results& results) {
  const auto total = [](const bench::Work& work) {
    return Figure::exactly(work.check + work.move + work.food);
  };
  for (const Combination& combination : combinations()) {
    StepCounts& counts = results.step_counts[combination.name];
    for (const bench::WorkAtLength& work : bench::work_by_length(combination.name)) {
      counts.without_meal[work.length] = total(work.step);
      counts.with_meal[work.length] = total(work.meal);
    }
  }
}

}  // namespace

Results measure(const Plan& plan, const std::vector<bench::Point>& points, Names command) {
  nlohmann::json context = context_of_this_run();
  const std::optional<double> others_before = others_cpu_seconds();
  ThisMachine machine(plan, std::move(command));
  Results results = keep_calm(run_rounds(plan, points, machine));
  const double seconds = machine.seconds();
  if (results.calm_probe_ns <= 0) {
    throw std::runtime_error("no benchmark could be measured");
  }
  if (const std::optional<double> others = others_cpu_seconds(); others && others_before) {
    results.other_load = std::round(100 * std::max(0.0, *others - *others_before) / seconds) / 100;
  }
  machine.tell(fmt::format("Measured {} benchmarks in {:.0f} s.", show(points.size()), seconds));
  if (plan.scope.filter.empty()) {
    count_steps(results);
  }
  context["snake_set_aside"] = results.fact("snake_set_aside");
  results.context_json = context.dump();
  // Reading it back rounds the times as the file does, so --from draws the very same report.
  return parse_results(write_json(results, Rows::each_repetition), "this run");
}

}  // namespace snake::report
