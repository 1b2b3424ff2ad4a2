#include <set>

#include "support/files.hpp"
#include "support/text.hpp"
#include "tests/support/scratch.hpp"

namespace snake {
namespace {

using testing::HasSubstr;
using testing::Not;

class Handout : public Scratch {
 protected:
  void make_kit(const std::string& exercise) {
    fs::remove_all("kit");
    ASSERT_EQ(run("snake-course handout " + exercise + " --out kit.zip"), 0) << err_;
    ASSERT_EQ(shell("mkdir kit && cd kit && '" SNAKE_CMAKE "' -E tar xf ../kit.zip"), 0) << err_;
  }

  // A lecturer's exercise, whose secrets all hold the word "classified".
  static void write_exercise() {
    for (const char* folder : {"mine/tests", "mine/hidden", "mine/pictures"}) {
      fs::create_directories(folder);
    }
    const std::string starter = read(SNAKE_SOURCE_DIR "/variants/starter/snake.cpp");
    write("mine/exercise.json",
          R"json({"format": 2, "title": "Mine",
              "stages": {"move": 5, "grow": 5, "collide": 5, "food": 5, "full-board": 5,
                         "memory": 5, "tests": 50},
              "bounds": [{"name": "a quick move", "weight": 20, "at-most": {"move": "O(1)"}}]})json");
    write("mine/starter.cpp", starter + "// begin here\n");
    write("mine/answer.cpp", starter + "// classified\n");
    write("mine/notes.txt", "classified");
    write("mine/tests/open.snake", "food: none\nmoves: R2\n");
    write("mine/hidden/classified.snake", "title: classified\nfood: none\nmoves: R3\n");
    write("mine/pictures/a list.svg", "<svg/>");
    write("mine/sheet.md", "# Mine\n");
  }

  static void expect_links_to_work(const fs::path& page) {
    const std::string text = read(page);
    for (std::size_t at = text.find("]("); at != text.npos; at = text.find("](", at + 1)) {
      const std::string target = text.substr(at + 2, text.find_first_of("#)", at) - at - 2);
      EXPECT_TRUE(target.starts_with("http") || fs::exists(page.parent_path() / target))
          << page << " links to " << target;
    }
  }
};

TEST_F(Handout, OfEachShippedExerciseHasTheSheetAndTheStarterOnTop) {
  for (const std::string name : {"linked-list", "growing-ring", "two-bits"}) {
    ASSERT_NO_FATAL_FAILURE(make_kit(name));
    std::set<std::string> top;
    for (const fs::directory_entry& entry : fs::directory_iterator("kit")) {
      top.insert(entry.path().filename().string());
    }
    EXPECT_THAT(top, testing::ElementsAre(".devcontainer", ".gitignore", "CMakeLists.txt",
                                          "README.md", "sheet.md", "snake-suite", "snake.cpp"));
    EXPECT_EQ(read("kit/snake.cpp"),
              read(SNAKE_SOURCE_DIR "/docs/exercises/" + name + "/starter.cpp"));
    EXPECT_THAT(read("kit/sheet.md"), HasSubstr("build/check"));
    EXPECT_TRUE(fs::exists("kit/snake-suite/shared/core/snake.hpp"));
    EXPECT_FALSE(fs::exists("kit/snake-suite/shared/site"));
    EXPECT_THAT(read("kit/sheet.md"), Not(HasSubstr("variants/students")));
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator("kit")) {
      EXPECT_THAT(entry.path().string(), Not(HasSubstr("answer")));
      if (entry.path().extension() == ".md") {
        expect_links_to_work(entry.path());
      }
    }
  }
}

TEST_F(Handout, HasTheOpenGamesAndSaysWhatIsHidden) {
  write_exercise();
  ASSERT_NO_FATAL_FAILURE(make_kit("./mine"));
  EXPECT_THAT(read("kit/snake.cpp"), HasSubstr("// begin here"));
  EXPECT_EQ(read("kit/snake-suite/exercise/tests/open.snake"), read("mine/tests/open.snake"));
  EXPECT_THAT(read("kit/CMakeLists.txt"), HasSubstr("food full-board memory tests)"));
  EXPECT_THAT(read("kit/README.md"), HasSubstr("a quick move (20 marks)"));
  EXPECT_THAT(read("kit/README.md"), HasSubstr("hidden games"));

  fs::remove_all("mine/tests");
  ASSERT_NO_FATAL_FAILURE(make_kit("./mine"));
  EXPECT_THAT(read("kit/CMakeLists.txt"), HasSubstr("food full-board memory)"));
  EXPECT_THAT(read("kit/README.md"), HasSubstr("hidden games are worth 50 more marks"));
  EXPECT_THAT(read("kit/snake-suite/exercise/exercise.json"), Not(HasSubstr("tests")));
}

TEST_F(Handout, PutsTheListedFilesBesideTheStarter) {
  write_exercise();
  const std::string json = read("mine/exercise.json");
  write("mine/exercise.json", R"({"files": ["node.h"], /* classified */ )" + json.substr(1));
  write("mine/node.h", "struct Node;\n");
  write("mine/sheet.md", "[the node](node.h)\n");
  ASSERT_NO_FATAL_FAILURE(make_kit("./mine"));
  EXPECT_EQ(read("kit/node.h"), "struct Node;\n");
  EXPECT_EQ(read("kit/sheet.md"), "[the node](node.h)\n");
  EXPECT_EQ(shell("grep -rlw classified kit"), 1) << out_;

  write("mine/exercise.json", R"({"files": ["readme.md"], )" + json.substr(1));
  write("mine/readme.md", "");
  EXPECT_EQ(run("snake-course handout ./mine --out kit.zip"), 2);
  expect_one_line("readme.md");
}

TEST_F(Handout, HoldsNoSecretEvenIfTheSheetLinksToIt) {
  write_exercise();
  for (const char* name : {"solution.cpp", "Answer.cpp", "more.md", "hidden.png", "marking.png"}) {
    write(std::string("mine/") + name, "classified");
  }
  fs::create_symlink("answer.cpp", "mine/soft.png");
  fs::create_hard_link("mine/answer.cpp", "mine/hard.cpp");
  write("mine/sheet.md",
        "[1](answer.cpp) [2](hidden/classified.snake) ![3](soft.png) [4](hard.cpp) "
        "[5](solution.cpp) ![6](Answer.cpp) [7][more] [8](marking.png) "
        "[9](<" SNAKE_SOURCE_DIR
        "/variants/mistakes/loses-its-head.cpp>)\n\n"
        "[start](starter.cpp#top) [game](tests/open.snake) ![a list][list] "
        "[web](https://example.org) `![code](hidden.png)`\n\n"
        "[more]: more.md\n[list]: <pictures/a list.svg>\n");
  ASSERT_NO_FATAL_FAILURE(make_kit("./mine"));
  EXPECT_EQ(read("kit/sheet.md"),
            "1 2 3 4 5 6 7 8 9\n\n"
            "[start](snake.cpp#top) [game](snake-suite/exercise/tests/open.snake) "
            "![a list](snake-suite/exercise/pictures/a%20list.svg) "
            "[web](https://example.org) `![code](hidden.png)`\n");
  EXPECT_EQ(read("kit/snake-suite/exercise/pictures/a list.svg"), "<svg/>");
  EXPECT_EQ(shell("grep -rlw classified kit; find kit | grep -e classified -e loses-its-head"), 1);
  EXPECT_EQ(out_, "");
}

TEST_F(Handout, KeepsTheTitleAndTheBoundsNamesAsText) {
  write_exercise();
  const std::string json = replace_all(read("mine/exercise.json"), "Mine", "<b>[x](y) @TITLE@");
  write("mine/exercise.json", replace_all(json, "a quick move", "*quick* <img>"));
  ASSERT_NO_FATAL_FAILURE(make_kit("./mine"));
  EXPECT_THAT(read("kit/README.md"), testing::StartsWith("# &lt;b\\>\\[x\\](y) @TITLE@\n"));
  EXPECT_EQ(shell("grep -rl -e '<b>' -e '<img>' --include=CMakeLists.txt kit"), 1) << out_;
  EXPECT_THAT(read("kit/README.md"), HasSubstr("\\*quick\\* &lt;img\\>"));
}

TEST_F(Handout, ReplacesAnOlderKitButNoStudentsWork) {
  ASSERT_NO_FATAL_FAILURE(make_kit("two-bits"));
  ASSERT_NO_FATAL_FAILURE(make_kit("linked-list"));
  write("kit/snake.cpp", "// a week of work\n");
  ASSERT_EQ(shell("cd kit && '" SNAKE_CMAKE "' -E tar cf ../work.zip --format=zip *"), 0);
  write("notes.zip", "not even a zip");
  for (const std::string file : {"work.zip", "notes.zip"}) {
    const std::string before = read(file);
    EXPECT_EQ(run("snake-course handout linked-list --out " + file), 2);
    expect_one_line(file);
    EXPECT_EQ(read(file), before);
  }
}

TEST_F(Handout, NeverOverwritesWhatItIsMadeFrom) {
  write_exercise();
  write("mine/sheet.md", "![](pictures/a%20list.svg)");
  for (const std::string file :
       {"mine/answer.cpp", "mine/hidden/classified.snake", "mine/pictures/a list.svg"}) {
    const std::string before = read(file);
    EXPECT_EQ(run("snake-course handout ./mine --out '" + file + "'"), 2);
    expect_one_line("would overwrite");
    EXPECT_EQ(read(file), before);
  }
}

TEST_F(Handout, OfAFileOfFormat1HasTheUsualStarter) {
  write("old.json", R"({"format": 1, "title": "Old", "stages": {"move": 1, "grow": 1,
      "collide": 1, "food": 1, "full-board": 1, "memory": 1}})");
  write("old.md", "# The old sheet\n");
  ASSERT_NO_FATAL_FAILURE(make_kit("old.json"));
  EXPECT_EQ(read("kit/sheet.md"), "# The old sheet\n");
  EXPECT_EQ(read("kit/snake.cpp"), read(SNAKE_SOURCE_DIR "/variants/starter/snake.cpp"));
}

}  // namespace
}  // namespace snake
