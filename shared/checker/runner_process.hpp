// Starts a runner, and tells the code's failures from the machine's.
#pragma once

#include <exception>
#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "checker/compile.hpp"
#include "checker/protocol.hpp"

namespace snake::grader {

// A runner gave no answer: it ran out of time on the clock, or the code stopped it before main().
struct NoAnswer : std::exception {
  NoAnswer(Outcome how, std::string printed) : outcome(how), output(std::move(printed)) {}

  Outcome outcome;
  std::string output;
};

struct Answer {
  std::string text;
  fs::path folder;  // with the other files of the protocol

  std::string file(const char* name) const { return read_file_or_empty(folder / name); }
};

struct NamedAttempt {
  Attempt attempt;
  std::string name;
};

// One program of one submission. Each thread needs its own.
class Runner {
 public:
  // `base` gives the parts of a request that never change.
  Runner(Program program, Purpose purpose, const Request& base, int seconds);

  Request request(Task task, Workarounds workarounds = {}) const;

  // Runs in a new folder beside the program, or in `folder`. `tool` is a command to run under.
  // Throws NoAnswer and MachineFault.
  Answer run(const Request& request, const Words& tool = {}, fs::path folder = {});

  // Every test of a stage.
  std::vector<NamedAttempt> run_stage(Stage stage, Workarounds workarounds);

  // One attempt per trial. A trial that was made before is not run again.
  std::vector<Attempt> run_trials(Stage stage, const std::vector<Trial>& trials);

  const Program& program() const { return program_; }

 private:
  std::vector<NamedAttempt> run_tests(const Request& request);

  Program program_;
  Purpose purpose_;
  Request base_;
  int seconds_;
  int runs_ = 0;
  std::map<std::tuple<Stage, std::size_t, std::uint64_t>, Attempt> attempts_;  // by trial
};

// The sanitizers' settings for a request, as NAME=value.
Words environment_for(const Request& request);

// Builds and starts the project's own starter. Throws MachineFault, with the cause, if that fails.
void require_working_machine();

}  // namespace snake::grader
