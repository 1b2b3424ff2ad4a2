#include "course/class/upload_name.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "support/text.hpp"

namespace snake::grader {
namespace {

bool is_digits(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

// "Full Name_ID_assignsubmission_file", and then perhaps "_" and the file's own name.
std::optional<UploadName> parse_moodle(std::string_view name) {
  constexpr std::string_view kMark = "_assignsubmission_";
  const std::size_t mark = name.find(kMark);
  const std::size_t split = name.substr(0, mark).rfind('_');
  if (mark == std::string_view::npos || split == std::string_view::npos ||
      !is_digits(name.substr(split + 1, mark - split - 1))) {
    return {};
  }
  return UploadName{.system = System::moodle,
                    .student = std::string(name.substr(0, split)),
                    .id = std::string(name.substr(split + 1, mark - split - 1)),
                    .original = std::string(after(name.substr(mark + kMark.size()), "_"))};
}

// A name that the student has used before comes back as snake-1.cpp.
std::string without_copy_number(std::string name) {
  const std::size_t dot = name.rfind('.');
  const std::size_t dash = name.substr(0, dot).rfind('-');
  if (dot != std::string::npos && dash != std::string::npos && dash > 0 && dot - dash <= 3 &&
      is_digits(name.substr(dash + 1, dot - dash - 1))) {
    name.erase(dash, dot - dash);
  }
  return name;
}

// "name[_LATE]_USERID_ATTACHMENTID_original", "[LATE_]anon_ID_ATTACHMENTID_original", or a text or
// a link in place of the last two.
std::optional<UploadName> parse_canvas(std::string_view name) {
  const std::string with_lines = replace_all(std::string(name), "_", "\n");
  const std::vector<std::string_view> fields = lines_of(with_lines);
  UploadName found{.system = System::canvas, .student = ""};
  std::size_t length = 0;
  for (std::size_t i = 0; i + 1 < fields.size(); length += fields[i++].size() + 1) {
    const bool is_id =
        i > 0 && (is_digits(fields[i]) || (found.student == "anon" && fields[i - 1] == "anon"));
    const bool is_page =
        i + 2 == fields.size() && is_one_of(fields[i + 1], {"text.html", "link.html"});
    if (is_id && (is_page || (i + 2 < fields.size() && is_digits(fields[i + 1])))) {
      found.id = fields[i];
      found.attachment = is_page ? "" : fields[i + 1];
      found.prefix = name.substr(
          0, length + found.id.size() + 1 + (is_page ? 0 : found.attachment.size() + 1));
      found.original = without_copy_number(std::string(name.substr(found.prefix.size())));
      return found;
    }
    if (fields[i] == "LATE" || (i > 0 && fields[i] == "late")) {
      found.is_late = true;
    } else {
      found.student.append(found.student.empty() ? "" : "_").append(fields[i]);
    }
  }
  return {};
}

// Canvas shows it under the name of the student's own file, so it must read well as that file.
ZipEntry canvas_feedback(const UploadName& name, const std::string& feedback) {
  if (is_archive_name(name.original)) {
    return {name.prefix + "feedback.zip", make_zip({{"feedback.txt", feedback}})};
  }
  std::string comment = "// This is the feedback on your work. It is not your code.\n//\n";
  for (const std::string_view line : lines_of(feedback)) {
    comment += fmt::format("//{}{}\n", line.empty() ? "" : " ", line);
  }
  return {name.prefix + "feedback.cpp", comment};
}

}  // namespace

std::optional<UploadName> parse_upload_name(std::string_view name) {
  const std::optional<UploadName> moodle = parse_moodle(name);
  return moodle ? moodle : parse_canvas(name);
}

std::optional<ZipEntry> feedback_entry(const UploadName& name, const std::string& feedback) {
  if (name.system == System::canvas) {
    return name.attachment.empty() ? std::nullopt : std::optional(canvas_feedback(name, feedback));
  }
  if (name.system == System::moodle) {
    return ZipEntry{fmt::format("{}_{}_assignsubmission_file_/feedback.txt",
                                replace_all(name.student, "_", " "), name.id),
                    feedback};
  }
  return ZipEntry{name.student + "/feedback.txt", feedback};
}

}  // namespace snake::grader
