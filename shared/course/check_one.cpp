#include "course/check_one.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "feedback/formats.hpp"
#include "process/sandbox.hpp"
#include "submission/places.hpp"
#include "support/text.hpp"

namespace snake::grader {
namespace {

// In a folder, every file that may be code counts, whichever one is checked.
std::vector<NamedFile> inputs_of(const NamedSource& source, const Submission& submission,
                                 const Exercise& exercise) {
  const std::string role = "the code that is being checked";
  std::vector<NamedFile> inputs = exercise.files;
  inputs.push_back({role, source.path});
  for (const SourceFile& file : submission.files) {
    inputs.push_back({role, file.name});
  }
  for (const HandedIn& file : files_in(source.path)) {
    if (fs::path(file.path).extension() != ".json") {
      inputs.push_back({"a file of the submission", source.path / file.path});
    }
  }
  return inputs;
}

void write_file(const fs::path& path, std::string_view text) {
  make_folder_for(path);
  replace_file(path, text);
}

// ./run debug starts from this game.
void save_first_failure(const Report& report, const fs::path& file) {
  const auto has_game = [](const Part& part) { return !part.finding.game.empty(); };
  if (const auto part = std::find_if(report.parts.begin(), report.parts.end(), has_game);
      part != report.parts.end()) {
    write_file(file, part->finding.game);
  } else {
    std::error_code ignored;
    fs::remove(file, ignored);
  }
}

}  // namespace

int check_one(const std::string& name, const fs::path& json, const MarkingFlags& flags) {
  const Exercise exercise = load_exercise(flags.exercise);
  Settings settings = settings_from(flags, exercise);
  const NamedSource source = find_source(name);
  const Submission submission = load_submission(source.path);
  if (!json.empty()) {
    refuse_overwriting({{"--json", json,
                         files_with("the results of a check", "{",
                                    {"\"tests\"", "\"extra_data\"", "\"cost_method\""})}},
                       inputs_of(source, submission, exercise));
    make_folder_for(json);
    check_writable(json);
  }
  if (settings.is_confined) {
    require_sandbox();
  }

  fmt::print(stderr, "Checking {}\n\n", printable(submission.name));
  Report report = check(submission, settings);
  if (!report.is_final) {
    fmt::print(stderr, "It ran out of time. Trying once more, one process at a time.\n\n");
    settings.jobs = 1;
    report = check(submission, settings);
  }
  if (!json.empty()) {
    write_file(json, format_json(report));
  }

  const fs::path folder = build_folder() / "check" / source.name;
  const auto save_game = [&](const Part& part) {
    const fs::path file = folder / (part.name + ".snake");
    write_file(file, part.finding.game);
    return path_for_user(file);
  };
  save_first_failure(report, folder / "failure.snake");
  const GameAccess access{is_installed() ? "snake-trace" : run_command() + " trace",
                          shell_word(source.is_variant ? source.name : submission.name), save_game};
  fmt::print(message_stream(json), "{}", format_text(report, access));
  return report.passed() ? 0 : 1;
}

}  // namespace snake::grader
