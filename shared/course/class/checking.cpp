#include "course/class/checking.hpp"

#include <fmt/format.h>

#include "feedback/formats.hpp"
#include "process/machine.hpp"
#include "process/sandbox.hpp"
#include "submission/places.hpp"
#include "support/error.hpp"
#include "support/hash.hpp"

namespace snake::grader::cohort {

Checking::Checking(const Exercise& exercise, Settings settings, std::vector<fs::path> secrets)
    : answer_(exercise.answer),
      settings_(std::move(settings)),
      blank_(blank_report(exercise.scheme)) {
  require_full_toolchain();
  if (settings_.is_confined) {
    secrets.push_back(exercise.folder);
    require_sandbox(secrets);
  }
  std::string setup = fmt::format("{:x} {} {} {} {}", toolchain_hash(), settings_.seed,
                                  settings_.is_confined, exercise.json, exercise.scheme.starter);
  for (const OwnGame& game : exercise.scheme.games) {
    setup += fmt::format(" {} {} {}", game.name, game.is_hidden, game.text);
  }
  for (const auto& [path, code] : exercise.scheme.given) {
    setup += fmt::format(" {} {}", path, code);
  }
  setup_ = stable_hash(setup);
}

void Checking::try_right_answer() const {
  Settings settings = settings_;
  for (OwnGame& game : settings.scheme.games) {
    game.is_hidden = false;
  }
  if (!answer_) {
    settings.scheme = {.weights = settings.scheme.weights, .games = settings.scheme.games};
  }
  const Submission answer =
      answer_ ? *answer_ : load_submission(project_root() / "variants/starter/snake.cpp");
  const Report report = check(answer, settings);
  if (report.passed()) {
    return;
  }
  require_working_machine(settings.is_confined);
  fmt::print(stderr, "{}\n", format_text(report));
  if (!report.is_final) {
    throw MachineFault(
        "this machine is too busy to run correct code in time, so nothing was marked; "
        "try later, or give a larger --time-limit");
  }
  throw InputError(fmt::format(
      "{} should pass but does not, so nothing was marked; fix it or the exercise", answer.name));
}

std::string Checking::fingerprint(const Submission& submission) const {
  return fmt::format(
      "{:x}-{:x}",
      stable_hash(submission.name + submission.all_code() + submission.problem + submission.guess),
      setup_);
}

std::optional<Result> Checking::result_from(const std::string& json, const Submission& submission,
                                            const std::string& feedback) const {
  const std::optional<Marks> marks = read_marks(json, fingerprint(submission));
  if (!marks || marks->scores.size() != blank_.parts.size() || feedback.empty()) {
    return {};
  }
  Result result{.score = marks->score,
                .problems = marks->problems,
                .review = marks->review,
                .is_final = marks->is_final,
                .feedback = feedback};
  for (std::size_t i = 0; i < blank_.parts.size(); ++i) {
    if (blank_.parts[i].weight > 0) {
      result.scores.push_back(marks->scores[i]);
    }
  }
  for (const auto& [part, outcome, summary, file, line] : marks->faults) {
    const std::string name = part == "build" ? outcome : fmt::format("{}: {}", part, outcome);
    result.faults.push_back({name, submission.problem.empty() ? summary : "", file, line});
  }
  return result;
}

std::optional<Result> Checking::recall(const Submission& submission, const fs::path& folder) const {
  const std::optional<Result> result =
      result_from(read_file_or_empty(folder / "results.json"), submission,
                  without_adjustment(read_file_or_empty(folder / "feedback.txt")));
  return result && result->is_final ? result : std::nullopt;
}

Result Checking::check_into(const Submission& submission, const fs::path& folder) const {
  Settings settings = settings_;
  settings.jobs = 1;  // the other cores have other submissions
  const Report report = check(submission, settings);
  const std::string feedback = format_text(report);
  const std::string json = format_json(report, fingerprint(submission));
  make_folder_for(folder / "results.json");
  replace_files({{folder / "feedback.txt", feedback}, {folder / "results.json", json}});
  return result_from(json, submission, feedback).value();
}

void take_scheme(const Scheme& scheme, ClassMarks& marks) {
  const Report blank = blank_report(scheme);
  marks.title = blank.title;
  marks.max_score = std::max(blank.max_score(), 1e-9);
  for (const Part& part : blank.parts) {
    if (part.weight > 0) {
      marks.parts.push_back(part.name);
    }
  }
}

}  // namespace snake::grader::cohort
