// The exercises on hash tables, search trees and empty cells, marked on answers as students write
// them: right, nearly right, and not the structure that was asked for.
#include "support/text.hpp"
#include "tests/grader/answers.hpp"

namespace snake {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

class Structure : public Answers {
 protected:
  explicit Structure(std::string exercise) : exercise_(std::move(exercise)) {}

  std::string model(const Edits& edits = {}) const {
    return edited(answer_file(exercise_ + ".cpp"), edits);
  }
  std::string beginners(const Edits& edits = {}) const {
    return edited(answer_file("beginners-" + exercise_ + ".txt"), edits);
  }
  static std::string published(const std::string& path) {
    return read(SNAKE_SOURCE_DIR "/" + path);
  }

  void expect_mark(const std::string& code, double mark, const std::string& feedback = "") {
    EXPECT_EQ(mark_of(code, exercise_), mark) << out_;
    EXPECT_THAT(out_, ContainsRegex(feedback));
    EXPECT_EQ(has(review(), "not the structure asked for"), mark <= 50) << out_;
    EXPECT_TRUE(mark < 100 || review() == "[]") << review();
  }

  void expect_other_structure(const std::string& code, const std::string& feedback) {
    expect_mark(code, 40, feedback);
  }

  // Returns the mark, which is that of the right structure with one fault in one stage.
  double expect_one_slip(const std::string& code, const std::string& feedback) {
    const double mark = mark_of(code, exercise_);
    SCOPED_TRACE(out_);
    EXPECT_GE(mark, 55);
    EXPECT_LE(mark, 95);
    EXPECT_THAT(out_, ContainsRegex(feedback));
    int failed = 0;
    for (const char* stage : {"move", "grow", "collide", "food", "full-board", "memory"}) {
      failed += output_of(stage).starts_with("passed") ? 0 : 1;
    }
    EXPECT_EQ(failed, 1);
    return mark;
  }

  void expect_model_and_starter() {
    expect_mark(model(), 100);
    expect_other_structure(published("docs/exercises/" + exercise_ + "/starter.cpp"),
                           "starter, unchanged");
  }

 private:
  std::string exercise_;
};

class HashSet : public Structure {
 protected:
  HashSet() : Structure("hash-set") {}
};

class SearchTree : public Structure {
 protected:
  SearchTree() : Structure("search-tree") {}
};

class FreeCells : public Structure {
 protected:
  FreeCells() : Structure("free-cells") {}
};

const std::string kGoodHash = "c.x * 92821u + c.y * 689287499u";
const std::string kFirstBuckets = "table(new Node*[16]()), capacity(16)";

TEST_F(HashSet, ModelAndStarter) { expect_model_and_starter(); }

// A remainder keeps the cells in order for a long way, as a grid does.
TEST_F(HashSet, ALargeFirstTableIsNoGrid) {
  expect_mark(beginners({{kFirstBuckets, "table(new Node*[5003]()), capacity(5003)"},
                         {kGoodHash, "c.y * 1000 + c.x"}}),
              100, "bytes per board cell +1\n");
}

TEST_F(HashSet, ChainsMayBeVectors) {
  std::string code = beginners();
  code.replace(0, code.find("#include <deque>"), R"(#include <vector>
      template <typename T, typename Hash> struct HashSet {
        std::vector<std::vector<T>> table{11}; unsigned count = 0;
        int at(T v) const { return Hash()(v) % table.size(); }
        bool has(T v) const { for (T t : table[at(v)]) if (t == v) return true; return false; }
        void remove(T v) { std::erase(table[at(v)], v); count--; }
        void add(T v) {
          if (++count > 2 * table.size()) {
            auto old = table; table.assign(2 * old.size() + 1, {});
            for (auto& chain : old) for (T t : chain) table[at(t)].push_back(t);
          }
          table[at(v)].push_back(v);
        }
      };
      )");
  expect_mark(code, 100);
}

TEST_F(HashSet, APoorHashEarnsMoreThanAnotherStructure) {
  expect_mark(beginners({{kGoodHash, "c.x + c.y"}}), 55,
              "The work per call grows.*Next:  Some chains are long");
  EXPECT_THAT(out_, Not(HasSubstr("grid")));
}

TEST_F(HashSet, ATableThatNeverGrowsIsSlowOrLarge) {
  const std::pair<std::string, std::string> never{"count > 0.75 * capacity", "false"};
  expect_mark(beginners({never, {kFirstBuckets, "table(new Node*[1009]()), capacity(1009)"}}), 55,
              "Does the table rehash");
  expect_mark(beginners({never, {kFirstBuckets, "table(new Node*[100003]()), capacity(100003)"}}),
              85, "Start with a few buckets");
}

TEST_F(HashSet, AConstantStepIsNotAmortised) {
  expect_mark(model({{"2 * buckets_.size()", "buckets_.size() + 100"}}), 90,
              "multiply the number of buckets");
}

TEST_F(HashSet, RehashingByTheOldSizeIsOneSlipOfTheConstructor) {
  const std::string code =
      beginners({{"capacity = capacity * 2;\n    table = new Node*[capacity]();",
                  "table = new Node*[capacity * 2]();"},
                 {"delete[] old;", "delete[] old; capacity = capacity * 2;"}});
  const std::string feedback = "Look at the constructor.*collide.snake --move 0\n";
  EXPECT_EQ(expect_one_slip(code, feedback),
            expect_one_slip(edited(code, {{"assert(cur != nullptr);", ""}}), feedback));
}

TEST_F(HashSet, CuttingAChainIsOneSlip) {
  expect_one_slip(model({{"*link = found->next;", "*link = nullptr;"}}), "in erase\\(\\)");
}

TEST_F(HashSet, AGridIsAnotherStructure) {
  expect_other_structure(published("variants/ring/snake.cpp"), "marks the body in a grid");
  // It has a node per segment too, as the table has.
  expect_other_structure(
      beginners({{"if (cells.has(c)) return Tile::body;", ""},
                 {"q.push_back(c);", "q.push_back(c); map_[c] = Tile::body;"},
                 {"cells.remove(c);", "cells.remove(c); map_[c] = Tile::empty;"},
                 {"add(c);\n    map_[c] = Tile::empty;", "add(c); map_[c] = Tile::body;"}}),
      "marks the body in a grid");
}

TEST_F(HashSet, AListOrATreeIsAnotherStructure) {
  expect_other_structure(answer_file("linked-list.cpp"), "nodes linked from one table: 2,");
  expect_other_structure(answer_file("search-tree.cpp"), "nodes linked from one table: 2,");
}

TEST_F(HashSet, TheLibrarysTableIsAnotherStructure) {
  expect_other_structure(
      beginners({{"#include <deque>", "#include <deque>\n#include <unordered_set>"},
                 {"HashSet<Cell, CellHash> cells;", R"(struct : unordered_set<Cell, CellHash> {
                    bool has(Cell c) const { return count(c); }
                    void add(Cell c) { insert(c); }
                    void remove(Cell c) { erase(c); } } cells;)"}}),
      "uses std::unordered_set for the body");
}

TEST_F(SearchTree, ModelAndStarter) { expect_model_and_starter(); }

TEST_F(SearchTree, AnotherKeyIsRight) {
  expect_mark(beginners({{"c.y * arena().width() + c.x", "c.x * 10000 + c.y"}}), 100);
}

// Its costs vary far more than an AVL tree's.
TEST_F(SearchTree, ATreapIsRight) {
  expect_mark(beginners({{"Node{key, 1,", "Node{key, 1 + int(rng.below(1 << 30)),"},
                         {"void update(Node* n) {", "Rng rng(5);\nvoid update(Node* n) { return;"},
                         {"int b = height", R"(
                            if (height(n->left) > n->height) return rotate_right(n);
                            if (height(n->right) > n->height) return rotate_left(n);
                            return n;
                            int b = height)"}}),
              100);
}

TEST_F(SearchTree, WithoutBalancingItIsAList) {
  expect_mark(beginners({{"return balance(n);", "return n;"}, {"return balance(n);", "return n;"}}),
              55, "collision: O\\(n\\), but must be at most O\\(log n\\)");
}

TEST_F(SearchTree, AStaleHeightEarnsOneMarkEveryTime) {
  const std::string code = beginners({{"balance(Node* n) {\n  update(n);", "balance(Node* n) {"}});
  expect_mark(code, 55, "check each rotation and each height");
  EXPECT_EQ(mark_of(code, "search-tree", 8), 55);
}

TEST_F(SearchTree, AHeightThatIsWorkedOutAgainIsSlowAndNoHang) {
  expect_mark(
      beginners({{"n ? n->height : 0", "n ? 1 + std::max(height(n->left), height(n->right)) : 0"}}),
      65, "Store each height in its node");
  EXPECT_THAT(out_, Not(HasSubstr(" hang")));
}

TEST_F(SearchTree, ARotationThatLosesNodesIsChargedOnce) {
  expect_one_slip(beginners({{"return r;", "return n;"}}), "should say body");
  EXPECT_THAT(out_, Not(HasSubstr("leak")));
}

TEST_F(SearchTree, KeepingTheErasedKeyIsOneSlip) {
  expect_one_slip(beginners({{"n->key = s->key;", ""}}), "Look at move_to");
}

// Its nodes are as large as a tree's, and have as many links. A rehash leaves `prev` out of date.
TEST_F(SearchTree, AHashTableIsAnotherStructure) {
  expect_other_structure(
      edited(answer_file("beginners-hash-set.txt"),
             {{"T value; Node* next; };", "T value; Node* next; Node* prev = 0; long id = 0; };"},
              {"count > 0.75 * capacity", "count > 3 * capacity"},
              {"table[i] = new Node{v, table[i]};",
               "table[i] = new Node{v, table[i]}; if (table[i]->next) table[i]->next->prev = "
               "table[i];"}}),
      "nodes with two children: [01],");
}

TEST_F(SearchTree, ADoublyLinkedListIsAnotherStructure) {
  expect_other_structure(published("variants/doubly/snake.cpp"), "nodes with two children: 0,");
}

const std::string kChooseFood = "void choose_food(std::span<Cell> out, Rng& rng) const override {";

TEST_F(FreeCells, ModelAndStarter) { expect_model_and_starter(); }

TEST_F(FreeCells, SwapsThatAreOnlyNotedAreRight) { expect_mark(beginners(), 100); }

TEST_F(FreeCells, RetryingIsSlowOnAFullBoard) {
  expect_other_structure(
      beginners({{kChooseFood, "void unused(std::span<Cell> out, Rng& rng) const {"}}),
      "food at any fill[ 0-9]+O\\(n\\)\n +but on a nearly full board");
}

TEST_F(FreeCells, TwoFoodsOnOneCellAreASlipOfChooseFood) {
  expect_one_slip(
      beginners(
          {{kChooseFood,
            kChooseFood + "for (Cell& c : out) c = empty_[rng.below(empty_.size())]; return;"}}),
      "Look at choose_food");
  EXPECT_THAT(out_, Not(HasSubstr("put_food")));
}

TEST_F(FreeCells, CopyingTheArrayIsSlow) {
  expect_mark(beginners({{kChooseFood, kChooseFood + "std::vector<Cell> empty_ = this->empty_;"}}),
              70, "declare the array mutable");
}

TEST_F(FreeCells, SearchingTheArrayIsSlow) {
  expect_mark(
      beginners({{"if (i < 0) return;", "if (i < 0) return; for (i = 0; empty_[i] != c; i++) {}"}}),
      75, "Remember the slot of each empty cell");
}

TEST_F(FreeCells, ForgettingTheMovedCellIsOneSlip) {
  expect_one_slip(beginners({{"place_[last] = i;", ""}}), "Next:");
}

TEST_F(FreeCells, ThePublishedIndexIsAnotherStructure) {
  put("mine/deque_grid.hpp", published("bench/baselines/deque_grid.hpp"));
  put("mine/baseline.hpp", published("bench/baselines/baseline.hpp"));
  expect_other_structure(published("bench/baselines/deque-index.cpp"), "random draws per food: ");
}

TEST_F(FreeCells, ThePublishedShuffleIsAnotherStructure) {
  expect_other_structure(published("variants/ring/snake.cpp"), "different values per cell: ");
}

}  // namespace
}  // namespace snake
