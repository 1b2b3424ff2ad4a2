#include "course/class/grade.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <mutex>

#include "course/class/checking.hpp"
#include "course/class/outputs.hpp"
#include "course/class/summary.hpp"
#include "process/machine.hpp"
#include "support/text.hpp"

namespace snake::grader::cohort {
namespace {

void write_in_folder(const fs::path& path, std::string_view text) {
  make_folder_for(path);
  replace_file(path, text);
}

class Grading {
 public:
  Grading(ClassMarks& marks, const ClassOutputs& outputs, const Checking& checking)
      : marks_(marks), outputs_(outputs), checking_(checking) {}

  void grade_all(int jobs, std::uint64_t seed) {
    std::vector<Answer*> waiting;
    for (Answer& answer : marks_.answers) {
      answer.result = checking_.recall(answer.submission, outputs_.feedback / answer.work.key);
      if (!answer.result) {
        waiting.push_back(&answer);
      }
    }
    if (std::ranges::any_of(waiting, [](Answer* one) { return !one->submission.files.empty(); })) {
      fmt::print(stderr, "Trying this machine with a correct answer\n");
      checking_.try_right_answer();
    }
    write_in_folder(outputs_.seed, fmt::format("{}\n", seed));
    kept_ = done_ = marks_.answers.size() - waiting.size();
    fmt::print(stderr, "Grading {} submission{}, {} at a time{}\n", waiting.size(),
               waiting.size() == 1 ? "" : "s", jobs,
               kept_ == 0 ? "" : fmt::format(" ({} more are graded and unchanged)", kept_));
    start_ = std::chrono::steady_clock::now();
    try {
      in_parallel(waiting.size(), jobs, [&](std::size_t i) { grade_one(*waiting[i], false); });
      for (Answer* answer : waiting) {
        if (!answer->result) {
          fmt::print(stderr, "{} ran out of time, and is tried again alone\n",
                     answer->work.name.student);
          grade_one(*answer, true);
        }
      }
    } catch (const Interrupted&) {
      write_table();
      fmt::print(stderr, "\nStopped with {} of {} graded. The same command goes on from here.\n",
                 done_, marks_.answers.size());
      throw;
    }
  }

 private:
  void write_table() const {
    if (writes_as_it_goes_ && done_ > 0) {
      write_in_folder(outputs_.csv, marks_.table());
    }
  }

  void grade_one(Answer& answer, bool is_last_try) {
    const Result result =
        checking_.check_into(answer.submission, outputs_.feedback / answer.work.key);
    if (!result.is_final && !is_last_try) {
      return;
    }
    const std::lock_guard lock(mutex_);
    answer.result = result;
    const std::size_t count = marks_.answers.size();
    constexpr std::size_t kMostWrites = 20;
    if (++done_ % (1 + count / kMostWrites) == 0) {
      write_table();
    }
    const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start_;
    const double left =
        spent.count() * static_cast<double>(count - done_) / static_cast<double>(done_ - kept_);
    const std::string time =
        left < 90 ? fmt::format("{:.0f} s", left) : fmt::format("{:.0f} min", left / 60);
    fmt::print(stderr, "[{}/{}] {:>4g}  {}{}\n", done_, count, result.score,
               answer.work.name.student, left < 5 ? "" : fmt::format("  (about {} left)", time));
  }

  ClassMarks& marks_;
  const ClassOutputs& outputs_;
  const Checking& checking_;

  // Part of a table never replaces the table of an earlier run.
  bool writes_as_it_goes_ = !is_stream(outputs_.csv) && !fs::exists(outputs_.csv);
  std::chrono::steady_clock::time_point start_;
  std::size_t kept_ = 0;  // from an earlier run
  std::size_t done_ = 0;
  std::mutex mutex_;
};

// Forgetting --adjust in a later run must not undo the lecturer's marks.
void recall_adjustments(GradeFlags& flags, const ClassOutputs& outputs) {
  const std::string earlier = read_file_or_empty(outputs.adjust_note);
  if (flags.adjust.empty() && !earlier.empty()) {
    if (!fs::exists(earlier)) {
      throw InputError(
          fmt::format("your adjustments, {}, are gone; give --adjust, or remove {} to do without",
                      earlier, shown(outputs.adjust_note)));
    }
    flags.adjust = earlier;
    fmt::print(stderr, "Using your adjustments in {}, as last time\n", shown(earlier));
  }
}

// Reads every input, and finds every reason to refuse, before any work starts.
ClassMarks prepare(const GradeFlags& flags, const ClassOutputs& outputs, const Exercise& exercise) {
  std::vector<fs::path> own{outputs.feedback, outputs.feedback_zip, outputs.gradebook,
                            outputs.summary, outputs.page};
  if (lower_case(outputs.csv.extension().string()) == ".csv" && !fs::is_symlink(outputs.csv) &&
      (!fs::exists(outputs.csv) || fs::hard_link_count(outputs.csv) == 1)) {
    own.push_back(outputs.csv);
  }
  const std::string& starter = exercise.scheme.starter;
  ClassMarks marks(read_download(flags.download, flags.code_page, own), starter);
  take_scheme(exercise.scheme, marks);

  std::vector<NamedFile> inputs = marks.download.files;
  inputs.insert(inputs.end(), exercise.files.begin(), exercise.files.end());
  inputs.insert(inputs.end(), {{"the gradebook", flags.gradebook},
                               {"the groups", flags.groups},
                               {"your adjustments", flags.adjust}});
  refuse_overwriting(outputs.list(flags.gradebook), inputs);

  if (!flags.gradebook.empty()) {
    marks.read_gradebook(flags.gradebook, flags.column);
  }
  if (!flags.groups.empty()) {
    marks.roster.read_groups(flags.groups);
  }
  marks.join(flags.adjust.empty() ? std::vector<Adjustment>()
                                  : read_adjustments(flags.adjust, marks.max_score),
             flags.adjust);
  for (Answer& answer : marks.answers) {
    refuse_overwriting(outputs.list_for_student(answer.work.key), {});
    answer.published = published_original(answer.submission, starter);
  }
  make_folder_for(outputs.csv);
  for (const fs::path& output :
       {outputs.csv, outputs.summary, outputs.page, outputs.feedback_zip}) {
    check_writable(output);
  }
  return marks;
}

std::string pack_feedback(ClassMarks& marks, const ClassOutputs& outputs) {
  std::vector<ZipEntry> entries;
  for (Answer& answer : marks.answers) {
    const std::string feedback = marks.feedback_for(answer);
    write_in_folder(outputs.feedback / answer.work.key / "feedback.txt", feedback);
    if (const auto entry =
            feedback_entry(answer.work.upload_of(answer.submission.name), feedback)) {
      entries.push_back(*entry);
    } else {
      answer.work.notes.push_back(
          fmt::format("not in the feedback zip, since {} has no file name for it",
                      name_of(answer.work.name.system)));
    }
  }
  return make_zip(entries);
}

void print_totals(const Overview& overview, const ClassOutputs& outputs) {
  const ClassMarks& marks = overview.marks;
  std::string text = fmt::format("{} graded, and {} to review. {}\n", marks.rows.size(),
                                 overview.to_review.size(), overview.averages);
  text += fmt::format("Review:    {}\nMarks:     {}\nSummary:   {}\nFeedback:  {}/ and {}\n",
                      shown(outputs.page), shown(outputs.csv), shown(outputs.summary),
                      shown(outputs.feedback), shown(outputs.feedback_zip));
  if (marks.gradebook) {
    text += fmt::format(
        "Gradebook: {}, \"{}\" out of {:g}: {} entered, {} kept out, {} did not submit\n",
        shown(outputs.gradebook), printable(marks.gradebook->heading()), marks.gradebook->maximum(),
        overview.entered, overview.kept_out.size(), overview.absent.size());
  }
  if (!overview.likeness.failure.empty()) {
    text += overview.likeness.failure + "\n";
  }
  fmt::print(message_stream(outputs.csv), "{}", text);
}

}  // namespace

void grade_class(GradeFlags flags, const Exercise& exercise, Settings settings) {
  settings.is_confined = !flags.is_unconfined;
  const ClassOutputs outputs(flags.csv);
  recall_adjustments(flags, outputs);
  ClassMarks marks = prepare(flags, outputs, exercise);
  std::vector<fs::path> secrets{flags.download, flags.gradebook, flags.groups, flags.adjust};
  for (const Output& output : outputs.list(flags.gradebook)) {
    secrets.push_back(output.path);
  }
  std::erase(secrets, fs::path());
  std::ranges::for_each(secrets, hide_from_git);

  for (const std::string& name : marks.download.skipped) {
    fmt::print(stderr, "Not graded, since it belongs to no student: {}\n", name);
  }
  if (!marks.download.remark.empty()) {
    fmt::print(stderr, "{}\n", marks.download.remark);
  }
  secrets.push_back(fs::absolute(outputs.stem).parent_path());  // the outputs may not exist yet
  settings.seed = choose_seed(flags.seed, outputs.kept_seed());
  const Checking checking(exercise, settings, secrets);
  Grading(marks, outputs, checking).grade_all(settings.jobs, settings.seed);
  if (fs::is_regular_file(flags.adjust)) {
    replace_file(outputs.adjust_note, fs::absolute(flags.adjust).string());
  }

  std::map<fs::path, std::string> results;
  if (marks.gradebook) {
    marks.fill_gradebook(flags.replaces_marks);
    results[outputs.gradebook] = marks.gradebook->text();
  }
  results[outputs.feedback_zip] = pack_feedback(marks, outputs);
  const Overview overview(marks, exercise.scheme.starter, settings.seed);
  results[outputs.csv] = marks.table();
  results[outputs.summary] = format_summary(overview);
  results[outputs.page] = format_review_page(overview);
  replace_files(results);
  print_totals(overview, outputs);
}

}  // namespace snake::grader::cohort
