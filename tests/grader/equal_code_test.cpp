// Equal code earns equal marks, however it is spelt and whichever compiler builds it.
#include <array>
#include <cstdlib>
#include <regex>

#include "core/rng.hpp"
#include "support/text.hpp"
#include "tests/grader/answers.hpp"

namespace snake {
namespace {

using testing::HasSubstr;

const std::string kPrintBody = "for (Node* p = first; p; p = p->next) cout << p->cell << ' ';";

struct Original {
  std::string name;
  Edits edits;
  double mark;
};

const std::vector<Original> kOriginals{
    {"Right", {}, 100},
    {"SlowMove", {{kMove, kMove + "if (segments().front() == c) return;"}}, 65},
    {"PrintsTheBody", {{kMove, kMove + kPrintBody}}, 75},
    {"FoodNotCleared", {{"last = n;\n    map[c] = Tile::empty;", "last = n;"}}, 95},
    {"Leaks", {{"delete t;", "(void)t;"}}, 94.6}};

// Changes the spelling of a beginner's list, and nothing that it does.
class Speller {
 public:
  Speller(std::string code, std::uint64_t seed) : code_(std::move(code)), rng_(seed) {}

  // Returns the main file. It may write a header into the folder.
  std::string respell(const std::string& folder) {
    for (const std::string& start : {kMove, kGrow}) {
      if (sometimes()) {
        move_into_a_helper(start);
      }
    }
    add_a_print();
    if (sometimes()) {
      const std::string tail = "  Cell tail() const { return first->cell; }\n";
      code_ = edited(code_, {{tail, ""}, {"  ~MySnake() {", tail + "  ~MySnake() {"}});
    }
    rename();
    if (sometimes()) {
      code_ = replace_all(replace_all(code_, "{ ", "\n{\n\t"), "\n", "\r\n");
    }
    if (sometimes()) {
      const std::size_t end = code_.find("SNAKE_REGISTER");
      Scratch::write(folder + "/list.h", code_.substr(0, end));
      code_ = "#include \"list.h\"\n" + code_.substr(end);
    }
    return code_;
  }

 private:
  bool sometimes() { return rng_.below(3) > 0; }

  template <std::size_t kSize>
  const char* one_of(const std::array<const char*, kSize>& words) {
    return words.at(rng_.below(kSize));
  }

  void move_into_a_helper(const std::string& start) {
    const std::string helper = "really_" + start.substr(5, 4);
    code_ =
        edited(code_, {{start, fmt::format("{0} {1}(c); }}\nvoid {1}(Cell c) {{", start, helper)}});
  }

  void add_a_print() {
    const std::string place =
        one_of(std::array{"first = NULL;", "~MySnake() {", "void put_food(Cell c) {",
                          "void move_to(Cell c) {", "void grow_to(Cell c) {"});
    const char* const print =
        one_of(std::array{R"(cout << "hello\n";)", R"(printf("%d\n", 1);)", R"(puts("here");)",
                          R"(std::cerr << "a sentence that is long: " + to_string(1) << endl;)"});
    code_ = edited(code_, {{place, place + print}});
  }

  void rename() {
    const std::array<std::pair<const char*, const char*>, 4> names{
        {{"Node", one_of(std::array{"list", "deque_item", "Link"})},
         {"first", one_of(std::array{"front", "log", "p1"})},
         {"last", one_of(std::array{"back", "print", "p2"})},
         {"MySnake", one_of(std::array{"Game", "Subject", "Worm"})}}};
    for (const auto& [old, fresh] : names) {
      code_ = std::regex_replace(code_, std::regex(fmt::format(R"(\b{}\b)", old)), fresh);
    }
  }

  std::string code_;
  Rng rng_;
};

class EqualCode : public Answers, public testing::WithParamInterface<Original> {
 protected:
  // The marks of each part, and why a person should look.
  std::string marks() const {
    std::string all = review();
    for (const nlohmann::json& test : results_["tests"]) {
      all += fmt::format("\n{}: {}", test["name"].dump(), test["score"].dump());
    }
    return all;
  }
};

// Run it with --gtest_shuffle --gtest_repeat=N for other seeds.
TEST_P(EqualCode, EarnsEqualMarks) {
  const std::string code = beginners_list(GetParam().edits);
  EXPECT_EQ(mark_of(code), GetParam().mark) << out_;
  const std::string expected = marks();
  const int shuffled =
      GTEST_FLAG_GET(shuffle) ? testing::UnitTest::GetInstance()->random_seed() : 0;
  for (std::uint64_t turn = 0; turn < 2; ++turn) {
    const std::uint64_t seed = 2 * (code.size() + static_cast<std::uint64_t>(shuffled)) + turn;
    const std::string respelt = Speller(code, seed).respell("mine");
    mark_of(respelt);
    EXPECT_EQ(marks(), expected) << "seed " << seed << "\n" << respelt << out_;
  }
}

// `.ci/extra clang` names a snake-check from g++ here. In CI, tests/write compares the two
// compilers.
TEST_P(EqualCode, EarnsEqualMarksFromAnotherCompiler) {
  if (std::getenv("SNAKE_OTHER_CHECKER") == nullptr) {
    GTEST_SKIP() << "SNAKE_OTHER_CHECKER is not set";
  }
  mark_of(beginners_list(GetParam().edits));
  const std::string expected = marks();
  shell(R"("$SNAKE_OTHER_CHECKER" mine --seed 7 --exercise linked-list --json other.json)");
  load_results("other.json");
  EXPECT_EQ(marks(), expected) << out_;
}

INSTANTIATE_TEST_SUITE_P(List, EqualCode, testing::ValuesIn(kOriginals),
                         [](const auto& test) { return test.param.name; });

TEST_F(Answers, PrintingTheBodyIsNamedAndFlaggedHoweverItIsSpelt) {
  const Edits edits{{"#include <iostream>", "#include <cstdio>"},
                    {kMove,
                     "void show(FILE* to) const { for (Node* p = first; p; p = p->next) "
                     "fprintf(to, \"%d \", p->cell.x); }\n" +
                         kMove + "show(stderr);"}};
  EXPECT_EQ(mark_of(beginners_list(edits)), 75);
  EXPECT_THAT(output_of("move in O(1)"), HasSubstr("move: O(n)"));
  EXPECT_THAT(output_of("move in O(1)"), HasSubstr("Printing is the cause"));
  EXPECT_THAT(review(), HasSubstr("prints the body"));
}

}  // namespace
}  // namespace snake
