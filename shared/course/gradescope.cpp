#include "course/gradescope.hpp"

#include <fmt/format.h>

#include "course/command.hpp"
#include "course/packing.hpp"
#include "feedback/formats.hpp"
#include "submission/places.hpp"

namespace snake::grader {
namespace {

bool is_autograder(const fs::path& zip) {
  const PackedFiles files = sources_in_zip(zip);
  return files.contains("run_autograder") && files.contains("project/shared/core/snake.hpp");
}

}  // namespace

void pack_autograder(fs::path zip, const Exercise& exercise, std::uint64_t seed) {
  if (zip.empty()) {
    zip = path_for_user(build_folder() / fmt::format("gradescope-{}.zip", exercise.name));
  }
  Pack autograder;
  autograder.add_exercise(exercise, "", true);
  autograder.files["seed"] = fmt::format("{}\n", seed);
  autograder.copy(project_root() / "shared/course/gradescope", "");
  for (const std::string& name : items_of(SNAKE_BUILD_INPUTS)) {
    autograder.copy(project_root() / name, "project/" + name);
  }
  autograder.write(zip, {"an autograder", is_autograder});
  fmt::print(message_stream(zip),
             "Wrote {}. Upload it as the autograder of an assignment worth {} points.\n",
             shown(zip), format_score(blank_report(exercise.scheme).max_score()));
}

}  // namespace snake::grader
