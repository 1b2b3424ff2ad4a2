#include "course/class/class_marks.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/error.hpp"
#include "support/text.hpp"

namespace snake::grader {
namespace {

constexpr std::string_view kAdjustmentHeading = "From your lecturer\n";
constexpr std::string_view kNothingHandedIn = "Nothing was handed in.";

// The name may be as marks.csv shows it, with an apostrophe before a sign.
bool is_for(const Adjustment& adjustment, const Student& student) {
  const UploadName& name = student.name;
  if (!adjustment.id.empty() && !name.id.empty()) {
    return adjustment.id == name.id;
  }
  const std::string wanted = adjustment.name.empty() ? adjustment.id : adjustment.name;
  return is_one_of(wanted, {name.student, "'" + name.student, student.key, name.id});
}

// Why the checker's mark for a row is not one to import, or nothing.
std::string why_not_imported(const Row& row, const Gradebook& book, bool replaces_marks,
                             double share) {
  if (!row.gradebook_row) {
    return "not found in the gradebook";
  }
  const std::string existing = book.existing_mark(*row.gradebook_row);
  const bool may_replace =
      (replaces_marks || row.adjustment.changes_mark()) && parse_decimal(existing);
  if (!existing.empty() && !may_replace && !book.has_mark(*row.gradebook_row, share)) {
    return fmt::format("the gradebook keeps its own mark, {}", existing);
  }
  const bool was_graded = row.marks.value().is_final && row.student.submission.problem.empty();
  return was_graded || row.adjustment.score ? "" : "left blank in the gradebook";
}

}  // namespace

double Row::score() const {
  return std::max(0.0, adjustment.score.value_or(marks.value().score) + adjustment.add.value_or(0));
}

std::vector<std::string> Row::review() const {
  std::vector<std::string> reasons = marks.value().review;
  reasons.insert(reasons.end(), student.review.begin(), student.review.end());
  if (adjustment.changes_mark()) {
    reasons.push_back(fmt::format("adjusted from {}{}{}", format_score(marks.value().score),
                                  adjustment.note.empty() ? "" : ": ", adjustment.note));
  } else if (!adjustment.note.empty()) {
    reasons.push_back("your note: " + adjustment.note);
  }
  return reasons;
}

std::string Row::whole_feedback() const {
  std::string own = adjustment.note.empty() ? "" : fmt::format("  {}\n", adjustment.note);
  if (adjustment.changes_mark()) {
    own += fmt::format("  Your mark is {}. It replaces the checker's score below.\n",
                       format_score(score()));
  }
  return own.empty() ? feedback : fmt::format("{}{}\n{}", kAdjustmentHeading, own, feedback);
}

std::string without_adjustment(const std::string& feedback) {
  return feedback.starts_with(kAdjustmentHeading) ? feedback.substr(feedback.find("\n\n") + 2)
                                                  : feedback;
}

void ClassMarks::join_gradebook(Gradebook book) {
  for (Row& row : rows) {
    UploadName& name = row.student.name;
    const bool may_fit = name.system == System::none || name.system == book.system();
    row.gradebook_row = may_fit ? book.find(name.id, name.student) : std::nullopt;
  }
  // Two folders that lead to one student are for the lecturer to sort out.
  const std::vector<Row> before = rows;
  for (Row& row : rows) {
    const auto is_the_same = [&](const Row& other) {
      return other.gradebook_row == row.gradebook_row;
    };
    if (row.gradebook_row && std::count_if(before.begin(), before.end(), is_the_same) > 1) {
      row.student.review.push_back(
          fmt::format("another submission also fits {}", book.name_in(*row.gradebook_row)));
      row.gradebook_row.reset();
    } else if (row.gradebook_row) {
      row.student.name.id = book.id_in(*row.gradebook_row);
      row.student.name.is_late = row.student.name.is_late || book.is_late(*row.gradebook_row);
    }
  }
  if (std::none_of(before.begin(), before.end(), std::mem_fn(&Row::gradebook_row))) {
    throw InputError(
        "no student of the download is in the gradebook; is it this assignment's, from the same "
        "system?");
  }
  gradebook = std::move(book);
}

void ClassMarks::join_adjustments(const std::vector<Adjustment>& adjustments,
                                  const fs::path& file) {
  for (const Adjustment& adjustment : adjustments) {
    const auto refuse = [&](std::string_view why) {
      throw InputError(
          shown(file), adjustment.line,
          fmt::format("'{}' {}", adjustment.id.empty() ? adjustment.name : adjustment.id, why));
    };
    const auto listed = gradebook ? gradebook->find(adjustment.id, adjustment.name) : std::nullopt;
    const auto fits = [&](const Row& row) {
      return is_for(adjustment, row.student) || (listed && row.gradebook_row == listed);
    };
    if (listed && std::none_of(rows.begin(), rows.end(), fits)) {
      const UploadName name{gradebook->system(), gradebook->name_in(*listed),
                            gradebook->id_in(*listed)};
      const Submission nothing{.name = "", .problem = std::string(kNothingHandedIn)};
      rows.push_back({.student = {.name = name,
                                  .submission = nothing,
                                  .key = "id_" + replace_all(name.id, "/", "")},
                      .gradebook_row = listed});
    }
    const auto count = std::count_if(rows.begin(), rows.end(), fits);
    if (count != 1) {
      refuse(count == 0 ? "is no student of this class; use a name or an id from the table of marks"
                        : "fits more than one student; give the id");
    }
    Row& row = *std::find_if(rows.begin(), rows.end(), fits);
    if (row.adjustment.line != 0) {
      refuse(fmt::format("is on line {} too", row.adjustment.line));
    }
    row.adjustment = adjustment;
  }
}

void ClassMarks::fill_gradebook(bool replaces_marks) {
  Gradebook& book = gradebook.value();
  for (Row& row : rows) {
    const double share = row.score() / std::max(blank.max_score(), 1e-9);
    if (const std::string why = why_not_imported(row, book, replaces_marks, share); !why.empty()) {
      row.student.review.push_back(why);
    } else {
      book.set_mark(row.gradebook_row.value(), share);
    }
    if (row.gradebook_row) {
      book.add_note(*row.gradebook_row, row.adjustment.note);
    }
  }
}

std::vector<std::string> ClassMarks::not_submitted() const {
  std::vector<std::string> names;
  for (const std::size_t listed : gradebook ? gradebook->rows() : std::vector<std::size_t>()) {
    const auto handed_in = [&](const Row& row) {
      return row.gradebook_row == listed && row.student.submission.problem != kNothingHandedIn;
    };
    if (std::none_of(rows.begin(), rows.end(), handed_in)) {
      names.push_back(fmt::format("{} ({})", gradebook->name_in(listed), gradebook->id_in(listed)));
    }
  }
  return names;
}

std::string ClassMarks::table() const {
  std::string text = "submission,score,max_score";
  for (const Part& part : blank.parts) {
    text += part.weight > 0 ? "," + csv_field(part.name) : "";
  }
  text += ",problems,id,late,review\r\n";
  for (const Row& row : rows) {
    if (!row.marks) {
      continue;
    }
    const UploadName& name = row.student.name;
    text += fmt::format("{},{},{}", csv_field(name.student), format_score(row.score()),
                        format_score(blank.max_score()));
    for (std::size_t i = 0; i < blank.parts.size(); ++i) {
      text += blank.parts[i].weight > 0 ? "," + format_score(row.marks->scores[i]) : "";
    }
    text +=
        fmt::format(",{},{},{},{}\r\n", csv_field(row.marks->problems), csv_field(name.id),
                    name.is_late ? "yes" : "", csv_field(printable(joined(row.review(), "; "))));
  }
  // Without a byte-order mark, Excel garbles accents.
  const bool is_ascii =
      std::none_of(text.begin(), text.end(), [](char c) { return (c & 0x80) != 0; });
  return is_ascii ? text : "\xEF\xBB\xBF" + text;
}

}  // namespace snake::grader
