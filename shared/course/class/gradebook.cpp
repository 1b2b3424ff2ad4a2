#include "course/class/gradebook.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <regex>
#include <set>

#include "page/frame.hpp"
#include "support/error.hpp"
#include "support/letters.hpp"
#include "support/text.hpp"

namespace snake::grader::cohort {
namespace {

constexpr const char* kCanvasHeading = R"((.*) \((\d+)\))";
constexpr const char* kBlackboardHeading = R"((.*?) *\[[^\[]*\] *\|(\d+))";
constexpr const char* kNoGradebook =
    "this is no gradebook from Canvas or Blackboard, and no grading worksheet from Moodle";

// The digits at the end of Moodle's "Participant 2001", whose word is in the lecturer's language.
std::string last_digits(std::string_view text) {
  return std::string(text.substr(text.find_last_not_of("0123456789") + 1));
}

std::vector<std::size_t> columns_before(std::size_t end) {
  std::vector<std::size_t> columns(end);
  std::iota(columns.begin(), columns.end(), 0);
  return columns;
}

std::string in_quotes(const std::vector<std::string>& texts) {
  return printable(fmt::format("\"{}\"", joined(texts, "\", \"")));
}

// "No", in the column "Grade can be changed".
bool says_no(const std::string& cell) {
  return is_one_of(
      caseless(cell),
      {"no", "nein",  "non",   "não",   "nee", "nej", "nei", "ei", "ez", "ne", "nie",    "nem",
       "nu", "hayır", "tidak", "không", "όχι", "нет", "ні",  "לא", "لا", "否", "いいえ", "아니오"});
}

// In any language they follow "Last modified (grade)", the last heading with brackets.
std::optional<std::size_t> find_moodle_comments(const CsvTable& table) {
  const std::vector<std::string>& headings = table.rows.front();
  const auto last = std::find_if(headings.rbegin(), headings.rend(), [](const std::string& one) {
    return one.ends_with(")") || one.ends_with("）");
  });
  const std::optional<std::size_t> in_english = column_in(table, {"feedback comments"});
  return in_english || last == headings.rbegin() || last == headings.rend()
             ? in_english
             : static_cast<std::size_t>(headings.rend() - last);
}

// Between the name and the status, a column holds logins unless two students share a value, as they
// share a department.
void find_moodle_logins(std::size_t status, std::vector<Person>& people) {
  for (std::size_t column = 2; column < status; ++column) {
    std::set<std::string> seen;
    const bool holds_logins = std::all_of(people.begin(), people.end(), [&](const Person& person) {
      const std::string& value = person.details[column];
      return value.empty() || has(value, "@") || seen.insert(value).second;
    });
    for (Person& person : people) {
      person.logins.push_back(holds_logins ? person.details[column] : "");
    }
  }
}

}  // namespace

CsvTable read_table(const fs::path& path) {
  const std::string bytes = read_file(path);
  try {
    return parse_csv(bytes);
  } catch (const InputError& error) {
    throw InputError(shown(path), error.line(), error.what());
  }
}

Gradebook::Gradebook(const fs::path& path, const std::string& column, const std::string& exercise,
                     const std::vector<std::string>& titles)
    : table_(read_table(path)), is_kept_(table_.rows.size()) {
  try {
    if (table_.rows.size() < 2 || table_.rows.front().size() < 2) {
      throw InputError(kNoGradebook);
    }
    is_kept_.front() = true;
    const std::vector<std::string> wanted{column.empty() ? exercise : column};
    const std::string first = cell(1, 0);
    if (const auto columns = assignments(kBlackboardHeading); !columns.empty()) {
      choose(columns, column.empty() && !titles.empty() ? titles : wanted,
             column.empty() && titles.empty());
      read_blackboard();
    } else if (column_in(table_, {"id"}) > 0 && !assignments(kCanvasHeading).empty()) {
      choose(assignments(kCanvasHeading), wanted, column.empty());
      read_canvas();
    } else if (!last_digits(first).empty() && !parse_decimal(first)) {
      mark_column_ = find_moodle_grade(column);
      read_moodle();
    } else {
      throw InputError(kNoGradebook);
    }
  } catch (const InputError& error) {
    throw InputError(shown(path), error.line(), error.what());
  }
}

std::string Gradebook::cell(std::size_t row, std::optional<std::size_t> column) const {
  return column && *column < table_.rows[row].size() ? printable(trimmed(table_.rows[row][*column]))
                                                     : "";
}

std::optional<std::size_t> column_in(const CsvTable& table,
                                     std::initializer_list<std::string_view> names) {
  for (std::size_t i = 0; !table.rows.empty() && i < table.rows.front().size(); ++i) {
    if (is_one_of(caseless(trimmed(table.rows.front()[i])), names)) {
      return i;
    }
  }
  return {};
}

std::vector<Gradebook::Assignment> Gradebook::assignments(const char* pattern) const {
  const std::regex form(pattern);
  std::vector<Assignment> found;
  for (std::size_t i = 1; i < table_.rows.front().size(); ++i) {
    const std::string text = cell(0, i).substr(0, 1000);
    if (std::smatch part; std::regex_match(text, part, form)) {
      found.push_back({i, part[1], part[2]});
    }
  }
  return found;
}

void Gradebook::choose(const std::vector<Assignment>& all, const std::vector<std::string>& wanted,
                       bool takes_only_one) {
  std::vector<std::string> headings;
  std::set<std::size_t> fitting;
  std::set<std::size_t> graded;  // Blackboard's own totals are out of "up to" some points
  for (const Assignment& one : all) {
    headings.push_back(cell(0, one.column));
    if (!has(headings.back(), ": up to ")) {
      graded.insert(one.column);
    }
    for (const std::string& name : wanted) {
      // In a download, a title is followed by '_'.
      if (is_one_of(caseless(trimmed(name)), {caseless(one.title), caseless(one.title + "_"),
                                              caseless(headings.back()), one.id})) {
        fitting.insert(one.column);
      }
    }
  }
  fitting = takes_only_one && graded.size() == 1 ? graded : fitting;
  if (fitting.size() != 1) {
    throw InputError(fmt::format("say which assignment to fill in, with --column and one of: {}",
                                 in_quotes(headings)));
  }
  mark_column_ = *fitting.begin();
  title_ = std::ranges::find(all, mark_column_, &Assignment::column)->title;
  kept_columns_ =
      columns_before(column_in(table_, {"section"}).value_or(all.front().column - 1) + 1);
  kept_columns_.push_back(mark_column_);
}

void Gradebook::set_maximum(const std::string& text) {
  maximum_ = parse_decimal(text).value_or(0);
  has_decimal_comma_ = has(text, ",") && text[text.find_last_of(".,")] == ',';
  if (maximum_ <= 0) {
    throw InputError(fmt::format("it gives no number of points for \"{}\"", printable(heading())));
  }
}

void Gradebook::read_canvas() {
  system_ = System::canvas;
  if (std::smatch words; std::regex_search(
          title_, words,
          std::regex("(Current|Final) (Score|Points|Grade)|Override (Score|Grade)"))) {
    throw InputError(fmt::format(
        "Canvas imports no column with \"{}\" in its title; rename \"{}\" in Canvas and export "
        "again, or name another with --column",
        words.str(), title_));
  }
  const std::size_t id_column = column_in(table_, {"id"}).value_or(1);
  const auto login_columns = {column_in(table_, {"sis login id"}),
                              column_in(table_, {"sis user id"})};
  std::string points;
  for (std::size_t row = 1; row < table_.rows.size(); ++row) {
    Person person{.name = cell(row, 0) + (id_column == 2 ? ", " + cell(row, 1) : ""),
                  .id = cell(row, id_column),
                  .mark = cell(row, mark_column_),
                  .row = row};
    for (const std::optional<std::size_t> column : login_columns) {
      person.logins.push_back(cell(row, column));
    }
    person.is_locked = !person.mark.empty() && !parse_decimal(person.mark);  // such as EX
    if (person.id.empty()) {
      is_kept_[row] = true;
      points = parse_decimal(points) ? points : person.mark;
    } else {
      const bool is_real = !is_one_of(person.name, {"Student, Test", "Test Student"});
      (is_real ? people_ : test_students_).push_back(person);
    }
  }
  set_maximum(points);
}

void Gradebook::read_blackboard() {
  system_ = System::blackboard;
  const std::string brackets = heading().substr(heading().rfind('['));
  if (std::regex_search(brackets, std::regex("Percentage|Letter|Text|Complete"))) {
    throw InputError(fmt::format(
        "\"{}\" does not show points; set its primary display to Score and export again", title_));
  }
  std::smatch points;
  std::regex_search(brackets, points, std::regex(R"(\d[\d.,]*(?=[^|]*\]))"));
  set_maximum(points.str());

  // An export of one column can have four more for its comments.
  for (std::size_t i = mark_column_ + 1; !cell(0, i).empty() && !has(cell(0, i), "|"); ++i) {
    kept_columns_.push_back(i);
    note_column_ = cell(0, i) == "Feedback to Learner" ? i : note_column_;
  }
  const std::size_t username = column_in(table_, {"username"}).value_or(2);
  const std::optional<std::size_t> number = column_in(table_, {"student id"});
  for (std::size_t row = 1; row < table_.rows.size(); ++row) {
    const std::string mark = cell(row, mark_column_);
    people_.push_back({.name = username == 2 ? cell(row, 0) + ", " + cell(row, 1) : "",
                       .id = cell(row, username),
                       .logins = {cell(row, username), cell(row, number)},
                       .mark = is_one_of(mark, {"Needs Grading", "In Progress", "-"}) ? "" : mark,
                       .is_locked = caseless(mark).starts_with("ex"),
                       .row = row});
  }
}

// The headings are in the lecturer's language. But in each, the heading "Last modified (grade)"
// repeats that of the grade.
std::size_t Gradebook::find_moodle_grade(const std::string& column) const {
  const std::vector<std::string>& headings = table_.rows.front();
  std::vector<std::size_t> known;
  std::optional<std::size_t> named;
  for (std::size_t i = 1; i < headings.size(); ++i) {
    const std::string own = caseless(cell(0, i));
    const auto repeats_it = [&](const std::string& other) {
      return has(caseless(other), "(" + own + ")") || has(other, "（" + own + "）");
    };
    if (is_one_of(own, {"grade", "bewertung"}) ||
        std::any_of(headings.begin(), headings.end(), repeats_it)) {
      known.push_back(i);
    }
    named = !column.empty() && own == caseless(trimmed(column)) ? i : named;
  }
  if (known.size() == 1 && (column.empty() || named == known.front())) {
    return known.front();
  }
  if (known.size() == 1) {
    throw InputError(fmt::format(
        "--column \"{}\" is not the column of grades, which is \"{}\"; leave the flag out",
        printable(column), cell(0, known.front())));
  }
  if (!named) {
    throw InputError(fmt::format("say which column holds the grades, with --column and one of: {}",
                                 in_quotes(headings)));
  }
  return *named;
}

void Gradebook::read_moodle() {
  system_ = System::moodle;
  kept_columns_ = columns_before(table_.rows.front().size());
  is_kept_.assign(table_.rows.size(), true);
  const std::size_t maximum = column_in(table_, {"maximum grade"}).value_or(mark_column_ + 1);
  const std::optional<std::size_t> status =
      column_in(table_, {"status", "statut", "estado", "stato"});
  note_column_ = find_moodle_comments(table_);
  note_column_ = note_column_ > maximum ? note_column_ : std::nullopt;
  for (std::size_t row = 1; row < table_.rows.size(); ++row) {
    const std::string mark = cell(row, mark_column_) == "-" ? "" : cell(row, mark_column_);
    if (!parse_decimal(cell(row, maximum)) || cell(row, maximum) != cell(1, maximum) ||
        (!mark.empty() && !parse_decimal(mark))) {
      throw InputError(
          fmt::format("\"{}\" has no points with their maximum beside them. If the "
                      "assignment is graded on a scale, change it to points in Moodle. "
                      "If that is the wrong column, give --column",
                      cell(0, mark_column_)),
          table_.lines[row]);
    }
    // In any language, only a draft has brackets: "Draft (not submitted) - Assignment is overdue".
    const std::string state =
        status ? cell(row, status) : cell(row, mark_column_ - 2) + cell(row, mark_column_ - 1);
    const std::string start = state.substr(0, state.find(" - "));
    Person person{
        .name = cell(row, mark_column_ > 2 && status != 1 ? 1 : 0),  // blind marking has none
        .id = last_digits(cell(row, 0)),
        .mark = mark,
        .is_locked = says_no(cell(row, maximum + 1)) || says_no(cell(row, maximum + 2)),
        .is_draft = has(start, "(") || has(start, "（") || start == "Draft",
        .is_late = has(state, " late") || has(state, " zu spät"),
        .row = row};
    for (std::size_t i = 0; i < mark_column_; ++i) {
      person.details.push_back(cell(row, i));
    }
    people_.push_back(person);
  }
  set_maximum(cell(1, maximum));
  find_moodle_logins(std::min(status.value_or(mark_column_ - 1), mark_column_), people_);
}

std::string Gradebook::scaled(double share) const {
  // Moodle skips a grade that is above the maximum.
  const double points = maximum_ * (system_ == System::moodle ? std::min(share, 1.0) : share);
  return replace_all(fmt::format("{:.2f}", points), ".", has_decimal_comma_ ? "," : ".");
}

void Gradebook::set_mark(const Person& person, double share) {
  table_.rows[person.row][mark_column_] = scaled(share);
  is_kept_[person.row] = true;
}

bool Gradebook::add_note(const Person& person, const std::string& note) {
  if (!note_column_ || !is_kept_[person.row]) {
    return false;
  }
  std::string& comment = table_.rows[person.row][*note_column_];
  const std::string html = fmt::format("<p>{}</p>", escape_html(note));
  comment += has(comment, html) ? "" : html;
  return true;
}

std::string Gradebook::text() const {
  CsvTable out{.separator = table_.separator, .has_byte_order_mark = table_.has_byte_order_mark};
  if (out.separator == '\t') {  // which Canvas does not import
    out.separator = system_ == System::canvas && has_decimal_comma_ ? ';' : ',';
  }
  // Blackboard asks for commas, and for quotes around every cell.
  std::string quoted = out.has_byte_order_mark ? "\xef\xbb\xbf" : "";
  for (std::size_t row = 0; row < table_.rows.size(); ++row) {
    if (is_kept_[row]) {
      out.rows.emplace_back();
      for (const std::size_t column : kept_columns_) {
        out.rows.back().push_back(table_.rows[row][column]);
        quoted += fmt::format("\"{}\"{}", replace_all(table_.rows[row][column], "\"", "\"\""),
                              column == kept_columns_.back() ? "\r\n" : ",");
      }
    }
  }
  return system_ == System::blackboard ? quoted : format_csv(out);
}

}  // namespace snake::grader::cohort
