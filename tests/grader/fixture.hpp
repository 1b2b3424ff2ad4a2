#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "tests/support/scratch.hpp"

namespace snake {

class Grader : public Scratch {
 protected:
  // Runs `./run check`, keeps its results.json, and returns its exit status.
  int check(const std::string& arguments) {
    const int status = run(fmt::format("snake-check check {} --json results.json", arguments));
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
      EXPECT_EQ(test.at("score"), passed ? test.at("max_score").get<double>() : 0);
      EXPECT_TRUE(test.at("name").is_string() && test.at("output").is_string());
      sum += test.at("score").get<double>();
    }
    EXPECT_EQ(score(), sum);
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
    std::filesystem::create_directories(std::filesystem::absolute(path).parent_path());
    write(path, text.insert(place, code));
    return 1 + static_cast<int>(std::count(text.data(), text.data() + place, '\n'));
  }

  nlohmann::json results_;
};

}  // namespace snake
