#include "site/public_files.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "support/text.hpp"

namespace snake::site {
namespace {

bool is_inside(const fs::path& folder, const fs::path& file) {
  return std::mismatch(folder.begin(), folder.end(), file.begin(), file.end()).first ==
         folder.end();
}

bool is_listed(const fs::path& exercise, const fs::path& part) {
  const auto json = nlohmann::json::parse(read_text(exercise / "exercise.json"), nullptr,
                                          /*allow_exceptions=*/false, /*ignore_comments=*/true);
  if (!json.contains("files")) {
    return false;
  }
  return std::any_of(json["files"].begin(), json["files"].end(), [&](const nlohmann::json& name) {
    return name.is_string() && to_path(name.get<std::string>()).lexically_normal() == part;
  });
}

bool is_picture_file(const fs::path& file) {
  return is_one_of(lower_case(shown(file.extension())),
                   {".svg", ".png", ".jpg", ".jpeg", ".gif", ".webp"});
}

bool is_public_place(const fs::path& root, const fs::path& file, const fs::path& shown_by) {
  if (file.empty() || !is_one_of(shown(*file.begin()), {"docs", "variants", "shared", "bench"}) ||
      is_inside("variants/students", file)) {
    return false;
  }
  for (fs::path folder = file.parent_path(); !folder.empty(); folder = folder.parent_path()) {
    if (fs::exists(root / folder / "exercise.json")) {
      const fs::path part = file.lexically_relative(folder);
      return part == "starter.cpp" || part == "sheet.md" || part == "tests" ||
             (part.parent_path() == "tests" && lower_case(shown(part.extension())) == ".snake") ||
             (shown_by == folder / "sheet.md" && is_picture_file(part)) ||
             is_listed(root / folder, part);
    }
  }
  return true;
}

}  // namespace

bool is_public(const fs::path& root, const fs::path& file, const fs::path& shown_by) {
  // A link is no way round the rule.
  return is_public_place(root, file.lexically_normal(), shown_by) &&
         is_public_place(root, fs::relative(root / file, root), shown_by);
}

}  // namespace snake::site
