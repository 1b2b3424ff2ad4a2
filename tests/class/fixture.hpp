#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "course/class/summary.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
#include "tests/support/scratch.hpp"

namespace snake::grader::cohort {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::Pair;

inline constexpr const char* kCanvasExport =
    "Student,ID,SIS User ID,SIS Login ID,Section,Homework 1 (5001),Homework 2 (5002),Final Score\n"
    ",,,,,,Manual Posting,\n"
    "    Points Possible,,,,,10.00,100.00,(read only)\n"
    "\"A, Student\",1001,S1,sa,Section 1,9.50,,95.00\n"
    "\"B, Student\",1002,S2,sb,Section 1,7.00,,70.00\n"
    "\"C, Student\",1003,S3,sc,Section 2,EX,,\n"
    "\"D, Student\",1004,S4,sd,Section 2,,3.00,\n"
    "\"Student, Test\",1099,,abc,Section 1 and Section 2,,,\n";

// A submission that earns `mark` of 100.
inline std::string code(int mark) {
  return fmt::format("SNAKE_REGISTER(Mine); // earns {}\n", mark);
}

class Class : public Scratch {
 protected:
  static void put(const fs::path& path, const std::string& text) {
    fs::create_directories(fs::absolute(path).parent_path());
    write(path, text);
  }

  void load(const std::vector<ZipEntry>& entries) {
    write("download.zip", make_zip(entries));
    load_from("download.zip");
  }

  void load_from(const fs::path& path, const std::string& code_page = kZipCodePage) {
    loaded_.emplace(read_download(path, code_page), starter_);
    marks().parts = {"all"};
    marks().max_score = 100;
  }

  // A folder for each name, which earns the mark beside it.
  void load_folders(const std::map<std::string, int>& folders) {
    std::vector<ZipEntry> entries;
    entries.reserve(folders.size());
    for (const auto& [name, mark] : folders) {
      entries.push_back({name + "/snake.cpp", code(mark)});
    }
    load(entries);
  }

  // Takes the steps of ./run grade, with groups.csv and adjust.csv if they exist.
  void grade(const std::string& gradebook = "", const std::string& column = "",
             bool replaces = false) {
    ClassMarks& all = loaded_.emplace(ClassMarks(marks().download, starter_));
    all.parts = {"all"};
    all.max_score = 100;
    if (!gradebook.empty()) {
      write("export.csv", gradebook);
      all.title = "Lab";
      all.read_gradebook("export.csv", column);
    }
    if (fs::exists("groups.csv")) {
      all.roster.read_groups("groups.csv");
    }
    all.join(
        fs::exists("adjust.csv") ? read_adjustments("adjust.csv", 100) : std::vector<Adjustment>(),
        "adjust.csv");
    for (Answer& answer : all.answers) {
      const double score =
          parse_decimal(after(answer.submission.all_code(), "// earns ")).value_or(0);
      answer.result = Result{.score = score, .scores = {score}, .feedback = "Score: some\n"};
      answer.published = published_original(answer.submission, starter_);
    }
    if (all.gradebook) {
      all.fill_gradebook(replaces);
    }
  }

  std::string filled() { return replace_all(marks().gradebook.value().text(), "\r\n", "\n"); }

  // The marks in the file to import, by each student's id.
  std::map<std::string, double> imported() {
    const Gradebook& book = marks().gradebook.value();
    const CsvTable table = parse_csv(filled());
    const std::vector<std::string>& headings = table.rows.front();
    const auto column = static_cast<std::size_t>(
        std::find(headings.begin(), headings.end(), book.heading()) - headings.begin());
    const std::size_t id =
        book.system() == System::moodle
            ? 0
            : (book.system() == System::canvas && headings[0] == "Student" ? 1 : 2);
    std::map<std::string, double> found;
    for (const std::vector<std::string>& row : table.rows) {
      if (const auto mark = parse_decimal(row.at(column)); mark && !row[id].empty()) {
        found[id == 0 ? row[0].substr(row[0].find_last_not_of("0123456789") + 1) : row[id]] = *mark;
      }
    }
    return found;
  }

  // Of the rows of one submission.
  std::string review(const std::string& name) {
    std::string text;
    for (const Row& row : marks().rows) {
      text += marks().answers[row.answer].work.name.student == name
                  ? joined(marks().review_of(row), "; ")
                  : "";
    }
    return text;
  }

  template <typename Task>
  static std::string refusal(const Task& task) {
    try {
      task();
    } catch (const InputError& error) {
      return error.what();
    }
    return "it was accepted";
  }

  ClassMarks& marks() { return loaded_.value(); }
  std::string summary() { return format_summary(Overview(marks(), starter_, 7)); }

  std::string starter_ = "SNAKE_REGISTER(Starter);";

 private:
  std::optional<ClassMarks> loaded_;
};

}  // namespace snake::grader::cohort
