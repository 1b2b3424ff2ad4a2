// Files as students really save them, through the one recipe.
#include "support/text.hpp"
#include "tests/grader/answers.hpp"

namespace snake {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

class Files : public Answers {
 protected:
  static std::string as_utf16(const std::string& text) {
    std::string wide = "\xff\xfe";
    for (const char letter : replace_all(text, "\n", "\r\n")) {
      wide.append({letter, '\0'});
    }
    return wide;
  }
};

TEST_F(Files, FromVisualStudioEarnFullMarks) {
  const Edits edits{
      {"#include <iostream>", "#include \"pch.h\"\n#include <Windows.h>\n#include <conio.h>"},
      {kRegister, kRegister + "\nvoid main() { _getch(); }"}};
  EXPECT_EQ(mark_of(as_utf16(beginners_list(edits))), 100) << out_;
}

TEST_F(Files, OfTheStudentsOwnAreCompiledToo) {
  put("mine/Node.h",
      "#pragma once\n#include \"../../shared/core/variant.hpp\"\nusing snake::Cell;\n" + kNode +
          "\nNode* make_node();\n");
  put("mine/Node.cpp", "#include \"Node.h\"\nNode* make_node() { return new Node; }\n");
  put("mine/main.cpp", "int main() {}\n");
  const Edits edits{{kNode, "#include \"node.h\""}, {"= new Node;", "= make_node();"}};
  EXPECT_EQ(mark_of(beginners_list(edits)), 100) << out_;
}

TEST_F(Files, WithAMissingIncludeOrAnOddSpaceKeepTheirWarnings) {
  const Edits edits{{"#include <iostream>", ""},
                    {"Node* n = new", "Node*\xc2\xa0n = new"},
                    {kMove, kMove + "int never_used; cout << 1;"}};
  EXPECT_EQ(mark_of(beginners_list(edits)), 100) << out_;
  EXPECT_THAT(out_, ContainsRegex("snake.cpp:31:[^\n]*warning[^\n]*never_used"));
}

TEST_F(Files, WithCurlyQuotesGetOneSentenceAndTheLine) {
  EXPECT_EQ(mark_of(beginners_list({{kMove, kMove + "cout << \xe2\x80\x9chi\xe2\x80\x9d;"}})), 0);
  EXPECT_THAT(out_, ContainsRegex("snake.cpp:31\n[^\n]*\n *This line has a curly quote"));
}

TEST_F(Files, InUtf16WithoutItsMarkAreRefusedWithTheRemedy) {
  EXPECT_EQ(mark_of(as_utf16(beginners_list()).substr(2)), 0);
  EXPECT_THAT(out_, HasSubstr("Save it as UTF-8"));
}

// This is what ./run new --from does.
TEST_F(Files, AreCopiedWithWhatTheyIncludeAndNothingElse) {
  const std::string main = "#include \"core/variant.hpp\"\n#include \"my node.h\"\n";
  put("mine/list.cpp", as_utf16(main));
  put("mine/my node.h", "#pragma once\n  #  include \"parts/a.hpp\"\n");
  put("mine/parts/a.hpp", "#pragma once\n#include \"b.hpp\"\n#include \"../my node.h\"\n");
  put("mine/parts/b.hpp", as_utf16("// b\n"));
  put("mine/unused.h", "// not included\n");
  put("mine/core/variant.hpp", "// a copy of ours\n");
  ASSERT_EQ(run("../recipe/snake-recipe --copy mine/list.cpp copy"), 0) << err_;
  shell("find copy -type f | LC_ALL=C sort");
  EXPECT_EQ(out_, "copy/my node.h\ncopy/parts/a.hpp\ncopy/parts/b.hpp\ncopy/snake.cpp\n");
  EXPECT_EQ(read("copy/snake.cpp"), main);
  EXPECT_EQ(read("copy/parts/b.hpp"), "// b\n");
}

}  // namespace
}  // namespace snake
