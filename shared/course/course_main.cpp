// snake-course: the program behind a lecturer's commands.
#include "course/class/grade.hpp"
#include "course/flags.hpp"
#include "course/gradescope.hpp"
#include "course/kit.hpp"
#include "submission/places.hpp"

namespace snake::grader {
namespace {

CLI::App& add_grade(CLI::App& app, cohort::GradeFlags& files, MarkingFlags& flags) {
  CLI::App& grade = *app.add_subcommand("grade", "Grade a class");
  grade
      .add_option("DOWNLOAD", files.download,
                  "A zip from Canvas, Moodle or Blackboard, or a folder")
      ->required();
  grade.add_option("--csv", files.csv, "Write the marks to this file")
      ->type_name("FILE")
      ->required();
  CLI::Option* gradebook =
      grade
          .add_option("--gradebook", files.gradebook, "Fill in this export from your course system")
          ->type_name("FILE");
  grade.add_option("--column", files.column, "The assignment's title in the export")
      ->type_name("TITLE")
      ->needs(gradebook);
  grade
      .add_flag("--replace-marks", files.replaces_marks,
                "Replace marks that the export already has")
      ->needs(gradebook);
  grade.add_option("--adjust", files.adjust, "A CSV of your own marks and notes")
      ->type_name("FILE");
  grade.add_option("--groups", files.groups, "A CSV with the columns group and id")
      ->type_name("FILE");
  grade
      .add_option("--code-page", files.code_page,
                  "Of names in an archive that are not UTF-8 [CP437]")
      ->type_name("NAME");
  add_marking_flags(grade, flags);
  grade.get_option("--seed")->description("Seeds the random games [random, then as last time]");
  grade.add_flag("--unconfined", files.is_unconfined,
                 "Run the students' code with your rights, outside the sandbox");
  return grade;
}

int run_course(int argc, char** argv) {
  MarkingFlags flags;
  cohort::GradeFlags files;
  std::string zip;
  CLI::App app("Grades a class, and packs exercises. See docs/grading.md.",
               is_installed() ? "snake-course" : "./run");
  const CLI::App& grade = add_grade(app, files, flags);
  CLI::App& gradescope = *app.add_subcommand("gradescope", "Make an autograder for Gradescope");
  gradescope.add_option("EXERCISE", flags.exercise, kExerciseHelp)->required();
  gradescope.add_option("--out", zip, "The zip file [build/gradescope-EXERCISE.zip]")
      ->type_name("FILE");
  add_seed_flag(gradescope, flags);
  CLI::App& handout = *app.add_subcommand("handout", "Make a kit for students");
  handout.add_option("EXERCISE", flags.exercise, kExerciseHelp)->required();
  handout.add_option("--out", zip, "The zip file [build/kit-EXERCISE.zip]")->type_name("FILE");
  std::string folder;
  CLI::App& autograder = *app.add_subcommand("autograde", "What an autograder runs")->group("");
  autograder.add_option("FOLDER", folder)->required();
  if (!parse_flags(app, argc, argv)) {
    return 0;
  }
  if (autograder.parsed()) {
    return autograde(folder);
  }
  if (flags.exercise.empty()) {
    throw InputError(grade.parsed() ? "say what the class was set, with --exercise and a name such "
                                      "as linked-list, or your exercise's folder"
                                    : "EXERCISE is required");
  }

  const Exercise exercise = load_exercise(flags.exercise);
  if (handout.parsed()) {
    pack_kit(zip, exercise);
    return 0;
  }
  const Settings settings = settings_from(flags, exercise);
  if (grade.parsed()) {
    files.seed = grade.count("--seed") > 0 ? flags.seed : "";
    cohort::grade_class(files, exercise, settings);
  } else {
    pack_autograder(zip, exercise, gradescope.count("--seed") > 0 ? flags.seed : "");
  }
  return 0;
}

}  // namespace
}  // namespace snake::grader

int main(int argc, char** argv) {
  return snake::grader::run_command_line("snake-course",
                                         [&] { return snake::grader::run_course(argc, argv); });
}
