// Runs snake-trace as a user would, and reads its JSON.
#pragma once

#include <cstdlib>
#include <nlohmann/json.hpp>
#include <set>
#include <vector>

#include "support/text.hpp"
#include "tests/support/scratch.hpp"

namespace snake {

using Json = nlohmann::json;

class Tracer : public Scratch {
 protected:
  void SetUp() override {
    Scratch::SetUp();
    if (!has_program("gdb") && !has_program("lldb")) {
      GTEST_SKIP() << "there is no debugger";
    }
    // Four moves, a meal at move 5, and three more.
    write("game.snake",
          "board:\n............\n.>>>>@....*.\n............\n............\n"
          "food: 1,3\nmoves: R5 D L2\n");
  }

  static std::string source(const std::string& path) {
    return read(std::filesystem::path(SNAKE_SOURCE_DIR) / path);
  }

  // Copies one of tests/tracer/inputs here, and returns its name.
  static std::string input(const std::string& name) {
    write(name, source("tests/tracer/inputs/" + name + ".in"));
    return name;
  }

  // Writes edited.cpp: a file of the checkout, with one piece of it replaced.
  static void edit(const std::string& path, std::string_view old, std::string_view fresh) {
    const std::string code = source(path);
    ASSERT_THAT(code, testing::HasSubstr(std::string(old)));
    write("edited.cpp", replace_all(code, old, fresh));
  }

  void trace(const std::string& arguments) {
    ASSERT_EQ(run("snake-trace trace " + arguments + " --json trace.json"), 0) << err_;
    trace_ = Json::parse(read("trace.json"));
    ASSERT_FALSE(trace_["steps"].empty());
  }

  // Traces twice. A machine with only one of the debuggers has nothing to compare.
  void trace_with_both(const std::string& arguments) {
    if (!has_program("gdb") || !has_program("lldb")) {
      trace(arguments);
      return;
    }
    ASSERT_NO_FATAL_FAILURE(trace(arguments + " --debugger lldb"));
    const Json from_lldb = trace_;
    ASSERT_NO_FATAL_FAILURE(trace(arguments + " --debugger gdb"));
    EXPECT_EQ(Json::diff(trace_, from_lldb).dump().substr(0, 1000), "[]");
  }

  // The same, and then with the newer gdb that .ci/run names.
  void trace_with_each(const std::string& arguments) {
    ASSERT_NO_FATAL_FAILURE(trace_with_both(arguments));
    if (std::getenv("SNAKE_CURRENT_GDB") != nullptr) {
      const Json from_the_others = trace_;
      ASSERT_NO_FATAL_FAILURE(trace(arguments + R"( --debugger "$SNAKE_CURRENT_GDB")"));
      EXPECT_EQ(Json::diff(from_the_others, trace_).dump().substr(0, 1000), "[]");
    }
  }

  const Json& last() const { return trace_["steps"].back(); }
  std::string sentence() const { return trace_["sentence"]; }

  std::string code_of(const Json& step) const {
    const std::string text = trace_["sources"][step["file"].get<std::size_t>()]["text"];
    return std::string(lines_of(text).at(step["line"].get<std::size_t>() - 1));
  }

  // The first step whose line holds `code`, or a step after it.
  const Json& step_at(std::string_view code, std::size_t later = 0) const {
    const Json& steps = trace_["steps"];
    std::size_t index = 0;
    while (!has(code_of(steps.at(index)), code)) {
      ++index;
    }
    return steps.at(index + later);
  }

  static std::string labels_that_are(std::string_view state, const Json& step) {
    std::string labels;
    for (const auto& [label, object] : step["objects"].items()) {
      labels += object["state"] == state ? label : "";
    }
    return labels;
  }

  Json trace_;
};

}  // namespace snake
