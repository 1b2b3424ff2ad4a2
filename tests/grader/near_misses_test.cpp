// The exercises on lists, rings and bits, marked on answers as students write them: right, nearly
// right, and not the structure that was asked for.
#include "support/text.hpp"
#include "tests/grader/answers.hpp"

namespace snake {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

// The marks that an answer may get.
struct Range {
  double least;
  double most;
};
constexpr Range kRight{100, 100};
constexpr Range kOneSlip{55, 95};
constexpr Range kSlowGrowth{55, 80};
constexpr Range kOtherStructure{0, 50};

struct Answer {
  std::string name;
  Range range;
  Edits edits;             // of the right answer
  std::string feedback{};  // a pattern that it must have
};

class NearMisses : public Answers, public testing::WithParamInterface<Answer> {
 protected:
  void expect_fair(const std::string& exercise, const std::string& code, Range range) {
    const double mark = mark_of(code, exercise);
    SCOPED_TRACE(out_);
    EXPECT_GE(mark, range.least);
    EXPECT_LE(mark, range.most);
    EXPECT_EQ(has(review(), "not the structure asked for"), range.most <= 50);
    EXPECT_EQ(has(out_, "Next:"), range.most < 100);
    EXPECT_TRUE(range.most < 100 || review() == "[]") << review();
  }

  void expect_fair(const std::string& exercise, const std::string& right) {
    expect_fair(exercise, edited(answer_file(right), GetParam().edits), GetParam().range);
    EXPECT_THAT(out_, ContainsRegex(GetParam().feedback));
  }

  void expect_model_and_starter(const std::string& exercise) {
    expect_fair(exercise, answer_file(exercise + ".cpp"), kRight);
    expect_fair(exercise, read(SNAKE_SOURCE_DIR "/docs/exercises/" + exercise + "/starter.cpp"),
                kOtherStructure);
    EXPECT_THAT(out_, HasSubstr("starter, unchanged"));
  }
};

std::string name_of(const testing::TestParamInfo<Answer>& test) { return test.param.name; }

class LinkedList : public NearMisses {};
class GrowingRing : public NearMisses {};
class TwoBits : public NearMisses {};

TEST_P(LinkedList, IsMarkedFairly) { expect_fair("linked-list", "beginners-linked-list.txt"); }
TEST_P(GrowingRing, IsMarkedFairly) { expect_fair("growing-ring", "beginners-growing-ring.txt"); }
TEST_P(TwoBits, IsMarkedFairly) { expect_fair("two-bits", "two-bits.cpp"); }

TEST_F(NearMisses, ModelAndStarterOfTheList) { expect_model_and_starter("linked-list"); }
TEST_F(NearMisses, ModelAndStarterOfTheRing) { expect_model_and_starter("growing-ring"); }
TEST_F(NearMisses, ModelAndStarterOfTheBits) { expect_model_and_starter("two-bits"); }

const std::vector<Answer> kLists{
    {"PrintsAndReads",
     kRight,
     {{"#include <iostream>", "#include <iostream>\n#include <fstream>"},
      {kMove, kMove + R"(cout << "a long line, on the way to " + to_string(c.x) << c << endl;
          ofstream log("log.txt"); log << c.x; printf("%d", c.y);)"},
      {kGrow, kGrow + "cin.get(); getchar();"}}},
    {"OwnClassNamedSetup",
     kRight,
     {{kNode, kNode + "namespace snake { struct Setup { int n = 0; ~Setup() { n = -1; } }; }"},
      {"Grid<Tile> map;", "Grid<Tile> map; Setup setup;"}}},
    {"StackInSegments",
     kRight,
     {{"#include <iostream>", "#include <stack>  // and no std::forward_list\n#include <list>"},
      {"return vector<Cell>(v.rbegin(), v.rend());",
       "stack<Cell> s; for (Cell c : v) s.push(c); for (Cell& c : v) { c = s.top(); s.pop(); } "
       "return v;"}}},
    {"SlowAndWrongAsserts",
     kRight,
     {{"#include <iostream>", "#include <cassert>"},
      {kMove, kMove + "assert(segments().size() > 1);"}}},
    {"WorkInAnAssert",
     kRight,
     {{"#include <iostream>", "#include <cassert>"},
      {"last = n;\n    map", "assert((last = n));\n    map"}},
     "An assert does work"},
    {"OneCellSlip", kOneSlip, kOneCellSlip, "Look at move_to"},
    {"Cycle", kOneSlip, {{"n->next = NULL; last = n;", "last = n;"}}, "look for a cycle"},
    {"UnsetLink", {92, 95}, {{"n->next = NULL;\n", "\n"}}, "never been given a value"},
    {"TrackedUnsetLink",
     {92, 95},
     {{"n->next = NULL;\n", "\n"}, {"Node* next;", "Tracked<Node*> next;"}},
     "never been given a value"},
    {"FoodNotCleared",
     kOneSlip,
     {{"last = n;\n    map[c] = Tile::empty;", "last = n;"}},
     "says food"},
    {"BigNode",
     {85, 85},
     {{"Node* next;", "Node* next; int id = 0;"}},
     "bytes per segment: 24, but must be at most 16.5.*A node needs one Cell"},
    {"SlowSegments",
     kOneSlip,
     {{"v.push_back(n->cell)", "v.insert(v.begin(), n->cell)"}, {"v.rbegin(), v.rend()", "v"}},
     "segments.. takes far more than O.n. time"},
    {"RecursiveSegments",
     kOneSlip,
     {{"for (Node* n = first; n != NULL; n = n->next) v.push_back(n->cell);", "add(first, v);"},
      {"v.rbegin(), v.rend()", "v"},
      {kMove,
       "void add(Node* n, vector<Cell>& v) const {\n"
       "if (n) { add(n->next, v); v.push_back(n->cell); } }\n" +
           kMove}},
     "stack overflowed.*move in O.1. +25/25"},
    {"MemberHiddenInConstructor",
     kOneSlip,
     {{"last = NULL;", "Node* last = NULL;"},
      {"grow_to(body[i]);", "last = (last ? last->next : first) = new Node{body[i], NULL};"}},
     "never been given a value"},
    {"TailFirst", kOneSlip, {{"v.rbegin(), v.rend()", "v"}}, "the order is reversed"},
    {"NoEmptyCase", kOneSlip, {{"if (last == NULL) first = n; else ", ""}}, "null pointer"},
    {"WaitsForEnterForEver",
     kOneSlip,
     {{kGrow, kGrow + "while (cin.get() != 10) {}"}},
     "hang.*in grow_to"},
    {"FillsALargeArrayFirst",
     kRight,
     {{"Grid<Tile> map;", "Grid<Tile> map; vector<char> spare = vector<char>(300000);"},
      {"first = NULL;", "first = NULL; for (char& c : spare) c = 1;"}}},
    {"DeletesAMember",
     {92, 95},
     {{"~MySnake() {", "~MySnake() { delete &map;"}},
     "did not come from new.*snake.cpp:22, in ~MySnake"},
    {"StaticPool",
     kOtherStructure,
     {{kNode, kNode + "Node pool[400000]; int used = 0;"},
      {"new Node", "&pool[used++ % 400000]"},
      {"delete t;", "(void)t;"}}}};
INSTANTIATE_TEST_SUITE_P(Answer, LinkedList, testing::ValuesIn(kLists), name_of);

const std::string kCopy = "for (int i = 0; i < n; i++) b[i] = a[(start + i) % cap];";
const std::string kByMemcpy =
    "memcpy(b, a + start, (cap - start) * sizeof(Cell));"
    "memcpy(b + cap - start, a, start * sizeof(Cell));";

const std::vector<Answer> kRings{
    {"ByAHalfWithoutItsInclude",
     kRight,
     {{"cap * 2", "cap + cap / 2"}, {kCopy, kByMemcpy}},
     "An #include is missing"},
    {"GridOfBool",
     kRight,
     {{"Grid<Tile> map;", "Grid<Tile> map; Grid<bool> taken{map.width(), map.height(), false};"},
      {"return map[c];", "return taken[c] ? Tile::body : map[c];"},
      {"map[a[start]] = Tile::empty;", "taken[a[start]] = false;"},
      {"map[c] = Tile::body;", "map[c] = Tile::empty; taken[c] = true;"}}},
    {"By128", kSlowGrowth, {{"cap * 2", "cap + 128"}}, R"(grow: O\(n\))"},
    {"By20000", kSlowGrowth, {{"cap * 2", "cap + 20000"}, {kCopy, kByMemcpy}}, R"(grow: O\(n\))"},
    {"By4096Later",
     kSlowGrowth,
     {{"cap * 2", "cap < 4096 ? cap * 2 : cap + 4096"}, {kCopy, kByMemcpy}},
     R"(grow: O\(n\))"},
    {"StartsLarge", {95, 95}, {{"cap = 4;", "cap = 5000;"}}, "bytes at the start: 400"},
    {"OldCapacity", kOneSlip, {{" cap = bigger;", ""}}, "a wide board\n  Look at the constructor"},
    {"LengthNotCounted", kOneSlip, {{"n++;", ""}}, "one fault costs at most 45"},
    {"NoBrackets",
     kOneSlip,
     {{"delete[] a;", "delete a;"}, {"delete[] a;", "delete a;"}},
     R"(needs delete\[\])"},
    {"NotUnrolled", kOneSlip, {{"a[(start + i) % cap];", "a[i];"}}, "Look at grow_to"},
    {"OldArrayKept", kOneSlip, {{"delete[] a;\n    a = b", "a = b"}}, "Allocated at"},
    {"Fixed400",
     kOtherStructure,
     {{"cap = 4;", "cap = 400;"}, {"if (n == cap) enlarge();", ""}},
     "first fails at a length of 401"},
    {"StaticPool",
     kOtherStructure,
     {{"cap = 4;", "cap = 300000; static Cell pool[8][300000]; static int count = 0;"},
      {"new Cell[cap]", "pool[count++ % 8]"},
      {"delete[] a;", ""}}},
    {"Shifts",
     kOtherStructure,
     {{"start = (start + 1) % cap;", "for (int i = 1; i < n; i++) a[i - 1] = a[i];"}},
     "bytes changed per move: "}};
INSTANTIATE_TEST_SUITE_P(Answer, GrowingRing, testing::ValuesIn(kRings), name_of);

const std::string kFirstBytes = "std::vector<std::uint8_t> bytes_ = std::vector<std::uint8_t>(1)";

const std::vector<Answer> kBits{
    {"PrintsBits",
     kRight,
     {{"#include <array>", "#include <bits/stdc++.h>"},
      {"steps_.push_back(step);", "steps_.push_back(step); std::cout << std::bitset<2>(step);"}}},
    {"BitsNotCleared", kOneSlip, {{" & ~(3U << shift)", ""}}},
    {"NoWrap",
     kOneSlip,
     {{"(cell.x + kSteps[step].x + width) % width", "(cell.x + kSteps[step].x) % width"}}},
    {"By16", kOneSlip, {{"2 * bytes_.size()", "bytes_.size() + 16"}}, R"(grow: O\(n\))"},
    {"WideBytes",
     kOtherStructure,
     {{kFirstBytes, "std::vector<unsigned> bytes_{0}"}},
     "bytes per segment: "},
    {"RoomForEveryCell",
     kOtherStructure,
     {{kFirstBytes, "std::vector<unsigned> bytes_ = std::vector<unsigned>(100000)"}},
     "bytes at the start: "},
    {"VectorOfBool",
     kOtherStructure,
     {{"Cell head_;", "Cell head_; std::vector<bool> bits_;"},
      {"steps_.push_back(step);", "steps_.push_back(step); bits_.push_back(step & 1);"}},
     "std::vector<bool>"}};
INSTANTIATE_TEST_SUITE_P(Answer, TwoBits, testing::ValuesIn(kBits), name_of);

TEST_F(NearMisses, AForbiddenContainerIsFoundBehindAnAlias) {
  expect_fair("linked-list", R"(#include <algorithm>
      #include <forward_list>
      #include "core/variant.hpp"
      using namespace snake;
      template <typename T> using Chain = std::forward_list<T>;
      struct Mine : Snake {
        Grid<Tile> map; Chain<Cell> cells; Chain<Cell>::iterator head;
        Mine(const Arena& a, std::span<const Cell> b)
            : Snake(a), map(a.tiles()), cells(b.rbegin(), b.rend()),
              head(std::next(cells.begin(), b.size() - 1)) {}
        Tile at(Cell c) const { return std::count(cells.begin(), cells.end(), c) ? Tile::body : map[c]; }
        Cell tail() const { return cells.front(); }
        void move_to(Cell c) { grow_to(c); cells.pop_front(); }
        void grow_to(Cell c) { head = cells.insert_after(head, c); map[c] = Tile::empty; }
        void put_food(Cell c) { map[c] = Tile::food; }
        std::vector<Cell> segments() const {
          std::vector<Cell> v(cells.begin(), cells.end());
          return {v.rbegin(), v.rend()};
        }
      };
      SNAKE_REGISTER(Mine);)",
              kOtherStructure);
  EXPECT_THAT(out_, HasSubstr("std::forward_list for the body"));
}

// The limit on what one fault costs is for an answer that has been written.
TEST_F(NearMisses, AFunctionThatIsStillEmptyIsNoSlip) {
  EXPECT_LT(mark_of(beginners_list({{kMove, kMove + "}\nvoid later(Cell c) {"},
                                    {kGrow, kGrow + "}\nvoid add(Cell c) {"},
                                    {"grow_to(body[i]);", "add(body[i]);"}})),
            30)
      << out_;
}

TEST_F(NearMisses, TheSeedHardlyChangesAMark) {
  const std::string code = beginners_list(kOneCellSlip);
  const double first = mark_of(code, "linked-list", 1);
  EXPECT_NEAR(mark_of(code, "linked-list", 2), first, 2.5);
  EXPECT_NEAR(mark_of(code, "linked-list", 3), first, 2.5);
}

// A file as release 1 shipped it. There a stage earned all of its marks or none.
TEST_F(NearMisses, FormatOneKeepsItsScheme) {
  const std::string exercise = R"("$SOURCE"/tests/grader/format-1/linked-list.json)";
  EXPECT_EQ(mark_of(beginners_list({{"Node* next;", "Node* next; int id = 0;"}}), exercise), 40);
  EXPECT_EQ(mark_of(beginners_list({{"delete t;", "(void)t;"}}), exercise), 90);
  EXPECT_LT(mark_of(beginners_list(kOneCellSlip), exercise), 100);
  for (const nlohmann::json& test : results_["tests"]) {
    EXPECT_EQ(test["score"], test["status"] == "passed" ? test["max_score"].get<double>() : 0);
  }
}

}  // namespace
}  // namespace snake
