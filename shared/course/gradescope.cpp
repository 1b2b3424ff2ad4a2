#include "course/gradescope.hpp"

#include <fmt/format.h>

#include "toolchain.hpp"

namespace snake::grader {

void pack_autograder(const fs::path& zip, const Settings& settings) {
  expect_writable(zip);
  const ScratchFolder scratch;
  const fs::path content = scratch.path() / "content";
  const fs::path root = project_root();

  // A list of what goes in, and not of what stays out, so that no stray answer can follow.
  for (const char* name : {"CMakeLists.txt", "CMakePresets.json", "LICENSE", "run", ".cmake",
                           "shared", "variants/CMakeLists.txt", "variants/array", "variants/singly",
                           "variants/doubly", "variants/ring", "variants/starter"}) {
    const fs::path copy = content / "project" / name;
    fs::create_directories(copy.parent_path());
    fs::copy(root / name, copy, fs::copy_options::recursive);
  }
  for (const char* script : {"setup.sh", "run_autograder"}) {
    fs::copy(root / "shared/course/gradescope" / script, content / script);
    fs::permissions(content / script, fs::perms{0755});
  }
  write_file(content / "exercise.json", settings.exercise.text);
  write_file(content / "seed", fmt::format("{}\n", settings.seed));

  const Ending ending =
      run_child({toolchain::kCMake, "-E", "tar", "cf", "../autograder.zip", "--format=zip",
                 "setup.sh", "run_autograder", "exercise.json", "seed", "project"},
                content, {.seconds = 60, .file_bytes = 256 * kMegabyte});
  if (!ending.succeeded()) {
    throw std::runtime_error(fmt::format("CMake could not make the zip file: {}", ending.output));
  }
  write_file(zip, read_file_or_empty(scratch.path() / "autograder.zip"));
}

}  // namespace snake::grader
