#include "checker/runner_process.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "checker/system.hpp"
#include "support/text.hpp"

namespace snake::grader {
namespace {

// The sanitizer reads these when it starts, so they need a process of their own.
const Workarounds kSetAtStart{Workaround::any_delete, Workaround::zeroed_memory};

Ending start_runner(const Program& program, Purpose purpose, const Request& request, Words command,
                    const fs::path& folder, int seconds) {
  // AddressSanitizer reserves terabytes of addresses, so the runner limits memory itself there.
  const bool is_sanitized = purpose == Purpose::checking && has_sanitizers();
  const Limits limits{.seconds = seconds,
                      .file_bytes = 4 * kMebibyte,
                      .address_space = is_sanitized ? 0 : 1024 * kMebibyte,
                      .processor_seconds = command.empty() ? 10 : 30,
                      .environment = environment_for(request)};
  command.push_back(program.path.string());
  const Words words = to_words(request);
  command.insert(command.end(), words.begin(), words.end());
  fs::remove(folder / kAnswerFile);
  return run_child(command, folder, limits);
}

[[noreturn]] void blame_machine(std::string_view action, std::string_view output) {
  std::string cause = machine_troubles();
  if (cause.empty()) {
    cause = output.empty() ? "Programs may not be allowed in the temporary folder: set TMPDIR."
                           : replace_all(excerpt(output, 3), "\n", " ");
  }
  throw MachineFault(
      fmt::format("this machine cannot {} correct code, so nothing was marked. {}", action, cause));
}

}  // namespace

// Finding a stack's lines takes long, so it is done only where they are shown.
Words environment_for(const Request& request) {
  const bool shows_lines = request.task == Task::replay || request.task == Task::holders;
  const bool checks_delete = !request.workarounds.has(Workaround::any_delete);
  const bool zeroes = request.workarounds.has(Workaround::zeroed_memory);
  Words settings{
      fmt::format(
          "ASAN_OPTIONS=symbolize={0:d}:alloc_dealloc_mismatch={1:d}:"
          "new_delete_type_mismatch={1:d}:malloc_fill_byte={2}:max_malloc_fill_size=1048576:"
          "handle_abort=1:handle_sigill=1:handle_sigtrap=1:abort_on_error=0:detect_leaks=0:"
          "max_allocation_size_mb=512:quarantine_size_mb=4:detect_container_overflow=0:"
          "verify_asan_link_order=0:print_legend=0:color=never",
          shows_lines, checks_delete, zeroes ? 0 : 0xbe),
      fmt::format("UBSAN_OPTIONS=symbolize={:d}:abort_on_error=1:color=never", shows_lines)};
  if (zeroes) {  // for the build without a sanitizer
    settings.insert(settings.end(),
                    {"MALLOC_PERTURB_=255", "GLIBC_TUNABLES=glibc.malloc.tcache_count=0"});
  }
  return settings;
}

Runner::Runner(Program program, Purpose purpose, const Request& base, int seconds)
    : program_(std::move(program)), purpose_(purpose), base_(base), seconds_(seconds) {}

Request Runner::request(Task task, Workarounds workarounds) const {
  Request request = base_;
  request.task = task;
  request.workarounds = workarounds;
  return request;
}

Answer Runner::run(const Request& request, const Words& tool, fs::path folder) {
  if (folder.empty()) {
    folder = program_.path.parent_path() / std::to_string(++runs_);
  }
  Ending ending = start_runner(program_, purpose_, request, tool, folder, seconds_);
  if (!fs::exists(folder / kAnswerFile) && !ending.timed_out && tool.empty()) {
    require_working_machine();
    ending = start_runner(program_, purpose_, request, tool, folder, seconds_);
  }
  if (ending.timed_out) {
    throw NoAnswer(Outcome::timed_out, "");
  }
  if (!fs::exists(folder / kAnswerFile)) {
    throw NoAnswer(ending.succeeded() ? Outcome::early_exit : Outcome::crash, ending.output);
  }
  Answer answer{read_file(folder / kAnswerFile), folder};
  if (answer.text == name_of(Outcome::not_registered)) {
    throw NoAnswer(Outcome::not_registered, "");
  }
  return answer;
}

std::vector<NamedAttempt> Runner::run_tests(const Request& request) {
  const std::string text = run(request).text;
  std::vector<NamedAttempt> attempts;
  for (std::string_view line : lines_of(text)) {
    const Attempt attempt = attempt_from(line);
    if (attempt.outcome == Outcome::timed_out) {
      throw NoAnswer(Outcome::timed_out, "");
    }
    base_.is_known_to_hang = base_.is_known_to_hang || attempt.outcome == Outcome::hang;
    attempts.push_back({attempt, std::string(line)});
  }
  return attempts;
}

std::vector<NamedAttempt> Runner::run_stage(Stage stage, Workarounds workarounds) {
  Request whole = request(Task::test, workarounds);
  whole.stage = stage;
  return run_tests(whole);
}

std::vector<Attempt> Runner::run_trials(Stage stage, const std::vector<Trial>& trials) {
  const auto key = [&](const Trial& trial) {
    return std::tuple(stage, trial.test, trial.workarounds.number());
  };
  std::map<std::uint64_t, std::vector<Trial>> by_process;
  for (const Trial& trial : trials) {
    if (!attempts_.contains(key(trial))) {
      by_process[(trial.workarounds & kSetAtStart).number()].push_back(trial);
    }
  }
  for (const auto& [at_start, batch] : by_process) {
    Request some = request(Task::test, Workarounds(at_start));
    some.stage = stage;
    some.trials = batch;
    const std::vector<NamedAttempt> results = run_tests(some);
    for (std::size_t i = 0; i < batch.size(); ++i) {
      attempts_[key(batch[i])] = results.at(i).attempt;
    }
  }
  std::vector<Attempt> attempts;
  attempts.reserve(trials.size());
  for (const Trial& trial : trials) {
    attempts.push_back(attempts_.at(key(trial)));
  }
  return attempts;
}

void require_working_machine() {
  const ScratchFolder scratch;
  const Submission starter = load_submission(project_root() / "variants/starter/snake.cpp");
  const Program program = build_runner(starter, Purpose::checking, scratch.path());
  if (program.path.empty()) {
    blame_machine("compile", read_file_or_empty(scratch.path() / "output"));
  }
  const fs::path folder = scratch.path() / "run";
  const Ending ending =
      start_runner(program, Purpose::checking, {.trials = {{0, {}}}}, {}, folder, 120);
  const std::string answer = read_file_or_empty(folder / kAnswerFile);
  if (std::string_view line = answer; answer.empty() || !attempt_from(line).passed()) {
    blame_machine("run", ending.output);
  }
}

}  // namespace snake::grader
