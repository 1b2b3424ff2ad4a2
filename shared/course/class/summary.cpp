#include "course/class/summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <numeric>

#include "checker/source_text.hpp"
#include "support/text.hpp"

namespace snake::grader {
namespace {

using Lines = std::vector<std::string>;

std::string label_of(const Row& row) {
  const UploadName& name = row.student.name;
  return escape_markdown(name.id.empty() ? name.student
                                         : fmt::format("{} ({})", name.student, name.id));
}

std::string list_section(std::string_view heading, std::string_view intro, const Lines& items) {
  const std::string body =
      items.empty() ? "None.\n" : fmt::format("{}- {}\n", intro, joined(items, "\n- "));
  return fmt::format("\n## {}\n\n{}", heading, body);
}

Lines escaped(Lines lines) {
  std::transform(lines.begin(), lines.end(), lines.begin(), escape_markdown);
  return lines;
}

std::string spread_of_marks(const ClassMarks& marks) {
  const double most = std::max(marks.blank.max_score(), 1e-9);
  std::vector<double> scores;
  std::array<std::size_t, 11> tenths{};
  for (const Row& row : marks.rows) {
    scores.push_back(row.score());
    ++tenths.at(static_cast<std::size_t>(std::min(10 * row.score() / most + 1e-9, 10.0)));
  }
  std::sort(scores.begin(), scores.end());
  const std::size_t count = scores.size();
  std::string text = fmt::format(
      "\n## Spread of marks\n\nMean {:.1f}, median {:g}, lowest {:g} and highest {:g}, out of "
      "{:g}.\n\n"
      "| marks | students | |\n|---|--:|---|\n",
      std::accumulate(scores.begin(), scores.end(), 0.0) / static_cast<double>(count),
      (scores[(count - 1) / 2] + scores[count / 2]) / 2, scores.front(), scores.back(), most);
  const std::size_t tallest =
      std::max<std::size_t>(*std::max_element(tenths.begin(), tenths.end()), 40);
  for (std::size_t i = tenths.size(); i-- > 0;) {
    const double low = most * static_cast<double>(i) / 10;
    const std::string range = i == 10 ? fmt::format("{:g}", most)
                                      : fmt::format("{:g} to under {:g}", low, low + most / 10);
    const std::string bar((tenths.at(i) * 40 + tallest - 1) / tallest, '#');
    text += fmt::format("| {} | {} | {} |\n", range, tenths.at(i), replace_all(bar, "#", "█"));
  }
  return text;
}

std::string common_failures(const ClassMarks& marks) {
  std::map<std::string, int> counts;
  for (const Row& row : marks.rows) {
    const std::string problems = replace_all(row.marks.value().problems, "; ", "\n");
    for (const std::string_view problem : lines_of(problems)) {
      ++counts[std::string(problem)];
    }
  }
  std::vector<std::pair<std::string, int>> sorted(counts.begin(), counts.end());
  std::stable_sort(sorted.begin(), sorted.end(),
                   [](const auto& a, const auto& b) { return a.second > b.second; });
  sorted.resize(std::min<std::size_t>(sorted.size(), 12));
  std::string text = sorted.empty() ? "None.\n" : "| failure | students |\n|---|--:|\n";
  for (const auto& [problem, count] : sorted) {
    text += fmt::format("| {} | {} |\n", escape_markdown(problem), count);
  }
  return "\n## Most common failures\n\n" + text;
}

Lines to_review(const ClassMarks& marks) {
  Lines lines;
  for (const Row& row : marks.rows) {
    if (!row.review().empty()) {
      lines.push_back(fmt::format("{}, {} marks: {}", label_of(row), format_score(row.score()),
                                  escape_markdown(printable(joined(row.review(), "; ")))));
    }
  }
  return lines;
}

Lines identical_files(const ClassMarks& marks, const std::string& starter) {
  std::map<std::string, Lines> by_code;
  for (const Row& row : marks.rows) {
    by_code[without_layout(row.student.submission.all_code())].push_back(label_of(row));
  }
  Lines groups;
  for (const auto& [code, names] : by_code) {
    if (names.size() > 1 && !code.empty()) {
      groups.push_back(joined(names, ", ") +
                       (code == without_layout(starter) ? ": the unchanged starter" : ""));
    }
  }
  std::sort(groups.begin(), groups.end());
  return groups;
}

}  // namespace

std::string format_summary(const ClassMarks& marks, const std::string& starter,
                           const std::string& method) {
  const std::string& title = marks.blank.title;
  std::string text = fmt::format("# {}\n\nGraded: {}. {}\n",
                                 title.empty() ? "Marks" : escape_markdown(printable(title)),
                                 marks.rows.size(), method);
  text += spread_of_marks(marks) + common_failures(marks) +
          list_section("To review", "", to_review(marks));
  text += marks.gradebook
              ? list_section("Did not submit", "", escaped(marks.not_submitted()))
              : "\n## Did not submit\n\nNot known: `--gradebook` gives the list of the class.\n";
  text += list_section(
      "Identical files",
      "The code on each line is the same, apart from comments and white space. That alone does not "
      "show copying.\n\n",
      identical_files(marks, starter));
  return text + list_section("Files that belong to no student", "", escaped(marks.skipped));
}

}  // namespace snake::grader
