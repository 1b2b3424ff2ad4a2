// The names that course systems give to what students hand in, and take back as feedback.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "course/zip.hpp"

namespace snake::grader::cohort {

enum class System : std::uint8_t { none, canvas, moodle, blackboard };

std::string_view name_of(System system);

struct UploadName {
  System system = System::none;
  std::string student;  // or group. For Blackboard, the assignment's title and the username
  std::string id{};     // in Moodle this may be a group's, which only the worksheet shows
  bool is_late = false;
  std::string original{};  // the file's own name; empty for a folder of files
  std::string version{};   // Canvas's number for the file, or the time of a Blackboard attempt
  std::string prefix{};    // the name without `original`
};

// Reads the name of a file or a folder at the top of a download from `system`.
std::optional<UploadName> parse_upload_name(System system, std::string_view name);

// Which system made a download with these names at its top.
System system_of(const std::vector<std::string>& names);

// Canvas adds "-1" or a UUID to a file name that the student has used before.
std::string without_copy_number(const std::string& name);

// The starts that all of two or more names share, each ending in one of `separators`. The shortest
// comes first.
std::vector<std::string> shared_prefixes(const std::vector<std::string>& names,
                                         std::string_view separators);

// The file that takes `feedback` back to the student who uploaded `name`. Canvas takes none for a
// text or a link, and Moodle none for its default group.
std::optional<ZipEntry> feedback_entry(const UploadName& name, const std::string& feedback);

}  // namespace snake::grader::cohort
