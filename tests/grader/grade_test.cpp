// ./run grade, as a lecturer meets it: resuming, a faulty machine, and their own exercise.
#include "support/files.hpp"
#include "tests/grader/fixture.hpp"

namespace snake {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

const std::string kGrade = R"("$BIN"/snake-course grade class --csv marks.csv )";

TEST_F(Grader, GradesAFolderAndGoesOnAfterAnInterruption) {
  write_starter("class/=1+1/snake.cpp", "does not compile");
  write_starter("class/Zoë O'Neil, \"Z\"/work/snake.cpp");
  write("class/Zoë O'Neil, \"Z\"/work/._snake.cpp", "");
  write_starter("class/a $(touch injected).cpp", "for (;;) { getpid(); }", "void grow_to(");
  fs::create_directories("class/-empty");
  write("weights.json", R"({"title": "Mine", "stages": {"move": 1.5, "grow": 2, "collide": 3,
      "food": 4, "full-board": 0, "memory": 5}})");
  const std::string command =
      kGrade + "--exercise weights.json --timing --time-limit 300 --seed 99";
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
  EXPECT_THAT(err_, HasSubstr("Stopped with 2 of 4 graded"));
  EXPECT_EQ(read("marks.csv"), header + first_rows);
  EXPECT_TRUE(fs::is_empty("scratch"));

  EXPECT_EQ(shell(command), 0) << err_;
  EXPECT_THAT(err_, HasSubstr("Grading 2 submissions"));
  EXPECT_THAT(
      read("marks.csv"),
      testing::StartsWith("\xEF\xBB\xBF" + header + first_rows +
                          "\"Zoë O'Neil, \"\"Z\"\"\",15.5,15.5,1.5,2,3,4,5,,,,\r\n"
                          "a $(touch injected).cpp,0,15.5,0,0,0,0,0,\"move: hang; grow: hang;"));
  EXPECT_FALSE(fs::exists("injected"));
  load_results("marks-feedback/=1+1/results.json");
  EXPECT_THAT(read("marks-feedback/=1+1/feedback.txt"), HasSubstr("snake.cpp:"));

  // A new file is graded again, and so is everything under another seed.
  write_starter("class/=1+1/snake.cpp", "still does not compile");
  EXPECT_EQ(shell("rm -r class/Z* class/a*; " + command), 0);
  EXPECT_THAT(err_, HasSubstr("Grading 1 submission,"));
  EXPECT_EQ(shell(command + "9"), 0);
  EXPECT_THAT(err_, HasSubstr("Grading 2 submissions"));
}

TEST_F(Grader, AFaultyMachineGivesNoMarks) {
  SKIP_WITHOUT_SANITIZERS();
  write_starter("class/ada.cpp");
  EXPECT_EQ(shell("ulimit -v 4000000; " + kGrade), 1);
  EXPECT_THAT(err_, HasSubstr("nothing was marked. `ulimit -v`"));
  EXPECT_EQ(shell(R"(ulimit -v 4000000; "$BIN"/snake-check check class --json results.json)"), 1);
  EXPECT_THAT(err_, HasSubstr("ulimit -v"));

  // To a compiler, a small limit on files is a full disk.
  EXPECT_EQ(shell("ulimit -f 100; " + kGrade), 1);
  EXPECT_THAT(err_, HasSubstr("cannot compile correct code"));
  EXPECT_EQ(shell("TMPDIR=nowhere " + kGrade), 1);
  EXPECT_FALSE(fs::exists("marks.csv") || fs::exists("results.json") ||
               fs::exists("marks-feedback"));

  // These need not stop it.
  EXPECT_EQ(shell("ulimit -S -v 4000000; LD_PRELOAD=libm.so.6 " + kGrade + "--timing"), 0) << err_;
  EXPECT_EQ(read_table("marks.csv")["ada.cpp"]["score"], "60");
}

TEST_F(Grader, ATimeOutIsRetriedAndNeverFinal) {
  // It sleeps in a game that the known-good answer plays at once.
  write_starter("class/ada.cpp", R"(if (std::getenv("SLEEPY")) { sleep(1000); })");
  ASSERT_EQ(shell("SLEEPY=1 " + kGrade + "--timing --time-limit 8"), 0) << err_;
  EXPECT_THAT(err_, HasSubstr("tried again alone"));
  EXPECT_EQ(read_table("marks.csv")["ada.cpp"]["review"], "timed out");
  EXPECT_EQ(shell(kGrade + "--timing"), 0);
  EXPECT_EQ(read_table("marks.csv")["ada.cpp"]["score"], "60");
}

TEST_F(Grader, TimedCostsAreAnnouncedRecordedAndGradedAgain) {
  if (!has_program("valgrind")) {
    GTEST_SKIP() << "valgrind is not installed";
  }
  write_starter("class/ada.cpp");
  fake_tool("valgrind", "exit 127");
  EXPECT_EQ(shell(with_tools() + kGrade), 0);
  EXPECT_THAT(err_, HasSubstr("valgrind does not run here"));
  EXPECT_THAT(read_table("marks.csv")["ada.cpp"]["review"], HasSubstr("timed"));
  EXPECT_EQ(shell(kGrade), 0);
  EXPECT_THAT(err_, HasSubstr("Grading 1 submission,"));
  EXPECT_EQ(read_table("marks.csv")["ada.cpp"]["review"], "");
  load_results("marks-feedback/ada.cpp/results.json");
  EXPECT_EQ(results_["extra_data"]["cost_method"], "counted");
}

TEST_F(Grader, PlaysALecturersGamesAndKeepsHiddenOnesHidden) {
  put("lab/exercise.json",
      std::string(R"({"format": 2, "title": "t", )") + kStagesJson + R"(, "tests": 40}})");
  put("lab/tests/open.snake", "size: 21x2\nsnake: 0,0\nfood: none\nmoves: R2\nexpect-snake: 2,0");
  put("lab/hidden/secret.snake", "size: 33x2\nsnake: 30,0\nfood: none\nmoves: R");
  write_starter("class/ada.cpp",
                R"(if (arena().width() == 33) { std::printf("%d,0", 31); return; })");
  const std::string command = kGrade + "--exercise lab --timing";
  ASSERT_EQ(shell(command), 0) << err_;
  EXPECT_EQ(read_table("marks.csv")["ada.cpp"]["tests"], "20");
  const std::string feedback =
      read("marks-feedback/ada.cpp/feedback.txt") + read("marks-feedback/ada.cpp/results.json");
  EXPECT_THAT(feedback, HasSubstr("a hidden game"));
  EXPECT_THAT(feedback, Not(ContainsRegex("secret|31,0|33x2")));

  // A change to a game grades again.
  put("lab/hidden/secret.snake", "size: 34x2\nsnake: 30,0\nfood: none\nmoves: R");
  ASSERT_EQ(shell(command), 0) << err_;
  EXPECT_EQ(read_table("marks.csv")["ada.cpp"]["score"], "100");

  // A game that correct code fails is the lecturer's to fix.
  put("lab/hidden/secret.snake", "food: none\nmoves: R\nexpect-length: 9");
  EXPECT_EQ(shell(command), 2);
  EXPECT_THAT(err_, HasSubstr("secret.snake"));
  EXPECT_EQ(read_table("marks.csv")["ada.cpp"]["score"], "100");
}

TEST_F(Grader, AnErrorInAnExerciseNamesItsKey) {
  const std::string start = std::string(R"({"format": 2, "title": "t", )") + kStagesJson;
  const std::vector<std::pair<std::string, std::string>> errors{
      {R"({"format": "2"})", "'format' needs a number"},
      {R"({"format": 2, "title": 5})", "'title' needs text"},
      {R"({"format": 2, "title": "t", "stages": {"move": 1}})", "'stages.grow' is missing"},
      {R"({"title": "t", "forbid": []})", R"('forbid' needs "format": 2)"},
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
    EXPECT_EQ(run("snake-check check starter --exercise lab"), 2) << json;
    expect_one_line("lab/exercise.json: " + words);
  }
}

TEST_F(Grader, NoOutputOfALecturersCommandDestroysAnInput) {
  write_starter("class/a.cpp");
  put("class/b/notes.csv", "mine");
  put("ex.json", std::string(R"({"title": "t", )") + kStagesJson + "}}");
  put("own.csv", "id,score\n");
  put("marks-gradebook.csv", "export");
  fs::create_symlink("class/a.cpp", "link.csv");
  const std::string inputs =
      "cat class/a.cpp class/b/notes.csv ex.json own.csv marks-gradebook.csv";
  shell(inputs);
  const std::string before = out_;
  for (const char* arguments :
       {"grade class --csv class/a.cpp", "grade class --csv link.csv",
        "grade class --csv class/b/notes.csv", "grade class --csv ex.json --exercise ex.json",
        "grade class --csv own.csv --adjust own.csv",
        "grade class --csv marks.csv --gradebook marks-gradebook.csv",
        "gradescope ex.json --out ex.json"}) {
    EXPECT_EQ(run(std::string("snake-check ") + arguments), 2) << arguments;
    expect_one_line("would overwrite");
  }
  shell(inputs);
  EXPECT_EQ(out_, before);
}

TEST_F(Grader, WritesMarksToAPipeOnceAndStopsIfNobodyReadsIt) {
  put("class/a/notes.pdf", "");
  put("class/b/notes.pdf", "");
  EXPECT_EQ(shell("mkfifo marks.csv; cat marks.csv >copy.csv & " + kGrade + "--timing && wait"), 0)
      << err_;
  EXPECT_EQ(read_table("copy.csv").size(), 2U);
  EXPECT_TRUE(fs::is_fifo("marks.csv"));
  EXPECT_EQ(shell(kGrade + R"(--timing 2>log &
      until grep -q 'Grading 0' log || ! kill -0 $!; do sleep 0.02; done
      sleep 0.5; kill $!; wait $!)"),
            130);
}

}  // namespace
}  // namespace snake
