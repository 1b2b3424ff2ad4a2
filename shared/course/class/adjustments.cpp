#include "course/class/adjustments.hpp"

#include <fmt/format.h>

#include <map>

#include "course/class/gradebook.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace snake::grader::cohort {
namespace {

using Cells = std::map<std::string, std::string>;  // by heading

std::string usual_heading(std::string_view heading) {
  std::string word = lower_case(trimmed(heading));
  if (is_one_of(word, {"name", "student"})) {
    return "submission";
  }
  if (is_one_of(word, {"mark", "grade"})) {
    return "score";
  }
  return is_one_of(word, {"notes", "comment"}) ? "note" : word;
}

std::optional<double> number_in(Cells& cells, const std::string& heading, int line) {
  const std::optional<double> number = parse_decimal(cells[heading]);
  if (!number && !cells[heading].empty()) {
    throw InputError(fmt::format("'{}' in the column {} is no number", cells[heading], heading),
                     line);
  }
  return number;
}

Adjustment read_row(Cells cells, int line, double max_score) {
  Adjustment adjustment{cells["id"],
                        cells["submission"],
                        number_in(cells, "score", line),
                        number_in(cells, "add", line),
                        cells["note"],
                        line};
  if (cells["score"].starts_with('+') || adjustment.score.value_or(0) < 0 ||
      adjustment.score.value_or(0) > max_score) {
    throw InputError(
        fmt::format("a score is from 0 to {:g}; to give or take marks, use the column add",
                    max_score),
        line);
  }
  if (adjustment.id.empty() && adjustment.name.empty()) {
    throw InputError("this row names no student", line);
  }
  return adjustment;
}

}  // namespace

std::vector<Adjustment> read_adjustments(const fs::path& path, double max_score) {
  const CsvTable table = read_table(path);
  if (table.rows.empty()) {
    return {};
  }
  try {
    std::vector<std::string> headings;
    for (const std::string& heading : table.rows.front()) {
      headings.push_back(usual_heading(heading));
      if (!is_one_of(headings.back(), {"submission", "id", "score", "add", "note", ""})) {
        throw InputError(
            fmt::format(
                "unknown column '{}'; the first row may name submission, id, score, add and note",
                heading),
            1);
      }
    }
    std::vector<Adjustment> adjustments;
    for (std::size_t row = 1; row < table.rows.size(); ++row) {
      Cells cells;
      for (std::size_t i = 0; i < headings.size(); ++i) {
        cells[headings[i]] = printable(replace_all(
            replace_all(std::string(trimmed(table.rows[row][i])), "\r", ""), "\n", " "));
      }
      adjustments.push_back(read_row(cells, table.lines[row], max_score));
    }
    return adjustments;
  } catch (const InputError& error) {
    throw InputError(shown(path), error.line(), error.what());
  }
}

}  // namespace snake::grader::cohort
