// Answers as students write them, made by editing a right one.
#pragma once

#include <utility>
#include <vector>

#include "tests/grader/fixture.hpp"

namespace snake {

// Each pair is some text, and what takes the place of its first occurrence.
using Edits = std::vector<std::pair<std::string, std::string>>;

inline std::string edited(std::string code, const Edits& edits) {
  for (const auto& [old, fresh] : edits) {
    const std::size_t place = code.find(old);
    EXPECT_NE(place, std::string::npos) << old;
    code.replace(std::min(place, code.size()), old.size(), fresh);
  }
  return code;
}

class Answers : public Grader {
 protected:
  void SetUp() override {
    Grader::SetUp();
    SKIP_WITHOUT_SANITIZERS();
    if (!std::filesystem::exists(SNAKE_SOURCE_DIR "/tests/grader/answers")) {
      GTEST_SKIP() << "the model answers have been removed";
    }
  }

  static std::string answer_file(const std::string& name) {
    return read(SNAKE_SOURCE_DIR "/tests/grader/answers/" + name);
  }

  static std::string beginners_list(const Edits& edits = {}) {
    return edited(answer_file("beginners-linked-list.txt"), edits);
  }

  // Checks mine/snake.cpp with this code, and returns its mark.
  double mark_of(const std::string& code, const std::string& exercise = "linked-list",
                 int seed = 7) {
    put("mine/snake.cpp", code);
    check(fmt::format("mine --jobs 1 --seed {} --time-limit 250 --exercise {}", seed, exercise));
    return score();
  }

  // Why a person should look at it.
  std::string review() const { return results_["extra_data"]["review"].dump(); }
};

// Places in beginners-linked-list.txt.
inline const std::string kNode = "struct Node {\n  Cell cell;\n  Node* next;\n};";
inline const std::string kMove = "void move_to(Cell c) {";
inline const std::string kGrow = "void grow_to(Cell c) {";
inline const std::string kRegister = "SNAKE_REGISTER(MySnake);";
inline const Edits kOneCellSlip{{"if (first != last) {", "{"}};

}  // namespace snake
