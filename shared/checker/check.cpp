#include "checker/check.hpp"

#include <fmt/format.h>

#include <array>

#include "checker/runner.hpp"
#include "submission/places.hpp"
#include "submission/recipe.hpp"
#include "support/hash.hpp"
#include "support/text.hpp"
#include "toolchain.hpp"

namespace snake::grader {
namespace {

// The library and the precompiled header of each build have its name.
constexpr std::array<const char*, 2> kBuilds{"checking", "measuring"};

Built build(const Recipe& recipe, const std::string& name) {
  const Words flags = words_of(toolchain::kMarking) +
                      words_of(name == kBuilds[0] ? toolchain::kChecking : toolchain::kMeasuring) +
                      Words{"-isystem", (project_root() / "shared/harness/include").string()};
  return recipe.build(flags, name, name + ".o", library_folder() / (name + ".hpp"));
}

Programs programs_of(const Built& checking, const Built& measuring) {
  return {checking.path,
          measuring.path,
          fs::path(checking.path).concat(".o"),
          toolchain::kNm,
          std::string(kSourceFolder),
          toolchain::kHasSanitizers};
}

Facts build_and_examine(const Submission& submission, const Settings& settings) {
  const ScratchFolder scratch;
  const Recipe recipe(submission, scratch.path(), settings.is_confined);
  std::array<Built, 2> builds;
  in_parallel(toolchain::kCanCount ? 2 : 1, settings.jobs, [&](std::size_t i) {
    if (settings.jobs > 1 || i == 0 || !builds[0].path.empty()) {
      builds.at(i) = build(recipe, kBuilds.at(i));
    }
  });
  const Built& built = !builds[0].path.empty() && builds[1].path.empty() && toolchain::kCanCount
                           ? builds[1]
                           : builds[0];
  Facts facts{.build = {built.timed_out ? Outcome::timed_out : Outcome::compile_error}};
  if (!built.path.empty()) {
    facts = examine(programs_of(builds[0], builds[1]), settings);
  }
  facts.build.output = built.output;
  facts.build.is_link_error = built.is_link_error;
  facts.build.was_helped = built.was_helped;
  return facts;
}

[[noreturn]] void blame_machine(std::string_view action, std::string_view output) {
  std::string cause = machine_troubles();
  if (cause.empty()) {
    cause = output.empty() ? "Programs may not be allowed in the temporary folder: set TMPDIR."
                           : replace_all(excerpt(output, 3), "\n", " ");
  }
  throw MachineFault(
      fmt::format("this machine cannot {} correct code, so nothing was marked. {}", action, cause));
}

}  // namespace

Facts observe(const Submission& submission, const Settings& settings) {
  if (!submission.problem.empty()) {
    return {.build = {Outcome::no_source_file}};
  }
  Facts facts = build_and_examine(submission, settings);
  // A compiler that names none of the student's files, or a disk that fills in the middle of a
  // check, can look like any fault of the code.
  const bool is_unexplained =
      facts.build.outcome == Outcome::compile_error && !has(facts.build.output, kSourceFolder);
  const bool has_failed = facts.build.outcome != Outcome::passed || !facts.faults.empty();
  if (is_unexplained || facts.died_without_a_word || (has_failed && !machine_troubles().empty())) {
    require_working_machine(settings.is_confined);
  }
  return facts;
}

void require_working_machine(bool is_confined) {
  const ScratchFolder scratch;
  const Submission starter = load_submission(project_root() / "variants/starter/snake.cpp");
  const Built built = build(Recipe(starter, scratch.path(), is_confined), kBuilds[0]);
  if (built.path.empty()) {
    blame_machine("compile", built.output);
  }
  const Programs programs = programs_of(built, {});
  const Settings settings{.seconds = 120, .is_confined = is_confined};
  if (const Run run = Runner(programs, settings).run({.tests = {0}}); !run.ending.passed()) {
    blame_machine("run", run.output);
  }
}

void require_full_toolchain() {
  if (!toolchain::kCanCount || !toolchain::kHasSanitizers) {
    throw MachineFault(fmt::format(
        "the compiler {}, so its marks would be wrong. Build the project with g++ 11 or newer, or "
        "with clang and its sanitizers (on Debian, the package libclang-rt-dev)",
        toolchain::kCanCount ? "has no AddressSanitizer" : "cannot count work"));
  }
}

std::uint64_t toolchain_hash() {
  std::vector<fs::path> files{own_program(), library_folder() / "checking.o",
                              library_folder() / "measuring.o"};
  for (const HandedIn& header : files_in(project_root() / "shared/core")) {
    files.push_back(project_root() / "shared/core" / header.path);
  }
  std::string all = toolchain::kCompilerVersion;
  for (const fs::path& file : files) {
    all += fmt::format(" {:x}", stable_hash(read_file_or_empty(file, 256 * kMebibyte)));
  }
  return stable_hash(all);
}

}  // namespace snake::grader
