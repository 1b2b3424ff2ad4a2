// ./run grade, as a lecturer meets it. These compile submissions; tests/class has all the rest.
#include "course/zip.hpp"
#include "support/text.hpp"
#include "tests/grader/fixture.hpp"

namespace snake {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

const std::string kGrade = R"("$BIN"/snake-course grade class --csv marks.csv --exercise lab )";

class Grading : public Grader {
 protected:
  void SetUp() override {
    Grader::SetUp();
    SKIP_WITHOUT_SANITIZERS();
    set_exercise(kStagesJson);
  }

  static void set_exercise(const std::string& stages) {
    put("lab/exercise.json", R"({"format": 2, "title": "Lab", )" + stages + "}}");
  }
};

TEST_F(Grading, GradesAFolderAndGoesOnAfterAnInterruption) {
  write_starter("class/=1+1/snake.cpp", "does not compile");
  write_starter("class/Zoë O'Neil, \"Z\"/work/snake.cpp", "static_assert(true);");
  write("class/Zoë O'Neil, \"Z\"/work/._snake.cpp", "");
  write_starter("class/a $(touch injected).cpp", "nor does this");
  fs::create_directories("class/-empty");
  set_exercise(
      R"("stages": {"move": 1.5, "grow": 2, "collide": 3, "food": 4, "full-board": 0, "memory": 5)");
  const std::string command = kGrade + "--time-limit 300";
  const std::string header =
      "submission,score,max_score,move,grow,collide,food,memory,problems,id,late,review\r\n";
  const std::string first_rows =
      "'-empty,0,15.5,0,0,0,0,0,no source file,,,There is no file.\r\n"
      "'=1+1,0,15.5,0,0,0,0,0,compile error,,,compile error\r\n";

  fs::create_directory("scratch");
  EXPECT_EQ(shell(fmt::format(R"(TMPDIR=scratch {} --jobs 1 &
      until grep -qs =1 marks.csv || ! kill -0 $!; do sleep 0.02; done
      kill $!; wait $!)",
                              command)),
            130);
  EXPECT_THAT(err_, ContainsRegex("chosen at random.*Stopped with 2 of 4 graded"));
  EXPECT_EQ(read("marks.csv"), header + first_rows);
  EXPECT_TRUE(fs::is_empty("scratch"));

  EXPECT_EQ(shell(command), 0) << err_;
  EXPECT_THAT(err_, ContainsRegex("as last time.*Grading 2 submissions"));
  EXPECT_THAT(read("marks.csv"),
              testing::StartsWith("\xEF\xBB\xBF" + header + first_rows +
                                  "\"Zoë O'Neil, \"\"Z\"\"\",15.5,15.5,1.5,2,3,4,5,,,,\r\n"
                                  "a $(touch injected).cpp,0,15.5,"));
  EXPECT_FALSE(fs::exists("injected"));
  load_results("marks-feedback/=1+1/results.json");
  EXPECT_THAT(read("marks-feedback/=1+1/feedback.txt"), HasSubstr("snake.cpp:"));

  // A new file is graded again, and so is everything under another seed.
  put("class/=1+1/snake.cpp", "");
  EXPECT_EQ(shell("rm -r class/Z* class/a*; " + command), 0);
  EXPECT_THAT(err_, HasSubstr("Grading 1 submission,"));
  EXPECT_EQ(shell(command + " --seed 9"), 0);
  EXPECT_THAT(err_, HasSubstr("Grading 2 submissions"));
}

TEST_F(Grading, TheWholeRoundTripSurvivesARegradeAndStaysOutOfGit) {
  write_starter("snake.cpp", R"(for (const Cell one : body_) { std::printf("%d ", one.x); })");
  write("download.zip", grader::make_zip({{"a_1001_1_snake.cpp", read("snake.cpp")},
                                          {"b_1002_2_snake.cpp", "caf\xe9 \xff"}}));
  write("export.csv", "Student,ID,Section,Lab (7)\nPoints Possible,,,20\nA,1001,S,\nB,1002,S,\n");
  write("mine.csv", "submission,score,note\nb,30,Talk to me\n");
  ASSERT_EQ(shell("git init -q && git add snake.cpp lab out.txt err.txt"), 0);
  const std::string command =
      "download.zip --csv week/one.csv --exercise lab --gradebook export.csv";
  ASSERT_EQ(grade(command + " --adjust mine.csv"), 0) << err_;
  ASSERT_EQ(grade(command), 0) << err_;
  EXPECT_THAT(err_, ContainsRegex("Using your adjustments.*Grading 0 submissions"));
  Table gradebook = read_table("week/one-gradebook.csv");
  EXPECT_EQ(gradebook["A"]["Lab (7)"], "20.00");
  EXPECT_EQ(gradebook["B"]["Lab (7)"], "10.00");
  EXPECT_THAT(read_table("week/one.csv")["a"]["review"], HasSubstr("it prints the body"));
  EXPECT_THAT(read("week/one-summary.md"), HasSubstr("| compile error | 1 |"));
  EXPECT_THAT(read("week/one-review.html"), HasSubstr(R"(<td>1</td><td><a href="#s1-0-1">b )"));
  const std::vector<grader::ZipEntry> feedback = grader::read_archive("week/one-feedback.zip");
  ASSERT_EQ(feedback.size(), 2U);
  EXPECT_THAT(feedback[1].bytes, HasSubstr("//   Talk to me"));
  const std::string texts = replace_all(feedback[1].bytes + read("week/one-review.html"), "\n", "");
  EXPECT_EQ(printable(texts), texts);
  EXPECT_EQ(shell("git ls-files --others --exclude-standard"), 0);
  EXPECT_EQ(out_, "");
}

TEST_F(Grading, AFaultyMachineGivesNoMarks) {
  write_starter("class/ada.cpp");
  EXPECT_EQ(shell("ulimit -v 4000000; " + kGrade), 1);
  EXPECT_THAT(err_, HasSubstr("`ulimit -v`"));
  EXPECT_EQ(shell(R"(ulimit -v 4000000; "$BIN"/snake-check class --json results.json)"), 1);
  EXPECT_THAT(err_, HasSubstr("ulimit -v"));

  // To a compiler, a small limit on files is a full disk.
  EXPECT_EQ(shell("ulimit -f 100; " + kGrade), 1);
  EXPECT_THAT(err_, HasSubstr("cannot compile correct code"));
  EXPECT_EQ(shell("TMPDIR=nowhere " + kGrade), 1);
  EXPECT_FALSE(fs::exists("marks.csv") || fs::exists("results.json") ||
               fs::exists("marks-feedback"));

  // These need not stop it.
  EXPECT_EQ(shell("ulimit -S -v 4000000; LD_PRELOAD=libm.so.6 " + kGrade), 0) << err_;
  EXPECT_EQ(read_table("marks.csv")["ada.cpp"]["score"], "60");
}

TEST_F(Grading, RefusesWhereTheSandboxCannotStartUnlessToldToDoWithout) {
  put("class/a/notes.pdf", "");
  const std::string command = "SNAKE_SANDBOX_USER=no-such-user " + kGrade;
  EXPECT_EQ(shell(command), 1);
  EXPECT_THAT(err_, HasSubstr("--unconfined"));
  EXPECT_FALSE(fs::exists("marks.csv"));
  EXPECT_EQ(shell(command + "--unconfined"), 0) << err_;
}

TEST_F(Grading, ATimeOutIsRetriedAndNeverFinal) {
  write_starter("class/ada.cpp", "sleep(1000);");
  ASSERT_EQ(shell(kGrade + "--time-limit 8"), 0) << err_;
  EXPECT_THAT(err_, HasSubstr("tried again alone"));
  EXPECT_EQ(read_table("marks.csv")["ada.cpp"]["review"], "timed out");
  load_results("marks-feedback/ada.cpp/results.json");
  EXPECT_EQ(results_["extra_data"]["final"], false);
}

TEST_F(Grading, PlaysALecturersGamesAndKeepsHiddenOnesHidden) {
  set_exercise(kStagesJson + std::string(R"(, "tests": 40)"));
  put("lab/tests/open.snake", "size: 21x2\nsnake: 0,0\nfood: none\nmoves: R2\nexpect-snake: 2,0");
  put("lab/hidden/secret.snake", "size: 33x2\nsnake: 30,0\nfood: none\nmoves: R");
  write_starter("class/ada.cpp",
                R"(if (arena().width() == 33) { std::printf("%d,0", 31); return; })");
  const std::string command = kGrade + "--seed 1";
  ASSERT_EQ(shell(command), 0) << err_;
  EXPECT_EQ(read_table("marks.csv")["ada.cpp"]["tests"], "20");
  const std::string feedback =
      read("marks-feedback/ada.cpp/feedback.txt") + read("marks-feedback/ada.cpp/results.json");
  EXPECT_THAT(feedback, HasSubstr("a hidden game"));
  EXPECT_THAT(feedback, Not(ContainsRegex("secret|31,0|33x2")));

  // A change to a game grades again. One that correct code fails is the lecturer's to fix.
  put("lab/hidden/secret.snake", "food: none\nmoves: R\nexpect-length: 9");
  EXPECT_EQ(shell(command), 2);
  EXPECT_THAT(err_, HasSubstr("secret.snake"));
  EXPECT_EQ(read_table("marks.csv")["ada.cpp"]["tests"], "20");
}

TEST_F(Grader, AnErrorInAnExerciseNamesItsKey) {
  const std::string start = std::string(R"({"format": 2, "title": "t", )") + kStagesJson;
  const std::vector<std::pair<std::string, std::string>> errors{
      {R"({"format": "2"})", "'format' needs a number"},
      {R"({"format": 2, "title": 5})", "'title' needs text"},
      {R"({"format": 2, "title": "t", "stages": {"move": 1}})", "'stages.grow' is missing"},
      {R"({"title": "t", "forbid": []})", R"('format' is missing. Add "format": 2)"},
      {start + R"(}, "forbid": "std::deque"})", "'forbid' needs a list"},
      {start + R"(}, "forbid": ["deque"]})", "'forbid[0]' needs a full name"},
      {start + R"(, "tests": 5}})", "'stages.tests' has marks, but there is no game"},
      {start + R"(}, "bounds": [{"name": "b", "weight": "5"}]})",
       "'bounds[0].weight' needs a number"},
      {start + R"(}, "bounds": [{"name": "b", "weight": 5, "at-most": {"move": 1}}]})",
       "'bounds[0].at-most.move' needs one of"},
      {start + R"(}, "structure": {"name": "s", "at-most": {"bytes": 1}}})",
       "unknown key 'bytes' in 'structure.at-most'"}};
  for (const auto& [json, words] : errors) {
    put("lab/exercise.json", json);
    EXPECT_EQ(run("snake-check starter --exercise lab"), 2) << json;
    expect_one_line("lab/exercise.json: " + words);
  }
}

TEST_F(Grading, RefusesBeforeAnyWorkAndDestroysNothing) {
  write_starter("class/a.cpp");
  EXPECT_EQ(grade("class --csv marks.csv"), 2);
  expect_one_line("with --exercise");

  put("class/b/notes.csv", "mine");
  put("own.csv", "id,score\n");
  put("marks-gradebook.csv", "export");
  fs::create_symlink("class/a.cpp", "link.csv");
  for (const char* arguments :
       {"--csv class/a.cpp", "--csv link.csv", "--csv class/b/notes.csv", "--csv lab/exercise.json",
        "--csv own.csv", "--csv own.csv --adjust own.csv",
        "--csv marks.csv --gradebook marks-gradebook.csv"}) {
    EXPECT_EQ(grade(std::string("class --exercise lab ") + arguments), 2) << arguments;
    expect_one_line("would overwrite");
  }

  write("export.csv", "Student,ID,Section,Lab (7)\nPoints Possible,,,20\nA,1001,S,\n");
  for (const char* name : {"marks-gradebook.csv", "marks.csv", "marks-summary.md",
                           "marks-review.html", "marks-feedback.zip", "marks-feedback",
                           "marks-feedback/b/feedback.txt", "marks-feedback/b/results.json"}) {
    put(name, "# Mine\n");
    EXPECT_EQ(shell(kGrade + "--gradebook export.csv"), 2) << name;
    expect_one_line(fmt::format("would overwrite {},", name));
    EXPECT_EQ(read(name), "# Mine\n");
    fs::remove(name);
  }
}

TEST_F(Grading, WritesMarksToAPipeOnceAndStopsIfNobodyReadsIt) {
  put("class/a/notes.pdf", "");
  put("class/b/notes.pdf", "");
  EXPECT_EQ(shell("mkfifo marks.csv; cat marks.csv >copy.csv & " + kGrade + "&& wait"), 0) << err_;
  EXPECT_EQ(read_table("copy.csv").size(), 2U);
  EXPECT_TRUE(fs::is_fifo("marks.csv"));
  EXPECT_EQ(shell(kGrade + R"(2>log &
      until grep -q 'Grading 0' log || ! kill -0 $!; do sleep 0.02; done
      sleep 0.5; kill $!; wait $!)"),
            130);
}

}  // namespace
}  // namespace snake
