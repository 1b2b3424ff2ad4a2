// How the processor time of ./run grade grows from a class of 200 to one of 2,000, without the
// checks themselves. This file takes the place of checking.cpp.
#include <fmt/format.h>
#include <sys/resource.h>

#include <random>

#include "course/class/checking.hpp"
#include "course/class/grade.hpp"
#include "process/machine.hpp"
#include "support/text.hpp"

namespace snake::grader::cohort {

Checking::Checking(const Exercise& /*exercise*/, Settings settings,
                   // NOLINTNEXTLINE(performance-unnecessary-value-param): as it is declared
                   std::vector<fs::path> /*secrets*/)
    : settings_(std::move(settings)) {}

void Checking::try_right_answer() const {}

std::optional<Result> Checking::recall(const Submission& /*submission*/,
                                       const fs::path& /*folder*/) const {
  return {};
}

Result Checking::check_into(const Submission& submission, const fs::path& /*folder*/) const {
  const auto score = static_cast<double>(submission.all_code().size() % 100);
  return {score, {score}, "move: hang", {{"move: hang", "", submission.name, 30}},
          {},    true,    "Score: \n"};
}

void take_scheme(const Scheme& /*scheme*/, ClassMarks& marks) {
  marks.parts = {"all"};
  marks.max_score = 100;
}

namespace {

double processor_seconds() {
  double total = 0;
  for (const auto who : {RUSAGE_SELF, RUSAGE_CHILDREN}) {
    rusage usage{};
    getrusage(who, &usage);
    total += static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
             static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
  }
  return total;
}

// One of the variants, with statements of its own after a third of its lines.
std::string generated_answer(unsigned seed) {
  std::mt19937 random(seed);
  const std::vector<std::string> names{"array", "singly", "doubly", "ring"};
  const std::string variant = read_file(
      fmt::format("{}/variants/{}/snake.cpp", SNAKE_SOURCE_DIR, names[seed % names.size()]));
  std::string code;
  for (const std::string_view line : lines_of(variant)) {
    code.append(line).append("\n");
    for (auto terms = random() % 3 == 0 ? 1 + random() % 4 : 0; terms > 0; --terms) {
      code += fmt::format("a {}{}", "+-*/%&|^<>"[random() % 10], terms == 1 ? " b;\n" : " ");
    }
  }
  return code;
}

// `name` is the pattern of a file in the download, for a student's number.
double seconds_for(unsigned students, const std::string& name, const std::string& headings,
                   const std::string& row) {
  const ScratchFolder scratch;
  std::vector<ZipEntry> entries;
  std::string gradebook = headings;
  for (unsigned i = 1; i <= students; ++i) {
    entries.push_back({replace_all(name, "#", std::to_string(i)), generated_answer(i)});
    gradebook += replace_all(row, "#", std::to_string(i));
  }
  const GradeFlags flags{.download = scratch.path() / "class.zip",
                         .csv = scratch.path() / "marks.csv",
                         .gradebook = scratch.path() / "export.csv"};
  replace_files({{flags.download, make_zip(entries)}, {flags.gradebook, gradebook}});
  Exercise exercise;
  exercise.scheme.starter = read_file(SNAKE_SOURCE_DIR "/variants/starter/snake.cpp");
  const double start = processor_seconds();
  grade_class(flags, exercise, {});
  return processor_seconds() - start;
}

std::string ratio_for(const char* form, const std::string& name, const std::string& headings,
                      const std::string& row) {
  const double small = seconds_for(200, name, headings, row);
  const double large = seconds_for(2000, name, headings, row);
  return fmt::format("{:<14} 200: {:.2f} s   2,000: {:.2f} s   ratio {:.1f}\n", form, small, large,
                     large / small);
}

}  // namespace
}  // namespace snake::grader::cohort

int main() {
  using snake::grader::cohort::ratio_for;
  const std::string canvas = "Student,ID,SIS Login ID,Section,Lab (1)\nPoints Possible,,,,10\n";
  std::string table = ratio_for("Canvas", "s_#_#_snake.cpp", canvas, "S,#,s#,A,\n");
  table += ratio_for("repositories", "lab-s#/snake.cpp", canvas, "S,#,s#,A,\n");
  table += ratio_for("Moodle groups", "Team #_#_assignsubmission_file/snake.cpp",
                     "Identifier,Full name,Status,Group,Grade,Maximum grade\n",
                     "Participant #,S,Submitted,Team #,,10\n");
  table += ratio_for("Blackboard", "Lab_s#_attempt_2026-10-01-09-00-00_snake.cpp",
                     "Last Name,First Name,Username,Lab [Total Pts: 10] |1\n", "S,S,s#,\n");
  fmt::print("\n{}", table);
}
