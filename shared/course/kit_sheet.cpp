#include "course/kit_sheet.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "markdown/markdown.hpp"
#include "submission/places.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace snake::grader {
namespace {

using Place = std::optional<std::string>;

// The path from `folder` to a file inside it, or "" for any other file. Links are followed.
std::string path_inside(const fs::path& folder, const fs::path& file) {
  const std::string path = folder.empty() ? "" : fs::relative(file, folder).generic_string();
  return path.starts_with("../") ? "" : path;
}

bool is_published(const fs::path& path) {
  const std::string folder = path.parent_path().generic_string();
  const std::vector<std::string> variants = items_of(SNAKE_PUBLISHED_VARIANTS);
  return path == "variants/README.md" || folder.starts_with("shared/") ||
         (folder == "docs" && path.extension() != ".cpp") || folder == "docs/examples" ||
         std::count(variants.begin(), variants.end(), folder) > 0;
}

// Where a file goes in the kit. The file's real name decides, and not that of a link to it.
Place place_of(const fs::path& file, const Exercise& exercise, const Pack& kit) {
  const std::string own = path_inside(exercise.folder, file);
  if (own.empty()) {
    const std::string path = path_inside(project_root(), file);
    return is_published(path) ? Place("snake-suite/" + path) : std::nullopt;
  }
  if (own == "starter.cpp" || own == "sheet.md") {
    return own == "sheet.md" ? own : "snake.cpp";
  }
  const auto is_it = [&](const std::string& name) {
    return to_path(name).lexically_normal() == own;
  };
  if (std::ranges::any_of(exercise.handed_out, is_it)) {
    return own;
  }
  const bool is_picture = is_one_of(lower_case(fs::path(own).extension().string()),
                                    {".gif", ".jpeg", ".jpg", ".png", ".svg", ".webp"});
  const std::string place = "snake-suite/exercise/" + own;
  const bool may_go = kit.files.contains(place) || (is_picture && !own.starts_with("hidden/"));
  return may_go ? Place(place) : std::nullopt;
}

// A page that the sheet links to comes along, but no page that only such a page links to.
std::string carry_links(const std::string& text, const fs::path& folder, const std::string& page,
                        const Exercise& exercise, Pack& kit) {
  return markdown::redirect_links(text, [&](const markdown::FileLink& link) -> Place {
    const fs::path file = folder / to_path(link.path);
    std::error_code missing;
    const Place place =
        fs::is_regular_file(file, missing) ? place_of(file, exercise, kit) : std::nullopt;
    const bool is_new = place && !kit.files.contains(*place);
    const bool is_page = place && place->ends_with(".md");
    const bool is_own_picture = is_new && place->starts_with("snake-suite/exercise/");
    if (!place || (is_new && is_page && page != "sheet.md") ||
        (is_own_picture && !link.is_picture)) {
      if (page == "sheet.md") {
        print_to_stderr(fmt::format("The sheet links to {}, which stays out of the kit.",
                                    printable(link.path)));
      }
      return std::nullopt;
    }
    if (is_new) {
      kit.copy(file, *place);
    }
    if (is_new && is_page) {
      kit.files[*place] = carry_links(read_text(file), file.parent_path(), *place, exercise, kit);
    }
    return markdown::escape_address(
        fs::path(*place).lexically_relative(fs::path(page).parent_path()).generic_string());
  });
}

// A sheet is written for the whole project, where a student works through ./run.
std::string adapt_commands(std::string sheet) {
  if (const std::size_t start = sheet.find("\n./run new "); start != sheet.npos) {
    const std::string_view rest = after(sheet, "\n./run new ");
    const std::string own_file =
        fmt::format("variants/students/{}/snake.cpp", rest.substr(0, rest.find(' ')));
    const std::size_t end = sheet.find("\n```", start);
    if (sheet.find('\n', sheet.rfind("```", start)) == start && end != sheet.npos) {
      sheet.replace(start, end - start,
                    "\ncmake -B build\ncmake --build build --parallel 2\nbuild/check");
    }
    sheet = replace_all(sheet, own_file, "snake.cpp");
  }
  if (has(sheet, "./run ")) {
    sheet.insert(
        sheet.starts_with('#') ? sheet.find('\n') + 1 : 0,
        "\n> [README.md](README.md) says how to check and play your snake with this kit.\n"
        "> A command that starts with `./run` needs the whole project, not only the kit.\n\n");
  }
  return sheet;
}

}  // namespace

void add_sheet(const std::string& sheet, const Exercise& exercise, Pack& kit) {
  kit.files["sheet.md"] = "";  // so that a link to the sheet itself finds it
  const fs::path folder = exercise.files.front().path.parent_path();
  kit.files["sheet.md"] = adapt_commands(carry_links(sheet, folder, "sheet.md", exercise, kit));
}

}  // namespace snake::grader
