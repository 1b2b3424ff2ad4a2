#include "course/gradescope.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "course/class/checking.hpp"
#include "course/class/download.hpp"
#include "course/packing.hpp"
#include "submission/places.hpp"
#include "support/text.hpp"

namespace snake::grader {
namespace {

constexpr int kExitTimedOut = 124;

bool is_autograder(const fs::path& zip) {
  const PackedFiles files = sources_in_zip(zip);
  return files.contains("run_autograder") && files.contains("project/shared/core/snake.hpp");
}

// Students practise on seed 1, which was also the default of release 1.
std::string seed_in(const fs::path& zip) {
  const std::string seed =
      fs::is_regular_file(zip) && fs::file_size(zip) > 0 ? sources_in_zip(zip)["seed"] : "";
  return seed == "1\n" ? "" : seed;
}

struct Marked {
  cohort::Result result;
  nlohmann::ordered_json json;
};

// By the same steps as `grade` takes for each student.
Marked mark_submission(const fs::path& folder, const Exercise& exercise) {
  MarkingFlags flags;
  flags.seed = replace_all(read_file(folder / "source/seed"), "\n", "");
  flags.is_confined = true;
  flags.jobs = 1;  // a container may get half a core, however many it can see
  const cohort::Checking checking(exercise, settings_from(flags, exercise), {folder / "source"});
  const Submission submission =
      cohort::submission_of(cohort::read_work(folder / "submission"), exercise.scheme.starter);
  const fs::path out = folder / "results/check";
  cohort::Result result = checking.check_into(submission, out);
  return {std::move(result), nlohmann::ordered_json::parse(read_file(out / "results.json"))};
}

// A hidden game can change any part's mark, so every part waits until marks are published. What
// shows before then comes from a check that never saw those games.
nlohmann::ordered_json hide(nlohmann::ordered_json results, const std::string& open_feedback) {
  if (const std::string remarks = results.value("output", ""); !remarks.empty()) {
    results["tests"].push_back({{"name", "with the hidden games"}, {"output", remarks}});
  }
  for (nlohmann::ordered_json& test : results["tests"]) {
    test["visibility"] = "after_published";
  }
  results["output"] =
      "This is without your lecturer's hidden games. Your mark, which includes them, appears when "
      "marks are published.\n\n" +
      open_feedback;
  results["output_format"] = "text";
  return results;
}

}  // namespace

void pack_autograder(fs::path zip, const Exercise& exercise, const std::string& seed) {
  if (zip.empty()) {
    zip = path_for_user(build_folder() / fmt::format("gradescope-{}.zip", exercise.name));
  }
  Pack autograder;
  autograder.add_exercise(exercise, "exercise/", true);
  autograder.copy(project_root() / "shared/course/gradescope", "");
  for (const std::string& name : items_of(SNAKE_BUILD_INPUTS)) {
    autograder.copy(project_root() / name, "project/" + name);
  }
  refuse_overwriting({{"--out", zip, {"an autograder", is_autograder}}}, autograder.inputs);
  autograder.files["seed"] = fmt::format("{}\n", choose_seed(seed, seed_in(zip)));
  autograder.write(zip);
  cohort::ClassMarks marks({}, "");
  cohort::take_scheme(exercise.scheme, marks);
  fmt::print(message_stream(zip),
             "Wrote {}. Upload it as the autograder of an assignment worth {:g} points.\n",
             shown(zip), marks.max_score);
}

int autograde(const fs::path& folder) {
  const Exercise whole = load_exercise(fs::absolute(folder / "source/exercise").string());
  Exercise open = whole;
  const bool has_hidden_games =
      std::erase_if(open.scheme.games, [](const OwnGame& game) { return game.is_hidden; }) > 0;
  if (open.scheme.games.empty()) {
    open.scheme.weights.erase(Stage::tests);
  }
  // The open check comes first, so the student's code has nothing hidden to carry into it.
  Marked marked = mark_submission(folder, open);
  if (has_hidden_games && marked.result.is_final) {
    const std::string open_feedback = marked.result.feedback;
    marked = mark_submission(folder, whole);
    marked.json = hide(marked.json, open_feedback);
  }
  if (!marked.result.is_final) {
    return kExitTimedOut;
  }
  replace_file(folder / "results/results.json", marked.json.dump(2) + "\n");
  return 0;
}

}  // namespace snake::grader
