// Each shipped exercise, marked on answers as students write them: right, nearly right, and not the
// structure that was asked for.
#include <utility>
#include <vector>

#include "support/files.hpp"
#include "support/text.hpp"
#include "tests/grader/fixture.hpp"

namespace snake {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

enum class Kind : std::uint8_t { right, one_slip, another_structure };

struct Answer {
  std::string name;
  Kind kind;
  std::vector<std::pair<std::string, std::string>> edits;  // of the right answer
  std::string feedback{};                                  // a pattern that it must have
};

class NearMisses : public Grader {
 protected:
  void SetUp() override {
    Grader::SetUp();
    SKIP_WITHOUT_SANITIZERS();
    if (!has_program("valgrind")) {
      GTEST_SKIP() << "valgrind is not installed, and timed bounds would make a timed test";
    }
    if (!fs::exists(SNAKE_SOURCE_DIR "/tests/grader/answers")) {
      GTEST_SKIP() << "the model answers have been removed";
    }
  }

  static std::string answer_file(const std::string& name) {
    return read(SNAKE_SOURCE_DIR "/tests/grader/answers/" + name);
  }

  static std::string edited(std::string code, const Answer& answer) {
    for (const auto& [old, fresh] : answer.edits) {
      const std::size_t place = code.find(old);
      EXPECT_NE(place, std::string::npos) << answer.name << ": " << old;
      code.replace(std::min(place, code.size()), old.size(), fresh);
    }
    return code;
  }

  // Adds the model answer and the starter. A file that is in class/ already is left as it is.
  void mark(const std::string& exercise, const std::string& right, std::vector<Answer> answers) {
    put("class/model/snake.cpp", answer_file(exercise + ".cpp"));
    put("class/starter/snake.cpp",
        read(SNAKE_SOURCE_DIR "/docs/exercises/" + exercise + "/starter.cpp"));
    answers.push_back({"model", Kind::right, {}});
    answers.push_back({"starter", Kind::another_structure, {}, "starter, unchanged"});
    for (const Answer& answer : answers) {
      if (const fs::path file = "class/" + answer.name + "/snake.cpp"; !fs::exists(file)) {
        put(file, edited(right, answer));
      }
    }
    ASSERT_EQ(grade("class --csv marks.csv --seed 7 --time-limit 300 --exercise " + exercise), 0)
        << err_;
    marks_ = read_table("marks.csv");
    for (const Answer& answer : answers) {
      expect_fair(answer);
    }
  }

  void expect_fair(const Answer& answer) {
    const std::string feedback = read("marks-feedback/" + answer.name + "/feedback.txt");
    SCOPED_TRACE(answer.name + "\n" + feedback);
    const std::string& review = marks_[answer.name]["review"];
    EXPECT_THAT(feedback, ContainsRegex(answer.feedback));
    EXPECT_EQ(has(review, "not the structure asked for"), answer.kind == Kind::another_structure);
    if (answer.kind == Kind::right) {
      EXPECT_EQ(mark_of(answer.name), 100);
      EXPECT_EQ(review, "");
    } else {
      EXPECT_GE(mark_of(answer.name), answer.kind == Kind::one_slip ? 55 : 0);
      EXPECT_LE(mark_of(answer.name), answer.kind == Kind::one_slip ? 95 : 50);
      EXPECT_THAT(feedback, HasSubstr("Next:"));
    }
  }

  double mark_of(const std::string& name) { return std::stod(marks_[name]["score"]); }

  Table marks_;
};

const std::pair<std::string, std::string> kOneCellSlip{"if (first != last) {", "{"};

TEST_F(NearMisses, LinkedList) {
  const std::string right = answer_file("beginners-linked-list.txt");
  const std::string node = "struct Node {\n  Cell cell;\n  Node* next;\n};";
  const std::string move = "void move_to(Cell c) {";

  std::string utf16 = "\xff\xfe";
  for (const char letter : replace_all(right, "\n", "\r\n")) {
    utf16.append({letter, '\0'});
  }
  put("class/utf-16/snake.cpp", utf16);
  put("class/own-files/Node.h",
      "#pragma once\n#include \"../../shared/core/variant.hpp\"\n"
      "using snake::Cell;\n" +
          node + "\nNode* make_node();\n");
  put("class/own-files/Node.cpp", "#include \"Node.h\"\nNode* make_node() { return new Node; }\n");
  put("class/own-files/main.cpp", "int main() {}\n");
  put("class/forward-list/snake.cpp", R"(#include <algorithm>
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
      SNAKE_REGISTER(Mine);)");

  mark("linked-list", right,
       {{"utf-16", Kind::right, {}},
        {"own-files",
         Kind::right,
         {{node, "#include \"node.h\""}, {"= new Node;", "= make_node();"}}},
        {"prints",
         Kind::right,
         {{move, move + R"(cout << "a long line, on the way to " + to_string(c.x) << c << endl;
             for (Node* n = first; n; n = n->next) cout << n->cell << ' ';)"},
          {"SNAKE_REGISTER(MySnake);", "SNAKE_REGISTER(MySnake);\nint main() {}"}}},
        {"prints-segments-and-logs",
         Kind::right,
         {{move, move + R"(ofstream log("log.txt"); log << c.x;
             for (Cell one : segments()) printf("%d ", one.x);)"},
          {"#include <iostream>", "#include <fstream>"}}},
        {"from-windows",
         Kind::right,
         {{"#include <iostream>", "#include \"pch.h\"\n#include <Windows.h>\n#include <conio.h>"},
          {"SNAKE_REGISTER(MySnake);", "SNAKE_REGISTER(MySnake);\nint main() { _getch(); }"}}},
        {"stack-in-segments",
         Kind::right,
         {{"#include <iostream>", "#include <stack>  // and no std::forward_list\n#include <list>"},
          {"return vector<Cell>(v.rbegin(), v.rend());",
           "stack<Cell> s; for (Cell c : v) s.push(c); for (Cell& c : v) { c = s.top(); s.pop(); } "
           "return v;"}}},
        {"one-cell-slip", Kind::one_slip, {kOneCellSlip}, "in move_to"},
        {"cycle", Kind::one_slip, {{"n->next = NULL; last = n;", "last = n;"}}, "look for a cycle"},
        {"unset-link", Kind::one_slip, {{"n->next = NULL;\n", "\n"}}, "never been given a value"},
        {"tracked-unset-link",
         Kind::one_slip,
         {{"n->next = NULL;\n", "\n"}, {"Node* next;", "Tracked<Node*> next;"}},
         "never been given a value"},
        {"food-not-cleared",
         Kind::one_slip,
         {{"last = n;\n    map[c] = Tile::empty;", "last = n;"}},
         "says food"},
        {"big-node",
         Kind::one_slip,
         {{"Node* next;", "Node* next; int id = 0;"}},
         "takes 24 bytes, and should take at most 16"},
        {"slow-segments",
         Kind::one_slip,
         {{"v.push_back(n->cell)", "v.insert(v.begin(), n->cell)"}, {"v.rbegin(), v.rend()", "v"}},
         "segments.. takes quadratic time"},
        {"recursive-segments",
         Kind::one_slip,
         {{"for (Node* n = first; n != NULL; n = n->next) v.push_back(n->cell);", "add(first, v);"},
          {"v.rbegin(), v.rend()", "v"},
          {move,
           "void add(Node* n, vector<Cell>& v) const {\n"
           "if (n) { add(n->next, v); v.push_back(n->cell); } }\n" +
               move}},
         "stack overflowed.*move in O.1. +25/25"},
        {"member-hidden-in-constructor",
         Kind::one_slip,
         {{"last = NULL;", "Node* last = NULL;"},
          {"grow_to(body[i]);", "last = (last ? last->next : first) = new Node{body[i], NULL};"}},
         "never been given a value"},
        {"tail-first", Kind::one_slip, {{"v.rbegin(), v.rend()", "v"}}, "the order is reversed"},
        {"no-empty-case",
         Kind::one_slip,
         {{"if (last == NULL) first = n; else ", ""}},
         "null pointer"},
        {"forward-list", Kind::another_structure, {}, "std::forward_list for the body"},
        {"static-pool",
         Kind::another_structure,
         {{node, node + "Node pool[400000]; int used = 0;"},
          {"new Node", "&pool[used++ % 400000]"},
          {"delete t;", "(void)t;"}}}});
  EXPECT_THAT(marks_["tail-first"]["review"], HasSubstr("reversed"));
  EXPECT_EQ(marks_["unset-link"]["score"], marks_["tracked-unset-link"]["score"]);
}

TEST_F(NearMisses, GrowingRing) {
  const std::string copy = "for (int i = 0; i < n; i++) b[i] = a[(start + i) % cap];";
  const std::string by_memcpy =
      "memcpy(b, a + start, (cap - start) * sizeof(Cell)); memcpy(b + cap - start, a, start * "
      "sizeof(Cell));";
  mark(
      "growing-ring", answer_file("beginners-growing-ring.txt"),
      {{"by-1.5",
        Kind::right,
        {{"cap * 2", "cap + cap / 2"}, {copy, by_memcpy}},
        "An #include is missing|Score"},
       {"grid-of-bool",
        Kind::right,
        {{"Grid<Tile> map;", "Grid<Tile> map; Grid<bool> taken{map.width(), map.height(), false};"},
         {"return map[c];", "return taken[c] ? Tile::body : map[c];"},
         {"map[a[start]] = Tile::empty;", "taken[a[start]] = false;"},
         {"map[c] = Tile::body;", "map[c] = Tile::empty; taken[c] = true;"}}},
       {"by-128", Kind::one_slip, {{"cap * 2", "cap + 128"}}, R"(grow: O\(n\))"},
       {"by-20000",
        Kind::one_slip,
        {{"cap * 2", "cap + 20000"}, {copy, by_memcpy}},
        R"(grow: O\(n\))"},
       {"by-1024-later",
        Kind::one_slip,
        {{"cap * 2", "cap < 4096 ? cap * 2 : cap + 4096"}, {copy, by_memcpy}},
        R"(grow: O\(n\))"},
       {"starts-large", Kind::one_slip, {{"cap = 4;", "cap = 5000;"}}, "bytes at the start"},
       {"old-capacity", Kind::one_slip, {{" cap = bigger;", ""}}},
       {"length-not-counted", Kind::one_slip, {{"n++;", ""}}, "one fault costs at most 45"},
       {"no-brackets",
        Kind::one_slip,
        {{"delete[] a;", "delete a;"}, {"delete[] a;", "delete a;"}},
        R"(needs delete\[\])"},
       {"not-unrolled", Kind::one_slip, {{"a[(start + i) % cap];", "a[i];"}}, "in grow_to"},
       {"old-array-kept", Kind::one_slip, {{"delete[] a;\n    a = b", "a = b"}}, "Allocated at"},
       {"fixed-400",
        Kind::another_structure,
        {{"cap = 4;", "cap = 400;"}, {"if (n == cap) enlarge();", ""}},
        "first fails at a length of 401"},
       {"static-pool",
        Kind::another_structure,
        {{"cap = 4;", "cap = 300000; static Cell pool[8][300000]; static int count = 0;"},
         {"new Cell[cap]", "pool[count++ % 8]"},
         {"delete[] a;", ""}}},
       {"shifts",
        Kind::another_structure,
        {{"start = (start + 1) % cap;", "for (int i = 1; i < n; i++) a[i - 1] = a[i];"}},
        "bytes changed per move"}});
  for (const char* name : {"by-128", "by-20000", "by-1024-later"}) {
    EXPECT_LE(mark_of(name), 80) << name;
  }
}

TEST_F(NearMisses, TwoBits) {
  mark("two-bits", answer_file("two-bits.cpp"),
       {{"prints-bits",
         Kind::right,
         {{"#include <array>", "#include <bits/stdc++.h>"},
          {"steps_.push_back(step);",
           "steps_.push_back(step); std::cout << std::bitset<2>(step);"}}},
        {"bits-not-cleared", Kind::one_slip, {{" & ~(3U << shift)", ""}}},
        {"no-wrap",
         Kind::one_slip,
         {{"(cell.x + kSteps[step].x + width) % width", "(cell.x + kSteps[step].x) % width"}}},
        {"by-16", Kind::one_slip, {{"2 * bytes_.size()", "bytes_.size() + 16"}}, R"(grow: O\(n\))"},
        {"wide-bytes",
         Kind::another_structure,
         {{"std::vector<std::uint8_t> bytes_ = std::vector<std::uint8_t>(1)",
           "std::vector<unsigned> bytes_{0}"}},
         "bytes per segment"},
        {"vector-bool",
         Kind::another_structure,
         {{"Cell head_;", "Cell head_; std::vector<bool> bits_;"},
          {"steps_.push_back(step);", "steps_.push_back(step); bits_.push_back(step & 1);"}},
         "std::vector<bool>"}});
}

TEST_F(NearMisses, TheSeedHardlyChangesAMark) {
  write("slip.cpp",
        edited(answer_file("beginners-linked-list.txt"), {"slip", Kind::one_slip, {kOneCellSlip}}));
  std::vector<double> marks;
  for (const int seed : {1, 2, 3}) {
    check(fmt::format("slip.cpp --exercise linked-list --seed {}", seed));
    marks.push_back(score());
  }
  EXPECT_THAT(marks, testing::Each(testing::DoubleNear(marks[0], 2.5)));
}

// The released files stay beside the folders, with the scheme that they were written for.
TEST_F(NearMisses, FormatOneKeepsItsScheme) {
  const std::string right = answer_file("beginners-linked-list.txt");
  const std::string exercise = R"( --exercise "$SOURCE"/docs/exercises/linked-list.json)";
  write("big.cpp", replace_all(right, "Node* next;", "Node* next; int id = 0;"));
  check("big.cpp" + exercise);
  EXPECT_EQ(score(), 40);
  write("leak.cpp", replace_all(right, "delete t;", "(void)t;"));
  check("leak.cpp" + exercise);
  EXPECT_EQ(score(), 90);
  write("slip.cpp", edited(right, {"slip", Kind::one_slip, {kOneCellSlip}}));
  check("slip.cpp" + exercise);
  EXPECT_LE(score(), 32);
  for (const nlohmann::json& test : results_["tests"]) {
    EXPECT_EQ(test["score"], test["status"] == "passed" ? test["max_score"].get<double>() : 0);
  }
}

}  // namespace
}  // namespace snake
