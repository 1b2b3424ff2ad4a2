// ClassMarks::join(): from the roster's matches and the lecturer's adjustments to rows.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "course/class/class_marks.hpp"
#include "support/error.hpp"
#include "support/letters.hpp"
#include "support/text.hpp"

namespace snake::grader::cohort {
namespace {

using Places = std::vector<std::size_t>;

class Joiner {
 public:
  Joiner(ClassMarks& marks, fs::path file)
      : marks_(marks), answers_(marks.answers), roster_(marks.roster), file_(std::move(file)) {
    for (std::size_t i = 0; i < answers_.size(); ++i) {
      const Work& work = answers_[i].work;
      // marks.csv puts an apostrophe before a name that starts with a sign.
      for (const std::string& name :
           std::set{work.name.student, "'" + work.name.student, work.key}) {
        by_name_[name].push_back(i);
      }
    }
    by_name_.erase("");
  }

  // A line with both a submission and an id says whose that submission is.
  void confirm(const Adjustment& adjustment) {
    const Places& named = by_name_[adjustment.name];
    const std::optional<std::size_t> person = roster_.find(adjustment.id);
    if (named.size() != 1 || (adjustment.id.empty() && !adjustment.score)) {
      return;
    }
    Answer& answer = answers_[named.front()];
    Party& certain = answer.match.certain;
    if (person && !certain.empty() && !certain.contains(*person)) {
      refuse(adjustment, fmt::format("is not the owner of '{}', which is from {}", adjustment.name,
                                     roster_.people()[*certain.begin()].label()));
    }
    if (person && !certain.contains(*person)) {
      certain = roster_.party_of(*person);
    }
    answer.is_confirmed = !certain.empty();
  }

  // Leaves each student one submission, or else holds back all of theirs.
  void find_rivals() {
    std::map<std::size_t, Places> claims;
    for (std::size_t i = 0; i < answers_.size(); ++i) {
      for (const std::size_t person : answers_[i].match.certain) {
        claims[person].push_back(i);
      }
    }
    for (const auto& [person, own] : claims) {
      settle(person, own);
    }
    for (const Answer& other : answers_) {
      for (const std::size_t person : other.match.certain.empty() ? other.match.likely : Party()) {
        for (const std::size_t i : claims[person]) {
          if (!answers_[i].is_confirmed && is_second_try(other.work, answers_[i].work)) {
            answers_[i].rival = other.work.key;
          }
        }
      }
    }
  }

  void make_rows() {
    for (std::size_t i = 0; i < answers_.size(); ++i) {
      for (const std::size_t person : answers_[i].match.certain) {
        add_row({i, person});
      }
      if (answers_[i].rows.empty()) {
        add_row({i});
      }
    }
  }

  void apply(const Adjustment& adjustment) {
    for (const std::size_t place : rows_for(adjustment)) {
      Adjustment& own = marks_.rows[place].adjustment;
      if (own.line != 0) {
        refuse(adjustment, fmt::format("is on line {} too", own.line));
      }
      own = adjustment;
    }
  }

 private:
  [[noreturn]] void refuse(const Adjustment& adjustment, std::string_view why) const {
    throw InputError(
        shown(file_), adjustment.line,
        fmt::format("'{}' {}", adjustment.id.empty() ? adjustment.name : adjustment.id, why));
  }

  // As lab1-sa-1 is to lab1-sa. But sa-sb is two students' work, if sb is one.
  bool is_second_try(const Work& other, const Work& first) const {
    if (first.logins.empty() || other.logins.empty()) {
      return false;
    }
    const std::string start = caseless(first.logins.front());
    const std::string name = caseless(other.logins.front());
    if (name.size() <= start.size() || !name.starts_with(start) ||
        !has("-_ .", name.substr(start.size(), 1))) {
      return false;
    }
    const std::string rest = name.substr(start.size() + 1);
    return parse_decimal(rest) || !roster_.find(rest);
  }

  void settle(std::size_t person, Places own) {
    const auto weight = [&](std::size_t i) {
      return std::pair(answers_[i].is_confirmed,
                       answers_[i].work.name.id == roster_.people()[person].id);
    };
    std::stable_sort(own.begin(), own.end(),
                     [&](std::size_t a, std::size_t b) { return weight(a) > weight(b); });
    Answer& first = answers_[own.front()];
    for (std::size_t i = 1; i < own.size(); ++i) {
      Answer& other = answers_[own[i]];
      if (first.is_confirmed != other.is_confirmed ||
          first.submission.all_code() == other.submission.all_code()) {
        other.match.certain.erase(person);
        other.match.taken_instead = first.work.key;
      } else {
        first.rival = other.work.key;
        other.rival = first.work.key;
      }
    }
  }

  void add_row(const Row& row) {
    answers_[row.answer].rows.push_back(marks_.rows.size());
    by_id_[marks_.id_of(row)].push_back(marks_.rows.size());
    marks_.rows.push_back(row);
  }

  // An id means one student, and a submission's name all who handed it in.
  Places rows_for(const Adjustment& adjustment) {
    const Places& named = by_name_[adjustment.name];
    if (adjustment.id.empty() && named.size() == 1) {
      return answers_[named.front()].rows;
    }
    std::optional<std::size_t> person =
        roster_.find(adjustment.id.empty() && named.empty() ? adjustment.name : adjustment.id);
    if (adjustment.id.empty() && named.empty() && !person) {
      person = roster_.find_by_name(adjustment.name);
    }
    const std::string id = person ? roster_.people()[*person].id : adjustment.id;
    Places rows = id.empty() ? Places() : by_id_[id];
    if (rows.size() > 1 && named.size() == 1) {
      std::erase_if(rows,
                    [&](std::size_t row) { return marks_.rows[row].answer != named.front(); });
    }
    if (rows.size() > 1 && person && adjustment.marks_a_student()) {
      rows.resize(1);
    }
    if (rows.empty() && person) {
      return {add_absent(*person)};
    }
    // Without a roster, a folder has no id but its name.
    const Places& folders = by_name_[adjustment.name.empty() ? adjustment.id : adjustment.name];
    if (rows.empty() && !marks_.gradebook && folders.size() == 1 &&
        answers_[folders.front()].work.name.id.empty()) {
      rows = answers_[folders.front()].rows;
    }
    if (rows.size() != 1) {
      refuse(adjustment,
             rows.empty() && named.size() < 2
                 ? "is no student of this class; use a name or an id from the table of marks"
                 : "fits more than one row; give both the submission and the id");
    }
    return rows;
  }

  std::size_t add_absent(std::size_t person) {
    const Person& student = roster_.people()[person];
    const Work nothing{
        .name = {.student = student.name.empty() ? student.id : student.name, .id = student.id},
        .key = "id_" + replace_all(student.id, "/", "")};
    answers_.push_back(
        {nothing, {.name = "", .problem = "Nothing was handed in."}, {.certain = {person}}});
    answers_.back().work.name.system = marks_.download.system;
    add_row({answers_.size() - 1, person});
    return marks_.rows.size() - 1;
  }

  ClassMarks& marks_;
  std::vector<Answer>& answers_;
  const Roster& roster_;
  fs::path file_;
  std::map<std::string, Places> by_name_;  // of answers
  std::map<std::string, Places> by_id_;    // of rows
};

}  // namespace

void ClassMarks::join(const std::vector<Adjustment>& adjustments,
                      const fs::path& adjustments_file) {
  const System system = download.system;
  if (gradebook && system != System::none && system != gradebook->system()) {
    throw InputError(fmt::format(
        "no student of the download is in the gradebook: one is from {}, and the other from {}",
        name_of(system), name_of(gradebook->system())));
  }
  const std::vector<Match> matches = roster.match(download);
  for (std::size_t i = 0; i < matches.size(); ++i) {
    answers[i].match = matches[i];
  }
  Joiner joiner(*this, adjustments_file);
  for (const Adjustment& adjustment : adjustments) {
    joiner.confirm(adjustment);
  }
  const auto is_known = [](const Answer& answer) {
    return !answer.match.certain.empty() || !answer.match.likely.empty();
  };
  if (gradebook && (system != System::none || !download.remark.empty()) &&
      std::none_of(answers.begin(), answers.end(), is_known)) {
    throw InputError("no student of the download is in the gradebook. " +
                     (download.remark.empty()
                          ? "Are both from this assignment? If they are, --code-page mends garbled "
                            "names, and --adjust can say whose a submission is."
                          : download.remark));
  }
  if (system == System::canvas && gradebook && !roster.has_groups() &&
      roster.count_named_after_owners(download) == 0) {
    download.remark =
        "The files are not named after their students. If they are the work of groups, give "
        "--groups, so that every member gets the mark.";
  }
  joiner.find_rivals();
  joiner.make_rows();
  for (const Adjustment& adjustment : adjustments) {
    joiner.apply(adjustment);
  }
}

}  // namespace snake::grader::cohort
