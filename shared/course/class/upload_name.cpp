#include "course/class/upload_name.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <regex>

#include "support/text.hpp"

namespace snake::grader::cohort {
namespace {

// "name[_LATE]_USERID_ATTACHMENTID_original", or "[LATE_]anon_ID_ATTACHMENTID_original". A text or
// a link takes the place of the last two.
std::optional<UploadName> parse_canvas(const std::string& name) {
  static const std::regex kForm(R"(^((LATE_)?(?:(anon)_([[:alnum:]]+)|(.*?)(_LATE|_late)?_(\d+))_)"
                                R"((?:(\d+)_|(?=(?:text|link)\.html$)))(.+))");
  std::smatch part;
  if (!std::regex_match(name, part, kForm)) {
    return {};
  }
  return UploadName{.system = System::canvas,
                    .student = part.str(3) + part.str(5),
                    .id = part.str(4) + part.str(7),
                    .is_late = part[2].matched || part[6].matched,
                    .original = part[9],
                    .version = part[8],
                    .prefix = part[1]};
}

// "Full Name_ID_assignsubmission_file", and then perhaps "_" and the file's own name.
std::optional<UploadName> parse_moodle(const std::string& name) {
  static const std::regex kForm(R"((.*?)(?:_(\d+))?_assignsubmission_[^_]+_?(.*))");
  std::smatch part;
  if (!std::regex_match(name, part, kForm)) {
    return {};
  }
  return UploadName{
      .system = System::moodle, .student = part[1], .id = part[2], .original = part[3]};
}

// "Title_USERNAME_attempt_TIME_original". The attempt's receipt has ".txt" after the time.
std::optional<UploadName> parse_blackboard(const std::string& name) {
  static const std::regex kForm(R"((.+?)_attempt_(\d{4}(?:-\d\d){5})(?:\.txt|_(.+)))");
  std::smatch part;
  if (!std::regex_match(name, part, kForm)) {
    return {};
  }
  return UploadName{
      .system = System::blackboard, .student = part[1], .original = part[3], .version = part[2]};
}

// A student can name a file lab_3_2026_sa.cpp. So every name must fit, and fit the others: in
// Canvas an id is one person's, and a file's number is one file's.
bool is_from_canvas(const std::vector<std::string>& names) {
  std::map<std::string, std::string> students;
  std::map<std::string, std::string> files;
  return !names.empty() && std::all_of(names.begin(), names.end(), [&](const std::string& text) {
    const std::optional<UploadName> name = parse_upload_name(System::canvas, text);
    if (!name) {
      return false;
    }
    const std::string stem = name->original.substr(0, name->original.find('.'));
    return students.emplace(name->id, name->student).first->second == name->student &&
           (name->version.empty() || files.emplace(name->version, stem).first->second == stem);
  });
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

std::string_view name_of(System system) {
  constexpr std::array kNames{"no course system", "Canvas", "Moodle", "Blackboard"};
  return kNames.at(static_cast<std::size_t>(system));
}

std::optional<UploadName> parse_upload_name(System system, std::string_view name) {
  constexpr std::size_t kLongest = 1000;  // std::regex takes stack for each character
  if (system == System::none || name.size() > kLongest) {
    return {};
  }
  const std::array parsers{parse_canvas, parse_moodle, parse_blackboard};
  return parsers.at(static_cast<std::size_t>(system) - 1)(std::string(name));
}

System system_of(const std::vector<std::string>& names) {
  for (const System system : {System::moodle, System::blackboard}) {
    const auto fits = [&](const std::string& name) {
      return parse_upload_name(system, name).has_value();
    };
    if (2 * std::count_if(names.begin(), names.end(), fits) >=
        std::max<std::ptrdiff_t>(std::ssize(names), 1)) {
      return system;
    }
  }
  return is_from_canvas(names) ? System::canvas : System::none;
}

std::string without_copy_number(const std::string& name) {
  static const std::regex kCopy(
      R"((.+?)-(?:[[:xdigit:]]{8}(?:-?[[:xdigit:]]{4}){3}-?[[:xdigit:]]{12}|\d{1,3})(\.[^-]*))");
  std::smatch part;
  return std::regex_match(name, part, kCopy) ? part.str(1) + part.str(2) : name;
}

std::vector<std::string> shared_prefixes(const std::vector<std::string>& names,
                                         std::string_view separators) {
  std::vector<std::string> prefixes;
  if (names.size() > 1) {
    const auto [first, last] = std::minmax_element(names.begin(), names.end());
    for (std::size_t i = 0; i < first->size() && (*first)[i] == (*last)[i]; ++i) {
      if (has(separators, first->substr(i, 1))) {
        prefixes.push_back(first->substr(0, i + 1));
      }
    }
  }
  return prefixes;
}

std::optional<ZipEntry> feedback_entry(const UploadName& name, const std::string& feedback) {
  if (name.system == System::canvas) {
    return name.version.empty() ? std::nullopt : std::optional(canvas_feedback(name, feedback));
  }
  if (name.system != System::moodle) {
    return ZipEntry{name.student + "/feedback.txt", feedback};
  }
  const std::string path = fmt::format("{}_{}_assignsubmission_file_/feedback.txt",
                                       replace_all(name.student, "_", " "), name.id);
  return name.id.empty() ? std::nullopt : std::optional(ZipEntry{path, feedback});
}

}  // namespace snake::grader::cohort
