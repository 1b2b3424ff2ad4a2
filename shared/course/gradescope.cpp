#include "course/gradescope.hpp"

#include <fmt/format.h>

#include "checker/report.hpp"
#include "checker/system.hpp"
#include "course/command.hpp"
#include "course/zip.hpp"
#include "support/text.hpp"

namespace snake::grader {
namespace {

// What the build reads, as CMake lists it. So no answer and no student's variant can go in.
std::vector<fs::path> project_files() {
  std::vector<fs::path> paths;
  const std::string list = replace_all(SNAKE_BUILD_INPUTS, ":", "\n");
  for (const std::string_view name : lines_of(list)) {
    if (!fs::is_directory(project_root() / name)) {
      paths.emplace_back(name);
    }
    for (const HandedIn& file : files_in(project_root() / name)) {
      paths.push_back(fs::path(name) / file.path);
    }
  }
  return paths;
}

}  // namespace

void pack_autograder(fs::path zip, const Exercise& exercise, std::uint64_t seed) {
  if (zip.empty()) {
    zip = path_for_user(build_folder() / fmt::format("gradescope-{}.zip", exercise.name));
  }
  std::vector<NamedFile> inputs = exercise.files;
  std::vector<ZipEntry> entries{{"exercise.json", exercise.json},
                                {"starter.cpp", exercise.scheme.starter},
                                {"seed", fmt::format("{}\n", seed)}};
  for (const OwnGame& game : exercise.scheme.games) {
    entries.push_back({(game.is_hidden ? "hidden/" : "tests/") + game.name, game.text});
  }
  for (const char* script : {"setup.sh", "run_autograder"}) {
    entries.push_back(
        {script, read_file(project_root() / "shared/course/gradescope" / script), true});
  }
  for (const fs::path& path : project_files()) {
    inputs.push_back({"a file of the project", project_root() / path});
    const std::string bytes = read_file(project_root() / path);
    entries.push_back({"project/" + path.string(), bytes, bytes.starts_with("#!")});
  }
  refuse_overwriting({{"--out", zip, files_with("an autograder", "PK", {"run_autograder"})}},
                     inputs);
  expect_writable(zip);
  write_file(zip, make_zip(entries));
  fmt::print(message_stream(zip),
             "Wrote {}. Upload it as the autograder of an assignment worth {} points.\n",
             shown(zip), format_score(blank_report(exercise.scheme).max_score()));
}

}  // namespace snake::grader
