// The names that Canvas and Moodle give to what students hand in, and take back as feedback.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "course/zip.hpp"

namespace snake::grader {

enum class System : std::uint8_t { none, canvas, moodle };

struct UploadName {
  System system = System::none;
  std::string student;
  std::string id{};
  bool is_late = false;
  std::string original{};    // the file's own name; empty for a folder of files
  std::string attachment{};  // Canvas's number for the file; empty for a text or a link
  std::string prefix{};      // the name without `original`
};

// Reads the name of a file or a folder at the top of a download.
std::optional<UploadName> parse_upload_name(std::string_view name);

// The file that takes `feedback` back to the student who uploaded `name`. Canvas cannot return one
// for a text or a link.
std::optional<ZipEntry> feedback_entry(const UploadName& name, const std::string& feedback);

}  // namespace snake::grader
