// Made-up results whose answers are known, and the fixture that draws them.
#pragma once

#include <map>
#include <nlohmann/json.hpp>
#include <string>

#include "tests/support/scratch.hpp"

namespace report_test {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using Json = nlohmann::json;

inline Json no_results() {
  return {{"context",
           {{"snake_format", "1"},
            {"snake_optimised", "yes"},
            {"snake_processor", "Test CPU"},
            {"snake_compiler", "Test C++ 1.0"},
            {"snake_flags", "-Otest"},
            {"snake_commit", "abc1234"}}},
          {"benchmarks", Json::array()}};
}

// Three repetitions, whose quartiles are half of `noise` from the median.
inline void add(Json& results, const std::string& name, double nanoseconds, double noise = 0.02) {
  for (const double factor : {1 + noise, 1 - noise, 1.0}) {
    results["benchmarks"].push_back({{"name", name},
                                     {"run_type", "iteration"},
                                     {"cpu_time", nanoseconds * factor},
                                     {"time_unit", "ns"}});
  }
}

// A step takes fixed + per_segment * length, at lengths 4 to 4,096.
inline void add_steps(Json& results, const std::string& subject, double fixed, double per_segment) {
  for (int length = 4; length <= 4096; length *= 4) {
    add(results, fmt::format("step/{}/{}", subject, length), fixed + per_segment * length);
  }
}

// The 20x20 board, on which a shuffle takes 300 ns and a retry takes as long at this fill.
inline void add_food(Json& results, const std::string& rival, double fill, double noise = 0.02) {
  for (const int length : {4, 40, 200, 360, 384, 399}) {
    const double odds = length / (400.0 - length);
    add(results, fmt::format("food/ring/20x20/{}", length), 300, noise);
    add(results, fmt::format("food/{}/20x20/{}", rival, length), 300 * odds * (1 - fill) / fill,
        noise);
  }
}

// Results that version 1.0.0 wrote on a busy machine, cut down to 28 benchmarks. Beside them are
// that version's CSV of them, and a file from its snake-bench.
inline const fs::path kReleased = SNAKE_SOURCE_DIR "/tests/report/version-1.0.0";

inline Json some_results() {
  Json results = no_results();
  add_steps(results, "array", 0, 1);
  add_steps(results, "ring", 16, 0);
  return results;
}

class Report : public snake::Scratch {
 protected:
  static std::map<std::string, std::string> read_folder(const fs::path& folder) {
    std::map<std::string, std::string> files;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
      files[entry.path().filename().string()] = read(entry.path());
    }
    return files;
  }

  int draw_text(const std::string& text) {
    write("in.json", text);
    return run("snake-report --from in.json");
  }

  // Returns report.md.
  std::string draw(const Json& results) {
    EXPECT_EQ(draw_text(results.dump()), 0) << err_;
    return read("build/report/report.md");
  }
};

}  // namespace report_test
