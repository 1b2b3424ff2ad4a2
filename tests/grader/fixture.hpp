#pragma once

#include <map>
#include <nlohmann/json.hpp>
#include <string>

#include "support/csv.hpp"
#include "tests/support/scratch.hpp"

#define SKIP_WITHOUT_SANITIZERS()                           \
  if (!SNAKE_HAS_SANITIZERS) {                              \
    GTEST_SKIP() << "the compiler has no AddressSanitizer"; \
  }

namespace snake {

inline constexpr const char* kStagesJson =
    R"("stages": {"move": 10, "grow": 10, "collide": 10, "food": 10, "full-board": 10, "memory": 10)";

class Grader : public Scratch {
 protected:
  // Runs `./run check`, keeps its results.json, and returns its exit status.
  int check(const std::string& arguments) {
    const int status = run(fmt::format("snake-check {} --json results.json", arguments));
    load_results("results.json");
    return status;
  }

  // Every result must have the form that Gradescope reads.
  void load_results(const std::string& path) {
    results_ = nlohmann::json::parse(read(path));
    double sum = 0;
    for (const nlohmann::json& test : results_.at("tests")) {
      const bool passed = test.at("status") == "passed";
      EXPECT_TRUE(passed || test.at("status") == "failed");
      EXPECT_GE(test.at("score"), 0);
      EXPECT_LE(test.at("score"), test.at("max_score"));
      EXPECT_TRUE(test.at("name").is_string() && test.at("output").is_string());
      sum += test.at("score").get<double>();
    }
    EXPECT_NEAR(score(), sum, 1e-6);
  }

  double score() const { return results_.at("score"); }

  // What became of a stage or a bound: its first line is "passed", "hang" or the like.
  std::string output_of(const std::string& part) const {
    for (const nlohmann::json& test : results_.at("tests")) {
      if (test.at("name") == part) {
        return test.at("output");
      }
    }
    return "there is no such part";
  }

  // Writes the starter with `code` at the start of a function, and returns the line of that code.
  static int write_starter(const std::filesystem::path& path, const std::string& code = "",
                           const std::string& function = "void move_to(") {
    std::string text = "#include <unistd.h>\n#include <cstdio>\n#include <cstdlib>\n" +
                       read(SNAKE_SOURCE_DIR "/variants/starter/snake.cpp");
    const std::size_t place = text.find('{', text.find(function)) + 1;
    put(path, text.insert(place, code));
    return 1 + static_cast<int>(std::count(text.data(), text.data() + place, '\n'));
  }

  // The rows of a CSV file by their first cell, and each row's cells by heading.
  using Table = std::map<std::string, std::map<std::string, std::string>>;
  static Table read_table(const std::string& path) {
    const CsvTable csv = parse_csv(read(path));
    Table table;
    for (std::size_t row = 1; row < csv.rows.size(); ++row) {
      for (std::size_t i = 0; i < csv.rows[row].size(); ++i) {
        table[csv.rows[row][0]][csv.rows[0][i]] = csv.rows[row][i];
      }
    }
    return table;
  }

  static void put(const std::filesystem::path& path, const std::string& text) {
    std::filesystem::create_directories(std::filesystem::absolute(path).parent_path());
    write(path, text);
  }

  // Puts a script in front of a program on the PATH of `with_tools() + command`.
  static void fake_tool(const std::string& name, const std::string& script) {
    put("tools/" + name, "#!/bin/sh\n" + script + "\n");
    std::filesystem::permissions("tools/" + name, std::filesystem::perms::owner_all);
  }
  static std::string with_tools() { return R"(PATH="$PWD/tools:$PATH" )"; }

  int grade(const std::string& arguments) { return run("snake-course grade " + arguments); }

  nlohmann::json results_;
};

}  // namespace snake
