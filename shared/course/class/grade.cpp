#include "course/class/grade.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <mutex>

#include "checker/system.hpp"
#include "course/class/summary.hpp"
#include "course/command.hpp"
#include "support/hash.hpp"
#include "support/text.hpp"

namespace snake::grader {
namespace {

// The files beside marks.csv. Those of a table that goes to a device are in the current folder.
struct Outputs {
  explicit Outputs(const fs::path& table)
      : csv(table),
        stem(is_stream(table) && (!fs::is_fifo(fs::symlink_status(table)))
                 ? "marks"
                 : fs::path(table).replace_extension()) {}

  fs::path beside(const char* ending) const { return fs::path(stem).concat(ending); }

  fs::path csv;
  fs::path stem;
  fs::path feedback = beside("-feedback");
  fs::path feedback_zip = beside("-feedback.zip");
  fs::path gradebook = beside("-gradebook.csv");
  fs::path summary = beside("-summary.md");
  fs::path adjust_note = feedback / ".adjust";  // holds the path that --adjust gave last
};

// Proves the machine and the exercise on code that is known to be right. Says how costs are
// measured.
CostMethod try_known_good_answer(const Exercise& exercise, Settings settings) {
  for (OwnGame& game : settings.scheme.games) {
    game.is_hidden = false;
  }
  if (!exercise.answer) {
    settings.scheme = {.weights = settings.scheme.weights, .games = settings.scheme.games};
  }
  const Submission answer =
      exercise.answer.value_or(load_submission(project_root() / "variants/starter/snake.cpp"));
  const Report report = check(answer, settings);
  if (report.passed()) {
    return report.cost_method;
  }
  require_working_machine();
  fmt::print(stderr, "{}\n", format_text(report, games_in_the_text(answer.name)));
  if (!report.is_final) {
    throw MachineFault(
        "this machine is too busy to run correct code in time, so nothing was marked; "
        "try later, or give a larger --time-limit");
  }
  throw InputError(fmt::format(
      "{} should pass but does not, so nothing was marked; fix it or the exercise", answer.name));
}

class Grading {
 public:
  Grading(ClassMarks& marks, const Outputs& outputs, const Exercise& exercise,
          const Settings& settings, CostMethod method)
      : marks_(marks), outputs_(outputs), settings_(settings), method_(method) {
    setup_ = fmt::format("{:x} {:x} {} {} {}", toolchain_hash(),
                         stable_hash(read_file_or_empty(build_folder() / "bin" / "snake-course")),
                         settings.seed, exercise.json, exercise.scheme.starter);
    for (const OwnGame& game : exercise.scheme.games) {
      setup_ += fmt::format(" {} {} {}", game.name, game.is_hidden, game.text);
    }
    settings_.jobs = 1;
    settings_.skips_unmarked_costs = true;
  }

  void grade_all(int jobs) {
    std::vector<Row*> waiting;
    for (Row& row : marks_.rows) {
      if (!reuse_result(row)) {
        waiting.push_back(&row);
      }
    }
    kept_ = done_ = marks_.rows.size() - waiting.size();
    fmt::print(stderr, "Grading {} submission{}, {} at a time{}\n", waiting.size(),
               waiting.size() == 1 ? "" : "s", jobs,
               kept_ == 0 ? "" : fmt::format(" ({} more are graded and unchanged)", kept_));
    try {
      in_parallel(waiting.size(), jobs, [&](std::size_t i) { grade_one(*waiting[i], false); });
      for (Row* row : waiting) {
        if (!row->marks) {
          fmt::print(stderr, "{} ran out of time, and is tried again alone\n",
                     row->student.name.student);
          grade_one(*row, true);
        }
      }
    } catch (const Interrupted&) {
      fmt::print(stderr, "\nStopped with {} of {} graded. The same command goes on from here.\n",
                 done_, marks_.rows.size());
      throw;
    }
  }

 private:
  std::string fingerprint(const Submission& submission, CostMethod method) const {
    return fmt::format("{:x}-{:x}-{}",
                       stable_hash(submission.name + submission.all_code() + submission.problem +
                                   submission.guess),
                       stable_hash(setup_),
                       static_cast<int>(method == CostMethod::none ? method_ : method));
  }

  bool reuse_result(Row& row) const {
    const fs::path folder = outputs_.feedback / row.student.key;
    const std::optional<Marks> stored = read_marks(read_file_or_empty(folder / "results.json"),
                                                   fingerprint(row.student.submission, method_));
    row.feedback = without_adjustment(read_file_or_empty(folder / "feedback.txt"));
    if (stored && stored->is_final && stored->scores.size() == marks_.blank.parts.size() &&
        !row.feedback.empty()) {
      row.marks = stored;
    }
    return row.marks.has_value();
  }

  void grade_one(Row& row, bool is_last_try) {
    const Submission& submission = row.student.submission;
    const Report report = check(submission, settings_);
    if (!report.is_final && !is_last_try) {
      return;
    }
    const GameAccess access = games_in_the_text(submission.name);
    const std::string print = fingerprint(submission, report.cost_method);
    const std::string json = format_json(report, access, print);
    row.feedback = format_text(report, access);
    write_file(outputs_.feedback / row.student.key / "feedback.txt", row.feedback);
    write_file(outputs_.feedback / row.student.key / "results.json", json);

    const std::lock_guard lock(mutex_);
    row.marks = read_marks(json, print);
    if (!is_stream(outputs_.csv)) {
      write_file(outputs_.csv, marks_.table());
    }
    ++done_;
    const auto left = (std::chrono::steady_clock::now() - start_) / (done_ - kept_) *
                      (marks_.rows.size() - done_);
    const auto minutes = std::chrono::round<std::chrono::minutes>(left).count();
    fmt::print(stderr, "[{}/{}] {:>4}  {}{}\n", done_, marks_.rows.size(),
               format_score(row.score()), row.student.name.student,
               minutes > 0 ? fmt::format("  (about {} min left)", minutes) : "");
  }

  ClassMarks& marks_;
  const Outputs& outputs_;
  Settings settings_;
  CostMethod method_;
  std::string setup_;  // all that a mark depends on, apart from the student's code
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::size_t kept_ = 0;  // from an earlier run
  std::size_t done_ = 0;
  std::mutex mutex_;
};

// Forgetting --adjust in a later run must not undo the lecturer's marks.
void recall_adjustments(GradeFiles& files, const Outputs& outputs) {
  const std::string earlier = read_file_or_empty(outputs.adjust_note);
  if (files.adjust.empty() && !earlier.empty()) {
    if (!fs::exists(earlier)) {
      throw InputError(
          fmt::format("your adjustments, {}, are gone; give --adjust, or remove {} to do without",
                      earlier, shown(outputs.adjust_note)));
    }
    files.adjust = earlier;
    fmt::print(stderr, "Using your adjustments in {}, as last time\n",
               printable(path_for_user(earlier)));
  }
}

// Reads every input, and finds every reason to refuse, before any work starts.
ClassMarks prepare(const GradeFiles& files, const Outputs& outputs, const Exercise& exercise) {
  std::vector<fs::path> own{outputs.feedback, outputs.feedback_zip, outputs.gradebook,
                            outputs.summary};
  if (lower_case(outputs.csv.extension().string()) == ".csv" && !fs::is_symlink(outputs.csv) &&
      (!fs::exists(outputs.csv) || fs::hard_link_count(outputs.csv) == 1)) {
    own.push_back(outputs.csv);
  }
  Download download = read_download(files.download, exercise.scheme.starter, own);
  std::vector<NamedFile>& inputs = download.files;
  inputs.insert(inputs.end(), exercise.files.begin(), exercise.files.end());
  inputs.insert(inputs.end(),
                {{"the gradebook", files.gradebook}, {"your adjustments", files.adjust}});
  const FileKind table = files_with("a table of marks", "", {"\n"});
  refuse_overwriting(
      {{"--csv", outputs.csv, table},
       {"the feedback folder", outputs.feedback, files_with("a folder", "/")},
       {"the feedback zip", outputs.feedback_zip, files_with("a zip of feedback", "PK")},
       {"the summary", outputs.summary, files_with("a summary", "#")},
       {"the filled-in gradebook", files.gradebook.empty() ? "" : outputs.gradebook, table}},
      inputs);

  ClassMarks marks{.blank = blank_report(exercise.scheme), .skipped = download.skipped};
  for (Student& student : download.students) {
    marks.rows.push_back({std::move(student)});
  }
  if (!files.gradebook.empty()) {
    marks.join_gradebook({files.gradebook, files.column, exercise.scheme.title});
  }
  if (!files.adjust.empty()) {
    marks.join_adjustments(read_adjustments(files.adjust, marks.blank.max_score()), files.adjust);
  }
  for (const fs::path& output : {outputs.csv, outputs.summary, outputs.feedback_zip}) {
    expect_writable(output);
  }
  return marks;
}

std::string pack_feedback(ClassMarks& marks, const Outputs& outputs) {
  std::vector<ZipEntry> entries;
  for (Row& row : marks.rows) {
    write_file(outputs.feedback / row.student.key / "feedback.txt", row.whole_feedback());
    if (const auto entry = feedback_entry(row.student.name, row.whole_feedback())) {
      entries.push_back(*entry);
    } else {
      row.student.review.emplace_back(
          "not in the feedback zip, since Canvas needs a file to answer");
    }
  }
  return make_zip(entries);
}

void print_totals(const ClassMarks& marks, const Outputs& outputs) {
  double total = 0;
  std::size_t perfect = 0;
  std::size_t to_review = 0;
  for (const Row& row : marks.rows) {
    total += row.score();
    perfect += row.marks.value().problems.empty() ? 1U : 0U;
    to_review += row.review().empty() ? 0U : 1U;
  }
  std::string text =
      fmt::format("{} graded: mean {:.1f} of {}. {} passed everything, and {} to review.\n",
                  marks.rows.size(), total / static_cast<double>(marks.rows.size()),
                  format_score(marks.blank.max_score()), perfect, to_review);
  text += fmt::format("Marks:     {}\nSummary:   {}\nFeedback:  {}/ and {}\n", shown(outputs.csv),
                      shown(outputs.summary), shown(outputs.feedback), shown(outputs.feedback_zip));
  if (marks.gradebook) {
    text += fmt::format("Gradebook: {}, out of {:g}; {} did not submit\n", shown(outputs.gradebook),
                        marks.gradebook->maximum(), marks.not_submitted().size());
  }
  fmt::print(message_stream(outputs.csv), "{}", text);
}

}  // namespace

void grade_class(GradeFiles files, const Exercise& exercise, Settings settings) {
  const Outputs outputs(files.csv);
  recall_adjustments(files, outputs);
  ClassMarks marks = prepare(files, outputs, exercise);
  for (const std::string& name : marks.skipped) {
    fmt::print(stderr, "Not graded, since it belongs to no student: {}\n", name);
  }

  fmt::print(stderr, "Trying this machine with a correct answer\n");
  const ScratchFolder scratch;
  if (marks.rows.size() > 2) {
    settings.precompiled = scratch.path();
    in_parallel(2, settings.jobs,
                [&](std::size_t i) { precompile_header(static_cast<Purpose>(i), scratch.path()); });
  }
  const CostMethod method = try_known_good_answer(exercise, settings);
  if (method == CostMethod::timed && settings.with_valgrind) {
    fmt::print(stderr,
               "valgrind does not run here, so costs are timed, and marks may vary. Install it and "
               "run this command again: those marks are then graded again.\n");
  }
  if (!files.adjust.empty() && fs::is_regular_file(files.adjust)) {
    write_file(outputs.adjust_note, fs::absolute(files.adjust).string());
  }
  Grading(marks, outputs, exercise, settings, method).grade_all(settings.jobs);

  std::map<fs::path, std::string> results{{outputs.feedback_zip, pack_feedback(marks, outputs)}};
  if (marks.gradebook) {
    marks.fill_gradebook(files.replaces_marks);
    results[outputs.gradebook] = marks.gradebook->text();
  }
  results[outputs.csv] = marks.table();
  results[outputs.summary] =
      format_summary(marks, exercise.scheme.starter,
                     fmt::format("The seed was {}, and costs were {}.", settings.seed,
                                 method == CostMethod::counted ? "counted by valgrind"
                                                               : "timed, without valgrind"));
  replace_files(results);
  print_totals(marks, outputs);
}

}  // namespace snake::grader
