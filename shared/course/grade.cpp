#include "course/grade.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <mutex>
#include <numeric>
#include <optional>

#include "checker/report.hpp"
#include "support/csv.hpp"
#include "support/hash.hpp"
#include "support/text.hpp"

namespace snake::grader {
namespace {

struct Entry {
  std::string name;
  Submission submission;
  std::string fingerprint;
  std::optional<Marks> marks{};
};

double sum(const std::vector<double>& scores) {
  return std::accumulate(scores.begin(), scores.end(), 0.0);
}

class Gradebook {
 public:
  Gradebook(const fs::path& folder, const fs::path& csv, const Settings& settings)
      : csv_(csv),
        feedback_(fs::path(csv).replace_extension().concat("-feedback")),
        settings_(settings),
        blank_{.title = {}, .build = {}, .parts = parts_of(settings.exercise)} {
    for (const fs::directory_entry& item : fs::directory_iterator(folder)) {
      std::error_code ignored;
      const std::string name = item.path().filename().string();
      if (!name.starts_with('.') && name != "__MACOSX" &&
          !fs::equivalent(item, feedback_, ignored) &&
          (item.is_directory(ignored) || item.path().extension() == ".cpp")) {
        add_entry(name, item.path());
      }
    }
    if (entries_.empty()) {
      throw InputError(fmt::format("{} holds no folder and no .cpp file", folder.string()));
    }
    std::sort(entries_.begin(), entries_.end(),
              [](const Entry& a, const Entry& b) { return a.name < b.name; });
  }

  void grade_the_rest() {
    std::vector<Entry*> waiting;
    for (Entry& entry : entries_) {
      if (!entry.marks) {
        waiting.push_back(&entry);
      }
    }
    expect_writable(csv_);
    expect_writable(feedback_ / "results.json");
    kept_ = done_ = entries_.size() - waiting.size();
    fmt::print(stderr, "Grading {} submission{}, {} at a time{}\n", waiting.size(),
               waiting.size() == 1 ? "" : "s", settings_.jobs,
               kept_ == 0 ? "" : fmt::format(" ({} more are graded and unchanged)", kept_));
    try {
      in_parallel(waiting.size(), settings_.jobs, [&](std::size_t i) { grade_one(*waiting[i]); });
    } catch (const Interrupted&) {
      fmt::print(stderr, "\nStopped with {} of {} graded. The same command goes on from here.\n",
                 done_, entries_.size());
      throw;
    }
    write_file(csv_, format_csv());
    print_summary();
  }

 private:
  void add_entry(const std::string& name, const fs::path& path) {
    Submission submission = load_submission(path);
    // Feedback goes to the student, who has no use for the lecturer's folders.
    submission.name = printable(fs::path(submission.name).filename().string());
    const std::string fingerprint =
        fmt::format("{:x}-{:x}", stable_hash(submission.code + submission.problem),
                    stable_hash(fmt::format("{} {} {} {}", SNAKE_VERSION, settings_.seed,
                                            settings_.with_valgrind, settings_.exercise.text)));
    auto marks = read_marks(read_file_or_empty(feedback_ / name / "results.json"), fingerprint);
    if (marks && marks->scores.size() != blank_.parts.size()) {
      marks.reset();
    }
    entries_.push_back({name, submission, fingerprint, marks});
  }

  void grade_one(Entry& entry) {
    Settings alone = settings_;
    alone.jobs = 1;
    const Report report = check(entry.submission, alone);
    const std::string json = format_json(report, entry.fingerprint);
    write_file(feedback_ / entry.name / "feedback.txt", format_text(report, advice_with_game));
    write_file(feedback_ / entry.name / "results.json", json);

    const std::lock_guard lock(mutex_);
    entry.marks = read_marks(json, entry.fingerprint);
    write_file(csv_, format_csv());
    ++done_;
    const auto spent = std::chrono::steady_clock::now() - start_;
    const auto left = spent / (done_ - kept_) * (entries_.size() - done_);
    const auto minutes = std::chrono::round<std::chrono::minutes>(left).count();
    fmt::print(stderr, "[{}/{}] {:>4}  {}{}\n", done_, entries_.size(),
               format_score(report.score()), printable(entry.name),
               minutes > 0 ? fmt::format("  (about {} min left)", minutes) : "");
  }

  std::string format_csv() const {
    std::string text = "submission,score,max_score";
    for (const Part& part : blank_.parts) {
      text += part.weight > 0 ? "," + csv_field(part.name) : "";
    }
    text += ",problems\r\n";
    for (const Entry& entry : entries_) {
      if (entry.marks) {
        text +=
            fmt::format("{},{},{}", csv_field(entry.name), format_score(sum(entry.marks->scores)),
                        format_score(blank_.max_score()));
        for (std::size_t i = 0; i < blank_.parts.size(); ++i) {
          text += blank_.parts[i].weight > 0 ? "," + format_score(entry.marks->scores[i]) : "";
        }
        text += fmt::format(",{}\r\n", csv_field(entry.marks->problems));
      }
    }
    // Without a byte-order mark, Excel garbles accents.
    const bool is_ascii =
        std::none_of(text.begin(), text.end(), [](char c) { return (c & 0x80) != 0; });
    return is_ascii ? text : "\xEF\xBB\xBF" + text;
  }

  void print_summary() const {
    double total = 0;
    std::size_t perfect = 0;
    for (const Entry& entry : entries_) {
      total += sum(entry.marks->scores);
      perfect += entry.marks->problems.empty() ? 1U : 0U;
    }
    fmt::print(
        "{} graded: mean {:.1f} of {}, and {} passed everything.\nMarks:    {}\nFeedback: {}/\n",
        entries_.size(), total / static_cast<double>(entries_.size()),
        format_score(blank_.max_score()), perfect, csv_.string(), feedback_.string());
  }

  fs::path csv_;
  fs::path feedback_;
  const Settings& settings_;
  Report blank_;
  std::vector<Entry> entries_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::size_t kept_ = 0;  // from an earlier run
  std::size_t done_ = 0;
  std::mutex mutex_;
};

}  // namespace

void grade(const fs::path& folder, const fs::path& csv, const Settings& settings) {
  if (!fs::is_directory(folder)) {
    throw InputError(fmt::format("{} is not a folder", folder.string()));
  }
  Gradebook(folder, csv, settings).grade_the_rest();
}

}  // namespace snake::grader
