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
           {{"snake_format", "2"},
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

// A benchmark with counters.
inline void add_counted(Json& results, const std::string& name, double nanoseconds,
                        const Json& counters) {
  add(results, name, nanoseconds, 0.02);
  results["benchmarks"].back().update(counters);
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

// A whole game on the eight pairs of body and check, and on the ring with each food. It takes 2 ns
// per read.
inline void add_games(Json& results) {
  const std::map<std::string, double> reads{
      {"array", 6'000'000},        {"singly", 10'000'000},    {"doubly", 5'000'000},
      {"ring-scan", 2'500'000},    {"array-grid", 4'000'000}, {"singly-grid", 8'000'000},
      {"doubly-grid", 100'000},    {"ring-grid", 50'000},     {"ring", 200'000},
      {"ring-grid-index", 150'000}};
  for (const auto& [name, count] : reads) {
    add_counted(results, "game/" + name + "/20x20/400", 2 * count,
                {{"reads", count}, {"writes", 0}, {"slowest_ns", count / 100}});
  }
}

// Results that version 1.0.0 wrote on a busy machine, cut down to 28 benchmarks. Beside them are
// that version's CSV of them, a file from its snake-bench, and some rows of its published results.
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
