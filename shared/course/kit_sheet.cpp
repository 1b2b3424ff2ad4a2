#include "course/kit_sheet.hpp"

#include "support/text.hpp"

namespace snake::grader {
namespace {

// The new target of a link to a file, or nothing if the link is to go.
using Retarget = std::function<std::optional<std::string>(const fs::path& file)>;

// Changes each [words](target) whose target is a file or a folder. The rest, such as a web address
// or `table[i](x)` in code, stays as it is.
std::string change_links(std::string text, const fs::path& folder, const Retarget& retarget) {
  for (std::size_t middle = text.find("]("); middle != text.npos;
       middle = text.find("](", middle + 1)) {
    const std::size_t start = text.rfind('[', middle);
    const std::size_t target = middle + 2;
    const std::size_t end = text.find(')', target);
    if (start == text.npos || end == text.npos) {
      continue;
    }
    const std::size_t length = text.find_first_of("# )", target) - target;
    const fs::path file = folder / to_path(replace_all(text.substr(target, length), "%20", " "));
    if (std::error_code ignored; length == 0 || !fs::exists(file, ignored)) {
      continue;
    }
    if (const std::optional<std::string> fresh = retarget(file)) {
      text.replace(target, length, replace_all(*fresh, " ", "%20"));
    } else {
      const std::size_t first = start > 0 && text[start - 1] == '!' ? start - 1 : start;
      text.replace(first, end + 1 - first, text.substr(start + 1, middle - start - 1));
      middle = first;
    }
  }
  return text;
}

}  // namespace

std::string carry_links(const std::string& sheet, const fs::path& sheet_folder,
                        const KitPlace& place_of, KitFiles& files) {
  std::map<std::string, fs::path> pages;
  const auto carry = [&](const fs::path& file, bool takes_pages) -> std::optional<std::string> {
    std::optional<std::string> place = fs::is_regular_file(file) ? place_of(file) : std::nullopt;
    if (!place || files.contains(*place)) {
      return place;
    }
    if (file.extension() == ".md") {
      if (!takes_pages) {
        return std::nullopt;
      }
      pages[*place] = file;
    }
    files[*place] = read_file(file);
    return place;
  };

  std::string result =
      change_links(sheet, sheet_folder, [&](const fs::path& file) { return carry(file, true); });
  for (const auto& page : pages) {
    const fs::path folder_in_kit = fs::path(page.first).parent_path();
    const auto retarget = [&](const fs::path& file) -> std::optional<std::string> {
      if (const std::optional<std::string> place = carry(file, false)) {
        return fs::path(*place).lexically_relative(folder_in_kit).generic_string();
      }
      return std::nullopt;
    };
    files[page.first] = change_links(files[page.first], page.second.parent_path(), retarget);
  }
  return result;
}

}  // namespace snake::grader
