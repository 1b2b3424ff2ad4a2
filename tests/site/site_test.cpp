// Markdown to pages, and pages to a folder.
#include "site/articles.hpp"
#include "site/folder.hpp"
#include "support/error.hpp"
#include "tests/support/scratch.hpp"

namespace snake::site {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Key;
using testing::Not;
using testing::Pair;
using testing::ThrowsMessage;

class Site : public Scratch {
 protected:
  static void put(const fs::path& file, const std::string& text) {
    fs::create_directories(file.parent_path());
    write(file, text);
  }

  static Articles render(const std::string& markdown) {
    put("docs/contents.md", markdown);
    return render_articles(fs::current_path(), "docs/contents.md");
  }

  // Without the search index, which every site has.
  static Files files_of(const std::string& markdown) {
    Files files = render(markdown).files;
    files.erase("search-index.js");
    return files;
  }

  static std::string html_of(const std::string& markdown) {
    return render(markdown).files.at("learn.html");
  }
};

TEST_F(Site, PublishesWhatLinksLeadToWithRelativeAddresses) {
  put("variants/ring/README.md", "# Ring\n[code](snake.cpp) [back](../../docs/contents.md#top)");
  put("variants/ring/snake.cpp", "int a = b < c;  // \"why\"\n");
  put("docs/unlinked.md", "# Alone");
  const Files files = files_of("# Top\n[lesson](../variants/ring/)");

  ASSERT_THAT(files,
              ElementsAre(Key("learn.html"), Key("variants/ring/index.html"),
                          Key("variants/ring/snake.cpp"), Key("variants/ring/snake.cpp.html")));
  EXPECT_THAT(files.at("learn.html"), HasSubstr(R"(href="variants/ring/index.html")"));
  EXPECT_THAT(files.at("variants/ring/index.html"), HasSubstr(R"(href="../../learn.html#top")"));
  EXPECT_THAT(files.at("variants/ring/snake.cpp.html"),
              HasSubstr(R"(<span class="keyword">int</span> a = b &lt; c;  )"
                        R"(<span class="comment">// &quot;why&quot;</span>)"));
}

TEST_F(Site, NeverPublishesModelAnswersOrStudentsWork) {
  put("tests/grader/answers/lab.cpp", "secret");
  put("variants/students/mine/snake.cpp", "secret");
  put("variants/array.cpp", "public");
  const Files files = files_of(
      "[the *answer*](../tests/grader/answers/lab.cpp) [all](../variants) "
      "[mine](../variants/students/mine/snake.cpp)");

  ASSERT_THAT(files, ElementsAre(Key("learn.html"), Key("variants/array.cpp"),
                                 Key("variants/array.cpp.html"), Key("variants/index.html")));
  EXPECT_THAT(files.at("learn.html"), HasSubstr("<p>the <em>answer</em> <a"));
}

TEST_F(Site, TakesFromAnExerciseOnlyWhatStudentsAreGiven) {
  put("docs/lab/exercise.json", R"({"format": 2, "files": ["./node.hpp"]})");
  for (const char* name : {"starter.cpp", "node.hpp", "my list.png", "tests/a.snake"}) {
    put(fs::path("docs/lab") / name, "moves: R\n");
  }
  std::string sheet = "![a list](my%20list.png) [all](.) [tests](tests) ![code](solution.cpp)\n";
  for (const std::string name : {"solution.cpp", "Answer.cpp", "hidden/b.snake", "marking.md",
                                 "tests/model.cpp", "worked.png"}) {
    put("docs/lab/" + name, "secret");
    sheet += "[look](" + name + ")\n";
  }
  fs::create_symlink("lab/solution.cpp", "docs/link.cpp");
  put("docs/lab/sheet.md", sheet +
                               "[link](../link.cpp)\n```sh\n./run ring docs/lab/hidden/b.snake\n"
                               "./run trace docs/lab/solution.cpp docs/lab/tests/a.snake\n```");
  const Articles articles = render("[lab](lab/sheet.md) ![worked](lab/worked.png)");

  EXPECT_THAT(articles.files,
              testing::UnorderedElementsAre(
                  Key("learn.html"), Key("docs/lab/index.html"), Key("docs/lab/sheet.html"),
                  Key("docs/lab/starter.cpp.html"), Key("docs/lab/node.hpp.html"),
                  Key("docs/lab/my list.png"), Key("docs/lab/tests/index.html"),
                  Key("docs/lab/tests/a.snake.html"), Key("docs/lab/tests/a.snake"),
                  Key("docs/lab/starter.cpp"), Key("docs/lab/node.hpp"), Key("search-index.js")));
  EXPECT_THAT(articles.files, testing::Each(Pair(testing::_, Not(HasSubstr("secret")))));
  EXPECT_TRUE(articles.recordings.empty());

  for (const char* comment :
       {"figure: code docs/lab/solution.cpp main", "race: docs/lab/hidden/b.snake",
        "predict: docs/lab/solution.cpp --move 0\nchange at",
        "picture: ring docs/lab/hidden/b.snake | move=1"}) {
    EXPECT_THAT([&] { render(std::string("<!-- ") + comment + " -->\n```cpp\nint a;\n```"); },
                ThrowsMessage<InputError>(HasSubstr("the site may")))
        << comment;
  }
}

TEST_F(Site, ShowsRawHtmlAsTextButStillFoldsAnAnswer) {
  const std::string html = html_of(
      "A vector<Cell> and <b onclick=\"go()\">bold</b>.\n\n<script>go()</script>\n\n"
      "<!-- a note --><script>go()</script>\n\n<!-- unseen -->\n\n"
      "<details ontoggle=\"go()\"><summary>No</summary>\n\n"
      "<details><summary>Answers</summary>\n\nTwo.\n\n</details>\n");
  for (const char* raw : {"<Cell", "<b on", "<script>", "<details on", "unseen"}) {
    EXPECT_THAT(html, Not(HasSubstr(raw)));
  }
  EXPECT_THAT(html, HasSubstr("A vector&lt;Cell&gt; and"));
  EXPECT_THAT(html, HasSubstr("<details><summary>Answers</summary>\n<p>Two.</p>\n</details>"));
}

TEST_F(Site, KeepsOnlySafeLinksAndLoadsNothingFromElsewhere) {
  for (const std::string target :
       {"javascript:go()", "JavaScript://%0Ago()", "java&#115;cript:go()", "data:text/html,a",
        "file:///notes.txt", "vscode://file/a", "//example.org/a"}) {
    EXPECT_THAT(html_of("[text](" + target + ")"), HasSubstr("<p>text</p>")) << target;
  }
  for (const std::string target : {"https://example.org/a?b#c", "mailto:a@example.org", "#top"}) {
    EXPECT_THAT(html_of("[text](" + target + ")"), HasSubstr("<a href=\"" + target + "\">text"));
  }
  EXPECT_THAT(html_of("![map](https://example.org/a.png)"),
              HasSubstr(R"(<p><a href="https://example.org/a.png">map</a></p>)"));
}

TEST_F(Site, RefusesALinkToNothing) {
  EXPECT_THAT([] { render("[gone](gone.md)"); },
              ThrowsMessage<InputError>(HasSubstr("docs/contents.md: it links to gone.md")));
}

TEST_F(Site, GivesHeadingsTheIdsThatGitHubDoes) {
  const std::string html = html_of("# Lab: an O(1) `move_to`\n## Costs\n## Costs");
  EXPECT_THAT(html, HasSubstr(R"(<h1 id="lab-an-o1-move_to">)"));
  EXPECT_THAT(html, HasSubstr(R"(<h2 id="costs">)"));
  EXPECT_THAT(html, HasSubstr(R"(<h2 id="costs-1">)"));
  EXPECT_THAT(html, HasSubstr("<title>Lab: an O(1) move_to |"));
}

TEST_F(Site, TurnsAGameCommandIntoALinkThatHoldsTheGame) {
  put("docs/a.snake", "moves: R2\n");
  EXPECT_THAT(html_of("```sh\n./run ring docs/a.snake --xray --seed 3 --paused  # look\n```"),
              HasSubstr("index.html#show=ring&amp;name=a.snake&amp;game=moves%3A%20R2%0A"
                        "&amp;seed=3&amp;paused\""));
  for (const std::string command : {"ring --headless", "mine", "ring missing.snake", "report"}) {
    EXPECT_THAT(html_of("```sh\n./run " + command + "\n```"), Not(HasSubstr("index.html#")));
  }
}

TEST_F(Site, RacesACombinationButNotAStudentsVariant) {
  EXPECT_THAT(html_of("```sh\n./run race --seed 3 --with doubly-grid\n```"),
              HasSubstr("index.html#show=doubly-grid&amp;seed=3\""));
  EXPECT_THAT(html_of("```sh\n./run race --with mine\n```"), Not(HasSubstr("index.html#")));
}

TEST_F(Site, LeadsALinkToThePublishedReportToItsOwn) {
  put("docs/benchmarks/report.md", "# The report");
  EXPECT_THAT(html_of("[pick](benchmarks/report.md#choose)"),
              HasSubstr("report/index.html#choose"));
}

TEST_F(Site, EmbedsOnlyTracesOfTheProjectsOwnFiles) {
  put("docs/a.snake", "moves: R2\n");
  const Articles articles = render(
      "```sh\n./run trace ring docs/a.snake --move 2 --html out.html  # look at move_to\n"
      "./run trace mine docs/a.snake\n./run trace ring\n```");
  EXPECT_THAT(articles.recordings,
              ElementsAre(Pair("trace-ring-a-move-2",
                               ElementsAre("trace", "ring", "docs/a.snake", "--move", "2"))));
  EXPECT_THAT(articles.files.at("learn.html"),
              HasSubstr(R"(href="traces/trace-ring-a-move-2.html#function=move_to")"));
}

TEST_F(Site, OrdersLessonsByTheirNumbersAndJoinsThem) {
  put("docs/a.md", "# Lesson 10: <last>\n\nThe end. More.\n\n[lab](exercises/z/sheet.md)");
  put("docs/b.md", "# Lesson 2: first\n\nText.\n\nNext: [the other](a.md).\n");
  put("docs/c.md", "# Lesson plans");
  put("variants/students/mine/README.md", "# Lesson 3: secret");
  put("docs/exercises/y/sheet.md", "# Unlinked");
  put("docs/exercises/z/sheet.md", "# Linked");
  const Files files = files_of("<!-- lessons -->");

  EXPECT_THAT(
      files, ElementsAre(Key("docs/a.html"), Key("docs/b.html"), Key("docs/exercises/y/sheet.html"),
                         Key("docs/exercises/z/sheet.html"), Key("learn.html")));
  EXPECT_THAT(files.at("docs/b.html"), HasSubstr(R"(<a rel="next" href="a.html">)"));
  EXPECT_THAT(files.at("docs/b.html"), Not(HasSubstr("the other")));
  EXPECT_THAT(files.at("docs/a.html"), HasSubstr(R"(<a rel="prev" href="b.html">)"));
  const std::string& contents = files.at("learn.html");
  EXPECT_THAT(contents, HasSubstr("&lt;last&gt;</span></a><p>The end.</p>"));
  EXPECT_LT(contents.find("Linked"), contents.find("Unlinked"));

  put("docs/c.md", "# Lesson 2: again");
  EXPECT_THAT([] { render(""); },
              ThrowsMessage<InputError>(HasSubstr("docs/b.md is lesson 2 too")));
}

TEST_F(Site, KeepsACommentsWordsAsText) {
  put("docs/a.snake", "moves: R2\n");
  EXPECT_THAT(html_of("<!-- predict: ring docs/a.snake\ncount at | \"><b> | ? -->\n\n<!-->"),
              HasSubstr(R"(data-settings="count at | &quot;&gt;&lt;b&gt; | ?")"));
}

TEST_F(Site, OffersEveryListingAsAFileThatNothingRuns) {
  put("docs/tool.html", "<script>go()</script>");
  const Files files = files_of("[tool](tool.html)\n```cpp\nint a;\n```");
  EXPECT_THAT(files, ElementsAre(Key("docs/tool.html.html"), Key("docs/tool.html.txt"),
                                 Pair("learn-listing-1.cpp", "int a;\n"), Key("learn.html")));
}

TEST_F(Site, ReplacesItsOwnFilesAndKeepsTheUsers) {
  write_site_folder("out", {{"index.html", "old"}, {"docs/gone.html", "old"}});
  write("out/CNAME", "mine");
  write_site_folder("out", {{"index.html", "new"}});
  EXPECT_EQ(read("out/index.html"), "new");
  EXPECT_EQ(read("out/CNAME"), "mine");
  EXPECT_FALSE(fs::exists("out/docs/gone.html"));

  EXPECT_THROW(write_site_folder("out", {{"index.html", "newer"}, {"CNAME", "theirs"}}),
               InputError);
  EXPECT_EQ(read("out/index.html"), "new");
  EXPECT_EQ(read("out/CNAME"), "mine");
}

TEST_F(Site, RefusesAFolderThatHoldsSomethingElse) {
  put("course/index.html", "my course");
  EXPECT_THAT([] { check_site_folder("course"); },
              ThrowsMessage<InputError>(HasSubstr("holds other files")));
  EXPECT_THAT([] { check_site_folder("course/index.html"); },
              ThrowsMessage<InputError>(HasSubstr("this is a file")));
}

TEST_F(Site, RemovesNothingOutsideItsFolder) {
  put("out/site-files.txt", "../notes.txt\n" + fs::absolute("notes.txt").string());
  write("notes.txt", "mine");
  write_site_folder("out", {{"index.html", "new"}});
  EXPECT_EQ(read("notes.txt"), "mine");
}

}  // namespace
}  // namespace snake::site
