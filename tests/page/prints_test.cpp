// A variant's prints are shown, and spoil neither the screen nor the JSON.
#include "tests/support/scratch.hpp"
#include "tests/terminal/pty.hpp"

namespace snake {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class Prints : public Scratch {
 protected:
  void SetUp() override {
    Scratch::SetUp();
    write("a.snake", "food: none\nmoves: R2");
  }
};

TEST_F(Prints, GoToStandardErrorWithoutATerminal) {
  ASSERT_EQ(run("test-printing a.snake --headless"), 0);
  EXPECT_THAT(out_, AllOf(testing::StartsWith("{\"variant\""), testing::EndsWith("}}\n")));
  EXPECT_THAT(err_, AllOf(HasSubstr("cout 12,10"), HasSubstr("cerr 12,10"), HasSubstr("printf 12"),
                          HasSubstr("goodbye")));
}

TEST_F(Prints, AppearBesideTheBoardAndAgainAfterTheGame) {
  Pty game("exec test-printing a.snake --paused");
  game.wait_for("Paused at move 0");
  game.press(".", "Paused at move 1");
  EXPECT_THAT(game.screen(), AllOf(HasSubstr("##  cout 11,10?[2J"), HasSubstr("##  cerr 11,10"),
                                   HasSubstr("##  printf 11")));
  game.press("x", "Printed: printf 11");
  EXPECT_EQ(game.quit(), 0);
  EXPECT_THAT(game.display().printed(), HasSubstr("cerr 11,10"));
  EXPECT_TRUE(game.is_restored());
}

}  // namespace
}  // namespace snake
