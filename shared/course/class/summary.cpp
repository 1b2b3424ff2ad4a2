#include "course/class/summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "course/class/normal_form.hpp"
#include "support/text.hpp"

namespace snake::grader::cohort {
namespace {

using Lines = std::vector<std::string>;

std::string list_section(std::string_view heading, const std::string& intro, const Lines& items) {
  std::string text =
      fmt::format("\n## {}\n\n{}{}", heading, escape_markdown(intro), intro.empty() ? "" : "\n\n");
  for (const std::string& item : items) {
    text += fmt::format("- {}\n", escape_markdown(printable(item)));
  }
  return items.empty() ? text + "None.\n" : text;
}

std::string marks_and_faults(const Overview& overview) {
  std::string text = fmt::format("\n## Spread of marks\n\n{}\n\n| marks | students |\n|---|--:|\n",
                                 overview.averages);
  for (const Overview::Band& band : overview.bands) {
    text += fmt::format("| {} | {} |\n", band.range, band.students);
  }
  text += "\n## Most common failures\n\n";
  text +=
      overview.faults.empty() ? "None.\n" : "| failure | submissions | cause |\n|---|--:|---|\n";
  for (const Overview::CommonFault& fault : overview.faults) {
    text += fmt::format("| {} | {} | {} |\n", escape_markdown(printable(fault.example->name)),
                        fault.submissions, escape_markdown(printable(fault.example->summary)));
  }
  return text;
}

std::string every_row(const Overview& overview) {
  const ClassMarks& marks = overview.marks;
  if (!marks.gradebook) {
    return "\n## Did not submit\n\nNot known: `--gradebook` gives the list of the class.\n";
  }
  const Gradebook& book = *marks.gradebook;
  Lines entered;
  for (const Row& row : marks.rows) {
    if (row.person && row.kept_out.empty()) {
      entered.push_back(fmt::format("{}: {}, from {}", book.people()[*row.person].label(),
                                    book.scaled(marks.score_of(row) / marks.max_score),
                                    marks.answers[row.answer].work.name.student));
    }
  }
  std::string text = list_section("Kept out of the gradebook", "", overview.kept_out) +
                     list_section("Did not submit", "", overview.absent);
  std::string intro = fmt::format(
      "The column is \"{}\". Of the gradebook's {} students, {} get a mark, {} are kept out, and "
      "{} did not submit.",
      printable(book.heading()), book.people().size(), overview.entered, overview.kept_out.size(),
      overview.absent.size());
  for (const Person& person : book.test_students()) {
    intro += fmt::format(" The row {} is Canvas's test student.", person.label());
  }
  return text + list_section("Entered in the gradebook", intro, entered);
}

std::string every_file(const Download& download) {
  Lines lines;
  std::size_t owned = 0;
  for (const Work& work : download.works) {
    owned += work.listed.size();
    lines.push_back(fmt::format("{}: {}", work.key,
                                work.listed.empty() ? "no file" : some_of(work.listed, 30)));
  }
  const std::string intro = fmt::format(
      "The names are those of {}. Of {} files, {} are in {} submissions, {} belong to no student, "
      "and {} are hidden or a tool's, such as .git. {}",
      name_of(download.system), owned + download.skipped.size() + download.hidden, owned,
      download.works.size(), download.skipped.size(), download.hidden, download.remark);
  return list_section("Files that belong to no student", "", download.skipped) +
         list_section("Files of the download", std::string(trimmed(intro)), lines);
}

}  // namespace

Overview::Overview(const ClassMarks& class_marks, const std::string& starter, std::uint64_t seed)
    : marks(class_marks),
      title(marks.title.empty() ? "Marks" : printable(marks.title)),
      method(fmt::format("Graded: {}. The seed was {}.", marks.rows.size(), seed)),
      likeness(find_likeness(marks.answers, starter)) {
  count_marks();
  count_faults();
  count_roster();
  for (std::size_t row = 0; row < marks.rows.size(); ++row) {
    if (!marks.review_of(marks.rows[row]).empty()) {
      to_review.push_back(row);
    }
  }
  std::stable_partition(to_review.begin(), to_review.end(), [&](std::size_t row) {
    return !marks.rows[row].kept_out.empty() ||
           !marks.answers[marks.rows[row].answer].published.empty();
  });
  for (const std::vector<std::size_t>& same : likeness.copies) {
    Lines names;
    for (const std::size_t answer : same) {
      names.push_back(label_of(answer));
    }
    const bool is_starter =
        tokens_of(marks.answers[same.front()].submission) == normal_form(starter).tokens;
    copies.push_back(joined(names, ", ") + (is_starter ? ": the starter" : ""));
  }
}

std::string Overview::label_of(std::size_t answer) const {
  const Answer& one = marks.answers[answer];
  return one.rows.size() == 1 ? marks.label_of(marks.rows[one.rows.front()])
                              : one.work.name.student;
}

std::string Overview::label_of(const SimilarPair& pair) const {
  return fmt::format("{}%: {} and {}", pair.percent, label_of(pair.left.answer),
                     pair.published.name.empty() ? label_of(pair.right.answer)
                                                 : "the published " + pair.published.name);
}

void Overview::count_marks() {
  const double most = marks.max_score;
  bands = {{fmt::format("{:g}", most)}};
  for (int tenth = 9; tenth >= 0; --tenth) {
    bands.push_back(
        {fmt::format("{:g} to under {:g}", most * tenth / 10, most * (tenth + 1) / 10)});
  }
  std::vector<double> scores;
  for (const Row& row : marks.rows) {
    scores.push_back(marks.score_of(row));
    ++bands[10 - static_cast<std::size_t>(std::min(10 * scores.back() / most + 1e-9, 10.0))]
          .students;
  }
  std::sort(scores.begin(), scores.end());
  const std::size_t count = scores.size();
  averages = fmt::format(
      "Mean {:.1f}, median {:g}, lowest {:g} and highest {:g}, out of {:g}.",
      std::accumulate(scores.begin(), scores.end(), 0.0) / static_cast<double>(count),
      (scores[(count - 1) / 2] + scores[count / 2]) / 2, scores.front(), scores.back(), most);
}

void Overview::count_faults() {
  std::map<std::pair<std::string, std::string>, CommonFault> by_name;
  for (std::size_t answer = 0; answer < marks.answers.size(); ++answer) {
    for (const Fault& fault : marks.answers[answer].result.value().faults) {
      CommonFault& common = by_name[{fault.name, fault.summary}];
      if (common.example == nullptr || (common.example->line == 0 && fault.line > 0)) {
        common = {common.submissions, answer, &fault};
      }
      ++common.submissions;
    }
  }
  for (const auto& [name, common] : by_name) {
    faults.push_back(common);
  }
  std::stable_sort(faults.begin(), faults.end(), [](const CommonFault& a, const CommonFault& b) {
    return a.submissions > b.submissions;
  });
  faults.resize(std::min<std::size_t>(faults.size(), 12));
}

// Each student of the gradebook is counted exactly once.
void Overview::count_roster() {
  const std::vector<Person>& people = marks.roster.people();
  std::vector<bool> has_mark(people.size());
  std::vector<std::string> reasons(people.size());
  for (const Row& row : marks.rows) {
    const Answer& answer = marks.answers[row.answer];
    if (row.person) {
      has_mark[*row.person] = has_mark[*row.person] || row.kept_out.empty();
      reasons[*row.person] = row.kept_out;
    }
    for (const std::size_t person : row.person ? Party() : answer.match.likely) {
      reasons[person] =
          reasons[person].empty() ? answer.work.key + " may be theirs" : reasons[person];
    }
  }
  for (std::size_t i = 0; marks.gradebook && i < people.size(); ++i) {
    if (has_mark[i]) {
      ++entered;
    } else if (reasons[i].empty()) {
      absent.push_back(people[i].label());
    } else {
      kept_out.push_back(fmt::format("{}: {}", people[i].label(), reasons[i]));
    }
  }
}

std::string format_summary(const Overview& overview) {
  const ClassMarks& marks = overview.marks;
  Lines to_review;
  for (const std::size_t place : overview.to_review) {
    const Row& row = marks.rows[place];
    to_review.push_back(fmt::format("{}, {:g} marks: {}", marks.label_of(row), marks.score_of(row),
                                    joined(marks.review_of(row), "; ")));
  }
  Lines pairs;
  for (const SimilarPair& pair : overview.likeness.pairs) {
    pairs.push_back(overview.label_of(pair));
  }
  return fmt::format("# {}\n\n{}\n", escape_markdown(overview.title), overview.method) +
         marks_and_faults(overview) + list_section("To review", "", to_review) +
         list_section(
             "Similar code",
             std::string(trimmed(fmt::format("{} {}", kAboutLikeness, overview.likeness.failure))),
             pairs) +
         list_section("Identical files",
                      "The code on each line is the same, apart from names, comments and layout.",
                      overview.copies) +
         every_row(overview) + every_file(marks.download);
}

}  // namespace snake::grader::cohort
