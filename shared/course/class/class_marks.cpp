#include "course/class/class_marks.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "feedback/formats.hpp"
#include "support/text.hpp"

namespace snake::grader::cohort {
namespace {

constexpr std::string_view kAdjustmentHeading = "From your lecturer\n";

// Why the checker's mark is not one to import, or nothing.
std::string doubt_about_mark(const Answer& answer, const Result& result, double max_score) {
  if (!result.is_final || !answer.submission.problem.empty()) {
    return "it was not graded";
  }
  if (!answer.published.empty()) {
    return "it is a published answer";
  }
  if (!answer.submission.guess.empty()) {
    return "the mark rests on a guess between files";
  }
  return answer.work.unread.empty() || result.score >= max_score
             ? ""
             : "a better answer may be in what was not read";
}

}  // namespace

ClassMarks::ClassMarks(Download from, const std::string& starter) : download(std::move(from)) {
  for (const Work& work : download.works) {
    answers.push_back({work, submission_of(work, starter)});
  }
}

void ClassMarks::read_gradebook(const fs::path& path, const std::string& column) {
  const Gradebook& book = gradebook.emplace(path, column, title, download.titles);
  roster = Roster(book.people());
  cut_off_title(book.title(), download);
  for (std::size_t i = 0; i < answers.size(); ++i) {
    answers[i].work = download.works[i];
  }
}

std::string ClassMarks::id_of(const Row& row) const {
  if (row.person) {
    return roster.people()[*row.person].id;
  }
  // An id that the roster did not accept may be a group's, and equal some student's.
  const UploadName& name = answers[row.answer].work.name;
  return roster.find(name.id)                              ? ""
         : name.system == System::blackboard && !gradebook ? name.student
                                                           : name.id;
}

std::string ClassMarks::label_of(const Row& row) const {
  return Person{answers[row.answer].work.name.student, id_of(row)}.label();
}

double ClassMarks::score_of(const Row& row) const {
  return std::max(
      0.0, row.adjustment.score.value_or(result_of(row).score) + row.adjustment.add.value_or(0));
}

std::string ClassMarks::why_kept_out(const Row& row, bool replaces_marks) const {
  const Answer& answer = answers[row.answer];
  if (!row.person && !answer.match.taken_instead.empty()) {
    return fmt::format("{} counts in its place", answer.match.taken_instead);
  }
  if (!row.person &&
      std::ranges::count(gradebook->test_students(), answer.work.name.id, &Person::id) > 0) {
    return "it is from Canvas's test student, who gets no mark";
  }
  if (!row.person) {
    std::vector<std::string> likely;
    for (const std::size_t person : answer.match.likely) {
      likely.push_back(roster.people()[person].label());
    }
    return fmt::format("not found in the gradebook{}{}; give its submission and id in --adjust",
                       likely.empty() ? "" : ", but it may be from ", some_of(likely, 5));
  }
  const Person& person = roster.people()[*row.person];
  if (!answer.rival.empty() && !row.adjustment.marks_a_student()) {
    return fmt::format(
        "left blank in the gradebook: another submission, {}, also fits {}; give the submission "
        "that counts and the id in --adjust",
        answer.rival, person.label());
  }
  if (person.is_locked && gradebook->system() == System::moodle) {
    return "its grade is locked in Moodle, and cannot be changed";
  }
  const bool may_replace = !person.is_locked && (replaces_marks || row.adjustment.changes_mark());
  const bool is_the_same =
      parse_decimal(person.mark) == parse_decimal(gradebook->scaled(score_of(row) / max_score));
  if (!person.mark.empty() && !may_replace && !is_the_same) {
    return fmt::format("the gradebook keeps its own mark, {}", person.mark);
  }
  const std::string doubt =
      person.is_draft ? "it is only a draft" : doubt_about_mark(answer, result_of(row), max_score);
  return doubt.empty() || row.adjustment.score
             ? ""
             : fmt::format("left blank in the gradebook: {}; give a score in --adjust", doubt);
}

void ClassMarks::fill_gradebook(bool replaces_marks) {
  Gradebook& book = gradebook.value();
  for (Row& row : rows) {
    row.kept_out = why_kept_out(row, replaces_marks);
    if (row.person && row.kept_out.empty()) {
      book.set_mark(roster.people()[*row.person], score_of(row) / max_score);
    }
    const bool is_sure = answers[row.answer].rival.empty() || row.kept_out.empty();
    if (row.person && is_sure && !row.adjustment.note.empty()) {
      row.is_note_in_gradebook = book.add_note(roster.people()[*row.person], row.adjustment.note);
    }
  }
}

// A group reads one feedback, which must not tell of one member's own mark.
bool ClassMarks::is_adjusted_alike(const Answer& answer) const {
  return std::all_of(answer.rows.begin(), answer.rows.end(), [&](std::size_t row) {
    return rows[row].adjustment.line == rows[answer.rows.front()].adjustment.line;
  });
}

std::vector<std::string> ClassMarks::review_of(const Row& row) const {
  const Answer& answer = answers[row.answer];
  const Adjustment& adjustment = row.adjustment;
  std::vector<std::string> reasons = result_of(row).review;
  if (!answer.published.empty()) {
    reasons.push_back(fmt::format(
        "a published answer: it is {}, apart from names, comments and layout", answer.published));
  }
  if (!answer.work.unread.empty()) {
    std::erase(reasons, answer.work.unread);
    reasons.push_back(answer.work.unread +
                      "; put the plain files in its place (unpack an archive with another "
                      "program), and grade again");
  }
  reasons.insert(reasons.end(), answer.work.notes.begin(), answer.work.notes.end());
  if (adjustment.changes_mark()) {
    reasons.push_back(fmt::format("adjusted from {}{}{}", format_score(result_of(row).score),
                                  adjustment.note.empty() ? "" : ": ", adjustment.note));
  } else if (!adjustment.note.empty()) {
    reasons.push_back("your note: " + adjustment.note);
  }
  if (!adjustment.note.empty() && !row.is_note_in_gradebook && !is_adjusted_alike(answer)) {
    reasons.emplace_back("send the note yourself, since the whole group reads the feedback");
  }
  if (!row.kept_out.empty()) {
    reasons.push_back(row.kept_out);
  }
  return reasons;
}

std::string ClassMarks::feedback_for(const Answer& answer) const {
  const Row& row = rows[answer.rows.front()];
  std::string own = row.adjustment.note.empty() ? "" : fmt::format("  {}\n", row.adjustment.note);
  if (row.adjustment.changes_mark()) {
    own += fmt::format("  Your mark is {}. It replaces the checker's score below.\n",
                       format_score(score_of(row)));
  }
  const std::string& feedback = result_of(row).feedback;
  return own.empty() || !is_adjusted_alike(answer)
             ? feedback
             : fmt::format("{}{}\n{}", kAdjustmentHeading, own, feedback);
}

std::string without_adjustment(const std::string& feedback) {
  return feedback.starts_with(kAdjustmentHeading) ? feedback.substr(feedback.find("\n\n") + 2)
                                                  : feedback;
}

std::string ClassMarks::table() const {
  std::string text = "submission,score,max_score";
  for (const std::string& part : parts) {
    text += "," + csv_field(part);
  }
  text += ",problems,id,late,review\r\n";
  for (const Row& row : rows) {
    const Answer& answer = answers[row.answer];
    if (!answer.result) {
      continue;
    }
    text += fmt::format("{},{},{}", csv_field(answer.work.name.student),
                        format_score(score_of(row)), format_score(max_score));
    for (const double score : answer.result->scores) {
      text += "," + format_score(score);
    }
    const bool is_late =
        answer.work.name.is_late || (row.person && roster.people()[*row.person].is_late);
    text +=
        fmt::format(",{},{},{},{}\r\n", csv_field(answer.result->problems), csv_field(id_of(row)),
                    is_late ? "yes" : "", csv_field(printable(joined(review_of(row), "; "))));
  }
  // Without a byte-order mark, Excel garbles accents.
  const bool is_ascii =
      std::none_of(text.begin(), text.end(), [](char c) { return (c & 0x80) != 0; });
  return is_ascii ? text : "\xEF\xBB\xBF" + text;
}

std::string some_of(std::vector<std::string> names, std::size_t most) {
  const std::size_t more = names.size() - std::min(names.size(), most);
  names.resize(names.size() - more);
  return joined(names, ", ") + (more == 0 ? "" : fmt::format(" and {} more", more));
}

}  // namespace snake::grader::cohort
