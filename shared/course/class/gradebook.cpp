#include "course/class/gradebook.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "checker/submission.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace snake::grader {
namespace {

// Canvas's heading for an assignment is "Title (5001)". Returns the title, or nothing.
std::optional<std::string> assignment_title(const std::string& heading) {
  const std::size_t open = heading.rfind(" (");
  const bool fits = open != std::string::npos && heading.ends_with(')') &&
                    heading.size() > open + 3 &&
                    heading.find_first_not_of("0123456789", open + 2) == heading.size() - 1;
  return fits ? std::optional(heading.substr(0, open)) : std::nullopt;
}

// The digits at the end of Moodle's "Participant 2001", whose word is in the lecturer's language.
std::string last_digits(std::string_view text) {
  return std::string(text.substr(text.find_last_not_of("0123456789") + 1));
}

std::string as_html(std::string text) {
  text = replace_all(replace_all(replace_all(text, "&", "&amp;"), "<", "&lt;"), ">", "&gt;");
  return fmt::format("<p>{}</p>", text);
}

}  // namespace

Gradebook::Gradebook(const fs::path& path, const std::string& column, const std::string& title) {
  const std::string bytes = read_file(path);
  try {
    table_ = parse_csv(bytes);
    if (table_.rows.size() < 2 || table_.rows.front().size() < 3) {
      throw InputError("this is no gradebook from Canvas, and no grading worksheet from Moodle");
    }
    const std::vector<std::string>& headings = table_.rows.front();
    const bool is_canvas =
        column_called("id") && std::any_of(headings.begin(), headings.end(), assignment_title);
    system_ = is_canvas ? System::canvas : System::moodle;
    is_canvas ? read_canvas(column, title) : read_moodle(column);
  } catch (const InputError& error) {
    throw InputError(shown(path), error.line(), error.what());
  }
  is_set_.resize(table_.rows.size());
}

std::optional<std::size_t> Gradebook::column_called(std::string_view heading) const {
  const std::vector<std::string>& headings = table_.rows.front();
  const auto found = std::find_if(headings.begin(), headings.end(), [&](const std::string& one) {
    return lower_case(trimmed(one)) == lower_case(heading);
  });
  return found == headings.end()
             ? std::nullopt
             : std::optional(static_cast<std::size_t>(found - headings.begin()));
}

void Gradebook::read_canvas(const std::string& column, const std::string& title) {
  const std::vector<std::string>& headings = table_.rows.front();
  const std::string wanted = lower_case(column.empty() ? title : column);
  std::vector<std::size_t> all;
  std::vector<std::size_t> fitting;
  std::vector<std::string> quoted;
  for (std::size_t i = 0; i < headings.size(); ++i) {
    if (const std::optional<std::string> own = assignment_title(headings[i])) {
      all.push_back(i);
      quoted.push_back(fmt::format("\"{}\"", headings[i]));
      if (lower_case(*own) == wanted || lower_case(headings[i]) == wanted ||
          headings[i] == fmt::format("{} ({})", *own, wanted)) {
        fitting.push_back(i);
      }
    }
  }
  fitting = column.empty() && all.size() == 1 ? all : fitting;
  if (fitting.size() != 1) {
    throw InputError(fmt::format("say which assignment to fill in, with --column and one of: {}",
                                 joined(quoted, ", ")));
  }
  mark_column_ = fitting.front();
  name_columns_ = column_called("section").value_or(all.front() - 1) + 1;

  for (std::size_t row = 1; row < table_.rows.size(); ++row) {
    const std::string& mark = table_.rows[row][mark_column_];
    if (id_in(row).empty()) {
      heading_rows_.push_back(row);
      maximum_ = parse_decimal(mark).value_or(maximum_);
      has_decimal_comma_ = has_decimal_comma_ || has(mark, ",");
    } else if (!is_one_of(name_in(row), {"Student, Test", "Test Student"})) {
      students_.push_back(row);
    }
  }
  if (maximum_ <= 0) {
    throw InputError(
        fmt::format("the row Points Possible gives no maximum for \"{}\"", headings[mark_column_]));
  }
}

// The headings are in the lecturer's language. But the maximum is the one number that is the same
// in every row, and the grade comes just before it.
void Gradebook::read_moodle(const std::string& column) {
  const auto& rows = table_.rows;
  std::optional<std::size_t> maximum = column_called("maximum grade");
  for (std::size_t i = rows.front().size() - 1; i > 1 && !column_called("maximum grade"); --i) {
    const auto is_the_same = [&](const std::vector<std::string>& row) {
      return row[i] == rows[1][i];
    };
    if (parse_decimal(rows[1][i]) && std::all_of(rows.begin() + 1, rows.end(), is_the_same)) {
      maximum = i;
      break;
    }
  }
  if (!maximum || last_digits(rows[1][0]).empty() || parse_decimal(rows[1][0])) {
    throw InputError(
        column_called("scale")
            ? "this assignment is graded on a scale, and not in points"
            : "this is no gradebook from Canvas, and no grading worksheet from Moodle");
  }
  mark_column_ = column_called(column).value_or(column_called("grade").value_or(*maximum - 1));
  name_columns_ = std::min(mark_column_, *maximum);
  maximum_ = parse_decimal(rows[1][*maximum]).value_or(0);
  has_decimal_comma_ = has(rows[1][*maximum], ",");
  if (maximum_ <= 0) {
    throw InputError("the maximum grade is no number", 2);
  }
  for (std::size_t row = 1; row < rows.size(); ++row) {
    students_.push_back(row);
  }
}

std::string Gradebook::name_in(std::size_t row) const {
  const bool has_names = system_ == System::moodle && mark_column_ > 2;  // blind marking has none
  return printable(table_.rows[row][has_names ? 1 : 0]);
}

std::string Gradebook::id_in(std::size_t row) const {
  return system_ == System::canvas
             ? std::string(trimmed(table_.rows[row][column_called("id").value_or(1)]))
             : last_digits(table_.rows[row][0]);
}

bool Gradebook::is_late(std::size_t row) const {
  const std::optional<std::size_t> status = column_called("status");
  return status && has(table_.rows[row][*status], " late");
}

std::optional<std::size_t> Gradebook::find(const std::string& id, const std::string& name) const {
  const std::string wanted =
      lower_case(has(name, ".") && (may_be_source(name) || is_archive_name(name))
                     ? name.substr(0, name.rfind('.'))
                     : name);
  // A repository is often called ASSIGNMENT-LOGIN. The longest fit wins, if only one row has it.
  std::vector<std::size_t> best;
  std::size_t longest = 1;
  for (const std::size_t row : students_) {
    if (!id.empty() && id_in(row) == id) {
      return row;
    }
    std::vector<std::string> cells(
        table_.rows[row].begin(),
        table_.rows[row].begin() + static_cast<std::ptrdiff_t>(name_columns_ - 1));
    cells.push_back(id_in(row));
    for (const std::string& cell : cells) {
      const std::string known = lower_case(cell.substr(0, cell.find('@')));
      const bool fits =
          wanted == known || wanted.ends_with("-" + known) || wanted.ends_with("_" + known);
      if (id.empty() && fits && known.size() >= longest) {
        best =
            known.size() > longest || best == std::vector{row} ? std::vector<std::size_t>() : best;
        best.push_back(row);
        longest = known.size();
      }
    }
  }
  return best.size() == 1 ? std::optional(best.front()) : std::nullopt;
}

std::string Gradebook::existing_mark(std::size_t row) const {
  const std::string_view mark = trimmed(table_.rows[row][mark_column_]);
  return mark == "-" ? "" : printable(mark);
}

std::string Gradebook::scaled(double share) const {
  return replace_all(fmt::format("{:.2f}", share * maximum_), ".", has_decimal_comma_ ? "," : ".");
}

bool Gradebook::has_mark(std::size_t row, double share) const {
  return parse_decimal(existing_mark(row)) == parse_decimal(scaled(share));
}

void Gradebook::set_mark(std::size_t row, double share) {
  // Moodle skips a grade that is above the maximum.
  table_.rows[row][mark_column_] = scaled(system_ == System::moodle ? std::min(share, 1.0) : share);
  is_set_[row] = true;
}

void Gradebook::add_note(std::size_t row, const std::string& note) {
  const std::optional<std::size_t> comments = column_called("feedback comments");
  if (comments && !note.empty() && !has(table_.rows[row][*comments], as_html(note))) {
    table_.rows[row][*comments] += as_html(note);
  }
}

std::string Gradebook::text() const {
  if (system_ == System::moodle) {
    return format_csv(table_);
  }
  CsvTable narrow = table_;
  narrow.rows.clear();
  for (std::size_t row = 0; row < table_.rows.size(); ++row) {
    if (is_set_[row] || std::count(heading_rows_.begin(), heading_rows_.end(), row) > 0) {
      std::vector<std::string>& cells = narrow.rows.emplace_back(table_.rows[row]);
      cells.resize(name_columns_);
      cells.push_back(table_.rows[row][mark_column_]);
    }
  }
  return format_csv(narrow);
}

}  // namespace snake::grader
