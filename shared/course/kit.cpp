#include "course/kit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "checker/report.hpp"
#include "checker/system.hpp"
#include "course/command.hpp"
#include "course/kit_sheet.hpp"
#include "course/zip.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace snake::grader {
namespace {

// The folders of shared/ that the game and the check are made of, each after those that it uses.
constexpr std::array kKitModules{"core",   "support", "game", "gamefile",   "console",
                                 "replay", "tui",     "app",  "conformance"};

struct HeaderLibrary {
  const char* headers;
  const char* debian_package;
};
constexpr std::array<HeaderLibrary, 5> kKitLibraries{{{"fmt", "libfmt-dev"},
                                                      {"CLI", "libcli11-dev"},
                                                      {"nlohmann", "nlohmann-json3-dev"},
                                                      {"utf8", "libutfcpp-dev"},
                                                      {"utf8proc_tables", "libutf8proc-dev"}}};

// The path from `folder` to a file inside it, or "" for any other file. Links are followed.
std::string path_inside(const fs::path& folder, const fs::path& file) {
  const std::string path = fs::relative(file, folder).generic_string();
  return path.starts_with("..") ? "" : path;
}

fs::path find_headers(const HeaderLibrary& library) {
  const std::string folders = replace_all(SNAKE_LIBRARY_FOLDERS, ":", "\n");
  for (const std::string_view folder : lines_of(folders)) {
    if (!folder.empty() && fs::is_directory(fs::path(folder) / library.headers)) {
      return fs::canonical(fs::path(folder) / library.headers);
    }
  }
  throw std::runtime_error(fmt::format("cannot find the headers {}/ for the kit", library.headers));
}

// What the grader gives marks for and the kit cannot judge.
std::string describe_unmeasured(const Scheme& scheme) {
  std::string list;
  for (const Bound& bound : scheme.bounds) {
    list += fmt::format("- {} ({} marks)\n", bound.name, format_score(bound.weight));
  }
  if (std::any_of(scheme.games.begin(), scheme.games.end(),
                  [](const OwnGame& game) { return game.is_hidden; })) {
    list += "- your lecturer's hidden games (a part of the stage `tests`)\n";
  }
  if (scheme.structure) {
    list += fmt::format("- whether your snake is {}\n", scheme.structure->name);
  }
  if (!scheme.forbidden.empty()) {
    list += "- whether you use a container that the sheet forbids\n";
  }
  return "This kit checks that your snake plays correctly. It gives no mark, and it cannot "
         "measure:\n\n" +
         list + "- some memory errors, such as `delete` for `delete[]`, which the grader finds\n";
}

// A sheet is written for the whole project, where a student works through ./run.
std::string adapt_sheet(std::string sheet) {
  if (const std::size_t command = sheet.find("\n./run new "); command != sheet.npos) {
    const std::size_t fence = sheet.rfind("```", command);
    const std::size_t start = sheet.find('\n', fence);
    const std::size_t end = sheet.find("\n```", command);
    const std::string_view rest = after(sheet, "\n./run new ");
    const std::string own_file =
        fmt::format("variants/students/{}/snake.cpp", rest.substr(0, rest.find_first_of(" \r")));
    if (start == command && end != sheet.npos) {
      sheet.replace(start, end - start,
                    "\ncmake -B build\ncmake --build build --parallel 2\n"
                    "ctest --test-dir build -C Debug --output-on-failure");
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

class Kit {
 public:
  explicit Kit(const Exercise& exercise)
      : exercise_(exercise),
        exercise_file_(exercise.files.front().path),
        inputs_(exercise.files),
        title_(exercise.scheme.title.empty() ? exercise.name : exercise.scheme.title) {
    add_project();
    add_libraries();
    add_exercise();
    add_sheet();
  }

  const KitFiles& files() const { return files_; }
  const std::vector<NamedFile>& inputs() const { return inputs_; }

 private:
  std::string read(const fs::path& file) {
    inputs_.push_back({"a file of the kit", file});
    return read_file(file);
  }

  std::string read_template(const char* name) {
    return read(project_root() / "shared/course/kit" / name);
  }

  void add_folder(const fs::path& folder, const std::string& place) {
    for (const HandedIn& file : files_in(folder)) {
      files_[place + "/" + file.path] = read(folder / file.path);
    }
  }

  void add_project() {
    std::string modules;
    for (const std::string module : kKitModules) {
      add_folder(project_root() / "shared" / module, "snake-suite/shared/" + module);
      modules += (modules.empty() ? "" : " ") + module;
    }
    for (const std::string name : {".cmake/Settings.cmake", ".cmake/Variants.cmake",
                                   ".cmake/Targets.cmake", ".cmake/Unity.cmake", "LICENSE"}) {
      files_["snake-suite/" + name] = read(project_root() / name);
    }
    for (const std::string name : {".devcontainer/devcontainer.json", ".devcontainer/Dockerfile"}) {
      files_[name] = read(project_root() / name);
    }
    const std::string build = replace_all(read_template("suite.cmake.in"), "@MODULES@", modules);
    files_["snake-suite/CMakeLists.txt"] = replace_all(build, "@VERSION@", SNAKE_VERSION);
    files_["snake-suite/check.cpp"] = read_template("check.cpp");
    files_[".gitignore"] = read_template("gitignore");
  }

  // The headers that this program was built with, and each library's licence if it is installed.
  void add_libraries() {
    for (const HeaderLibrary& library : kKitLibraries) {
      const fs::path headers = find_headers(library);
      const std::string place = fmt::format("snake-suite/libraries/{}", library.headers);
      add_folder(headers, place);
      const fs::path prefix = headers.parent_path().parent_path();
      for (const fs::path& licence : {prefix / "share/doc" / library.debian_package / "copyright",
                                      prefix / "LICENSE", prefix / "LICENSE.MIT"}) {
        if (fs::is_regular_file(licence)) {
          files_[place + "/LICENSE"] = read(licence);
          break;
        }
      }
    }
  }

  void add_exercise() {
    const Scheme& scheme = exercise_.scheme;
    files_["snake.cpp"] = scheme.starter;
    std::string stages;
    for (const Stage stage : conformance::kStages) {
      stages += fmt::format(" {}", name_of(stage));
    }
    for (const OwnGame& game : scheme.games) {
      if (!game.is_hidden) {
        files_["snake-suite/tests/" + game.name] = game.text;
        stages += stages.ends_with(" tests") ? "" : " tests";
      }
    }
    const std::string unmeasured = describe_unmeasured(scheme);
    files_["CMakeLists.txt"] = replace_all(read_template("top.cmake.in"), " @STAGES@", stages);
    files_["snake-suite/not-measured.txt"] = unmeasured;
    files_["README.md"] = replace_all(replace_all(read_template("README.md.in"), "@TITLE@", title_),
                                      "@NOT_MEASURED@\n", unmeasured);
  }

  void add_sheet() {
    std::string sheet = exercise_.sheet;
    // The sheet of a single file of format 1 lies beside it.
    if (const fs::path beside = fs::path(exercise_file_).replace_extension(".md");
        sheet.empty() && fs::is_regular_file(beside)) {
      sheet = utf16_to_utf8(read(beside));
    }
    if (sheet.empty()) {
      print_to_stderr("The exercise has no sheet.md, so the kit's sheet has only its title.");
      sheet = fmt::format("# {}\n\nYour lecturer will tell you the task.\n", title_);
    }
    const auto place = [this](const fs::path& file) {
      inputs_.push_back({"a file that the sheet links to", file});
      return place_of(file);
    };
    files_["sheet.md"] =
        adapt_sheet(carry_links(sheet, exercise_file_.parent_path(), place, files_));
  }

  // An answer or a hidden game, of this exercise or of any other, by whatever name it is reached.
  bool is_secret(const fs::path& file) const {
    const auto is_named_as_one = [&](const fs::path& path) {
      const fs::path from_exercise = path.lexically_relative(exercise_file_.parent_path());
      return path.stem() == "answer" ||
             std::any_of(from_exercise.begin(), from_exercise.end(), [](const fs::path& part) {
               return part == "hidden" || part == "answers";
             });
    };
    return is_named_as_one(file.lexically_normal()) || is_named_as_one(fs::canonical(file)) ||
           std::any_of(exercise_.files.begin(), exercise_.files.end(), [&](const NamedFile& part) {
             return is_named_as_one(part.path) && is_same_file(part.path, file);
           });
  }

  std::optional<std::string> place_of(const fs::path& file) const {
    const fs::path folder = exercise_file_.parent_path();
    if (is_secret(file)) {
      return std::nullopt;
    }
    if (is_same_file(file, folder / "starter.cpp")) {
      return "snake.cpp";
    }
    if (is_same_file(file, folder / "sheet.md")) {
      return "sheet.md";
    }
    if (const std::string path = path_inside(folder, file); !path.empty()) {
      return "snake-suite/exercise/" + path;
    }
    const std::string path = path_inside(project_root(), file);
    const auto is_in = [&](const char* start) { return path.starts_with(start); };
    if ((is_in("docs/") && !is_in("docs/exercises/")) || is_in("shared/") ||
        (is_in("variants/") && !is_in("variants/students/"))) {
      return "snake-suite/" + path;
    }
    return std::nullopt;
  }

  const Exercise& exercise_;
  fs::path exercise_file_;
  std::vector<NamedFile> inputs_;
  std::string title_;
  KitFiles files_;
};

}  // namespace

void pack_kit(fs::path zip, const Exercise& exercise) {
  if (zip.empty()) {
    zip = path_for_user(build_folder() / fmt::format("kit-{}.zip", exercise.name));
  }
  const Kit kit(exercise);
  refuse_overwriting({{"--out", zip, files_with("a kit", "PK", {"snake-suite/"})}}, kit.inputs());
  expect_writable(zip);
  std::vector<ZipEntry> entries;
  for (const auto& [path, bytes] : kit.files()) {
    entries.push_back({path, bytes});
  }
  write_file(zip, make_zip(entries));
  fmt::print(message_stream(zip), "Wrote {}. It holds no answer and no hidden game.\n", shown(zip));
}

}  // namespace snake::grader
