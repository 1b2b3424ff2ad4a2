// SNAKE_REGISTER: every right class compiles and plays, and each mistake gets its own sentence.
#include <array>

#include "core/variant.hpp"
#include "tests/support/scratch.hpp"

// A variant's own names may be those that the game uses.
namespace snake {
enum Direction { north };
}

namespace elsewhere {

using snake::Cell;
using snake::Tile;

class Hidden : public snake::Snake {
 public:
  Hidden(const snake::Arena& arena, std::span<const Cell> body) : Snake(arena), head_(body[0]) {}

 private:
  Tile at(Cell cell) const noexcept override { return cell.x == 3 ? Tile::wall : Tile::empty; }
  Cell tail() const override { return head_; }
  void move_to(Cell target) override { head_ = target; }
  void grow_to(Cell /*target*/) override {}
  void put_food(Cell /*cell*/) override {}
  std::vector<Cell> segments() const override { return {head_}; }

  Cell head_;
};

SNAKE_REGISTER(Hidden);

}  // namespace elsewhere

namespace snake {
namespace {

TEST(Registration, TakesPrivateOverridesInAnyNamespace) {
  const Arena arena(5, 1);
  const std::unique_ptr<Snake> snake = variants().at(0).make(arena, std::vector<Cell>{{0, 0}});
  const std::vector<stepping::Direction> turns(4, stepping::Direction::right);
  stepping::Run run{turns, {0, 0}, turns[0]};
  variants().at(0).runner(*snake, run);
  EXPECT_EQ(snake->tail(), (Cell{2, 0}));
  EXPECT_EQ(run.turns.size(), 2U);
  EXPECT_EQ(run.obstacle, Tile::wall);
}

using Mistakes = Scratch;

TEST_F(Mistakes, AreNamedOnTheVariantsOwnLine) {
  const std::string right =
      "class Mine : public Snake { public: Mine(const Arena&, std::span<const Cell>); "
      "Tile at(Cell) const; Cell tail() const; void move_to(Cell); void grow_to(Cell); "
      "void put_food(Cell); std::vector<Cell> segments() const; }; SNAKE_REGISTER(Mine);";
  const std::vector<std::array<std::string, 3>> mistakes{
      {"public Snake", "Snake", "Mine must derive publicly"},
      {"std::span<const Cell>", "int", "Mine needs a public constructor"},
      {"at(Cell) const", "at(Cell)", "at() needs const"},
      {"Tile at(Cell) const;", "private: Tile at(Cell); public:", "a function of Mine is not"},
      {"Cell tail() const;", "", "Mine has no tail()"},
      {"move_to(Cell)", "move_to(const Cell&)", "move_to() is not declared as"},
      {"grow_to(Cell)", "grow_to(Cell) const", "grow_to() is not declared as"},
      {"put_food", "putFood", "Mine has no put_food()"},
      {"segments() const", "segments()", "segments() needs const"}};
  std::string source = "#include \"core/variant.hpp\"\n";
  for (std::size_t i = 0; i < mistakes.size(); ++i) {
    const auto& [old, fresh, sentence] = mistakes[i];
    std::string wrong = right;
    source += fmt::format("namespace snake::n{} {{ {} }}\n", i,
                          wrong.replace(wrong.find(old), old.size(), fresh));
  }
  write("mine.cpp", source);
  ASSERT_EQ(
      shell("'" SNAKE_COMPILER
            "' -std=c++20 -fsyntax-only -I\"$SOURCE/shared\" mine.cpp 2>&1 | grep error: >&2"),
      0);

  std::istringstream errors(err_);
  std::string line;
  for (std::size_t i = 0; i < mistakes.size(); ++i) {
    std::getline(errors, line);
    EXPECT_THAT(line, testing::StartsWith(fmt::format("mine.cpp:{}:", i + 2)));
    EXPECT_THAT(line, testing::HasSubstr("SNAKE: " + mistakes[i][2]));
  }
  EXPECT_FALSE(std::getline(errors, line)) << line;
}

}  // namespace
}  // namespace snake
