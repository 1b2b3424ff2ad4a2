// Similar and published code, the lecturer's page, the seed, and what git may see.
#include <regex>

#include "course/class/normal_form.hpp"
#include "course/class/outputs.hpp"
#include "course/command.hpp"
#include "tests/class/fixture.hpp"

namespace snake::grader::cohort {
namespace {

std::string project_file(const std::string& path) {
  return Scratch::read(SNAKE_SOURCE_DIR "/" + path);
}

// Other names, no comments, and other line ends.
std::string disguised(const std::string& source) {
  std::string text = std::regex_replace(source, std::regex("//.*"), "");
  text = std::regex_replace(text, std::regex(R"(\b(node|Node|cell|target|i|\w+_)\b)"), "größe_$1");
  text = std::regex_replace(text, std::regex(R"(;\n +)"), "; /* ; */ ");
  return "// All my own work.\n" + replace_all(text, "{", "\n{\n\t");
}

std::string edited(const std::string& source) {
  return replace_all(source, "void grow_to(Cell target) override {",
                     "void grow_to(Cell target) override { ++meals; ");
}

class Review : public Class {
 protected:
  void SetUp() override {
    Class::SetUp();
    starter_ = project_file("variants/starter/snake.cpp");
  }

  std::vector<std::string> pairs() {
    grade();
    const Overview overview(marks(), starter_, 1);
    EXPECT_EQ(overview.likeness.failure, "");
    std::vector<std::string> labels;
    for (const SimilarPair& pair : overview.likeness.pairs) {
      labels.push_back(overview.label_of(pair));
    }
    return labels;
  }
};

#define SKIP_WITHOUT_SIM()                                \
  if (!has_program("sim_c++")) {                          \
    GTEST_SKIP() << "similarity-tester is not installed"; \
  }

TEST_F(Review, ARenamedReformattedCopyRanksFirstAmongIndependentAnswers) {
  SKIP_WITHOUT_SIM();
  std::vector<ZipEntry> entries;
  for (const char* path :
       {"variants/array/snake.cpp", "variants/singly/snake.cpp", "variants/doubly/snake.cpp",
        "variants/ring/snake.cpp", "tests/grader/answers/linked-list.cpp",
        "tests/grader/answers/beginners-linked-list.txt", "tests/grader/answers/growing-ring.cpp",
        "tests/grader/answers/two-bits.cpp"}) {
    entries.push_back({fmt::format("s{}.cpp", entries.size()), project_file(path)});
  }
  entries.push_back({"copy.cpp", disguised(entries[5].bytes)});
  load(entries);
  EXPECT_EQ(pairs().at(0), "100%: copy.cpp and s5.cpp");

  entries[5].bytes =
      replace_all(entries[5].bytes, ";\n", ", ok();\n");  // no longer the published one
  entries.back().bytes = disguised(
      replace_all(entries[5].bytes, "SNAKE_REGISTER", "int spare[3] = {}; SNAKE_REGISTER"));
  load(entries);
  EXPECT_THAT(pairs().at(0), testing::MatchesRegex("9.%: s5.cpp and copy.cpp"));
}

TEST_F(Review, ASourceThatManyHaveCopiedIsFound) {
  SKIP_WITHOUT_SIM();
  const std::string source =
      replace_all(project_file("tests/grader/answers/beginners-linked-list.txt"), ";", ", a[0]();");
  std::vector<ZipEntry> entries;
  for (std::size_t i = 0; i < 40; ++i) {
    const std::string own = std::to_string(100 + i);
    entries.push_back({"s" + own + ".cpp", source});
    for (const char digit : own) {
      entries.back().bytes += "+-*/%&|^<>"[digit - '0'];
    }
  }
  load(entries);
  EXPECT_THAT(pairs(), testing::Contains(testing::MatchesRegex("9.%: s139.cpp and s100.cpp")));
}

TEST_F(Review, ACopyThatDiffersOnlyInTheStartersCodeIsListed) {
  SKIP_WITHOUT_SIM();
  const std::string model = project_file("tests/grader/answers/linked-list.cpp");
  starter_ = "struct Spare { int a[2] = {-1, -2}; int b[2] = {~1, ~2}; };\n";
  load({{"a.cpp", starter_ + model}, {"b.cpp", starter_ + starter_ + model}});
  EXPECT_THAT(pairs(), testing::IsSupersetOf(
                           {"100%: a.cpp and the published tests/grader/answers/linked-list.cpp",
                            "100%: b.cpp and a.cpp"}));
}

TEST_F(Review, TheStartersCodeMakesNoPair) {
  SKIP_WITHOUT_SIM();
  load({{"a.cpp", starter_},
        {"b.cpp", disguised(starter_)},
        {"c.cpp", edited(starter_)},
        {"d.cpp", replace_all(starter_, "body_.pop_back();", "body_.resize(body_.size() - 1);")}});
  EXPECT_THAT(pairs(), IsEmpty());
  EXPECT_THAT(summary(), HasSubstr("- a.cpp, b.cpp: the starter\n"));
  EXPECT_EQ(review("a.cpp") + review("b.cpp"), "");
}

TEST_F(Review, EveryAnswerOfTheProjectIsKnownInDisguise) {
  for (const char* path :
       {"tests/grader/answers/linked-list.cpp", "tests/grader/answers/two-bits.cpp",
        "variants/ring/snake.cpp", "bench/baselines/std-list.cpp"}) {
    load({{"sa.cpp", disguised(project_file(path))}});
    EXPECT_EQ(published_original(marks().answers[0].submission, starter_), path);
    EXPECT_EQ(published_original(marks().answers[0].submission, project_file(path)), "");
  }
  for (const PublishedAnswer& answer : published_answers()) {
    EXPECT_THAT(std::string(answer.tokens), Not(testing::ContainsRegex("[a-wyz]"))) << answer.path;
  }
}

TEST_F(Review, APublishedAnswerWaitsForTheLecturerAndANearCopyIsListed) {
  SKIP_WITHOUT_SIM();
  const std::string model = project_file("tests/grader/answers/linked-list.cpp");
  load({{"sa.cpp", disguised(model) + "// earns 100\n"},
        {"sb.cpp", disguised(edited(model)) + "// earns 100\n"}});
  grade(kCanvasExport, "5002");
  EXPECT_THAT(imported(), ElementsAre(Pair("1002", 100)));
  EXPECT_THAT(review("sa.cpp"),
              HasSubstr("a published answer: it is tests/grader/answers/linked-list.cpp"));
  EXPECT_THAT(pairs(), testing::Contains(testing::MatchesRegex(
                           "9.%: sb.cpp and the published tests/grader/answers/linked-list.cpp")));
  EXPECT_THAT(format_review_page(Overview(marks(), starter_, 1)),
              testing::ContainsRegex("<h4>Published: [^<]*linked-list.cpp</h4><pre>.*<mark>"));

  write("adjust.csv", "id,add\n1001,-1\n");
  grade(kCanvasExport, "5002");
  EXPECT_THAT(imported(), ElementsAre(Pair("1002", 100)));
  write("adjust.csv", "id,score\n1001,20\n");
  grade(kCanvasExport, "5002");
  EXPECT_THAT(imported(), ElementsAre(Pair("1001", 20), Pair("1002", 100)));
}

TEST_F(Review, ThePageLeadsToTheLineAndKeepsTextAsText) {
  const std::string markup = "<img src=x onerror=alert(1)>";
  load({{markup + "/snake.cpp", "// </pre>" + markup + "\nint wrong;\n" + code(55)},
        {"b/snake.cpp", code(80)},
        {"c/snake.cpp", code(80)},
        {markup + ".pdf", ""}});
  grade();
  marks().title = markup;
  marks().answers[0].result =
      Result{55, {55}, markup, {{"move: hang", markup, "snake.cpp", 2}}, {markup}, true, markup};
  marks().answers[1].result.value().faults = {{"move: hang", markup}};
  marks().answers[2].result.value().faults = {{"move: hang", "another cause"}};
  const Overview overview(marks(), starter_, 1);
  const std::string page = format_review_page(overview);
  EXPECT_THAT(page, Not(testing::AnyOf(HasSubstr("<img"), HasSubstr("<script"))));
  EXPECT_THAT(page, HasSubstr(R"(</small></td><td>2</td><td><a href="#s0-0-2">&lt;img)"));
  EXPECT_THAT(page, HasSubstr(R"(<mark id="s0-0-2">   2  int wrong;)"));
  EXPECT_THAT(page, HasSubstr("short exercises make honest answers alike"));
  for (const char* words : {"median 80, lowest 55", "| 80 to under 90 | 2 |", "| move: hang | 2 |",
                            "55 marks: &lt;img"}) {
    EXPECT_THAT(format_summary(overview), HasSubstr(words));
  }
}

TEST_F(Review, TheSeedIsGivenOrKeptOrRandom) {
  EXPECT_EQ(choose_seed("5", "6\n"), 5U);
  EXPECT_EQ(choose_seed("", "6\n"), 6U);
  EXPECT_GT((std::set{choose_seed("", ""), choose_seed("", ""), choose_seed("", "")}.size()), 1U);
  EXPECT_THAT(refusal([] { choose_seed("-1", ""); }), HasSubstr("--seed needs a whole number"));
}

TEST_F(Review, WhatTheFirstReleaseWroteBlocksNoRunAndKeepsItsSeed) {
  fs::copy(SNAKE_SOURCE_DIR "/tests/class/release-1", ".", fs::copy_options::recursive);
  const ClassOutputs outputs("old.csv");
  EXPECT_NO_THROW(refuse_overwriting(outputs.list("export.csv"), {}));
  load({{"a_1001_1_snake.cpp", code(1)}});
  const std::string key = marks().answers[0].work.key;
  ASSERT_TRUE(fs::exists(outputs.feedback / key / "results.json"));
  EXPECT_NO_THROW(refuse_overwriting(outputs.list_for_student(key), {}));
  EXPECT_EQ(outputs.kept_seed(), "4711");
}

TEST_F(Review, GitIgnoresAClassWhereverItLiesInACheckout) {
  ASSERT_EQ(shell("git init -q main && cd main && git -c user.name=a -c user.email=a@example.com "
                  "commit -q --allow-empty -m a && git worktree add -q ../other"),
            0)
      << err_;
  for (const std::string top : {"main", "other"}) {
    for (const char* path : {"/week [1]/#lab*.csv", "/class/sa/snake.cpp", "/week [1]/#labs.csv"}) {
      put(top + path, "text");
    }
    hide_from_git(top + "/week [1]/#lab*.csv");
    hide_from_git(top + "/class/");
    shell(fmt::format("cd {} && git add -A && git ls-files", top));
    EXPECT_EQ(out_, "week [1]/#labs.csv\n");
    EXPECT_THAT(read("main/.git/info/exclude"),
                testing::EndsWith("\n/week\\ \\[1]/#lab\\*.csv\n/class\n"));
    write("main/.git/info/exclude", "*.o");
  }
}

}  // namespace
}  // namespace snake::grader::cohort
