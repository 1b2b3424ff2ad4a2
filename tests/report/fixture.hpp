// Runs the programs in a scratch folder, and makes up results whose answers are known.
#pragma once

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>
#include <nlohmann/json.hpp>
#include <sstream>
#include <string>

namespace report_test {

namespace fs = std::filesystem;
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

// A step takes fixed + a_segment * length, at lengths 4 to 4,096.
inline void add_steps(Json& results, const std::string& subject, double fixed, double a_segment) {
  for (int length = 4; length <= 4096; length *= 4) {
    add(results, fmt::format("step/{}/{}", subject, length), fixed + a_segment * length);
  }
}

inline Json some_results() {
  Json results = no_results();
  add_steps(results, "array", 0, 1);
  add_steps(results, "ring", 16, 0);
  return results;
}

class Report : public testing::Test {
 protected:
  void SetUp() override {
    fs::create_directories(folder_);
    fs::current_path(folder_);
    setenv("BIN", SNAKE_BIN_DIR, 1);
    setenv("SOURCE", SNAKE_SOURCE_DIR, 1);
  }
  void TearDown() override {
    fs::current_path(folder_.parent_path());
    fs::remove_all(folder_);
  }

  static std::string read(const fs::path& path) {
    std::ostringstream text;
    text << std::ifstream(path).rdbuf();
    return text.str();
  }

  static std::map<std::string, std::string> read_folder(const fs::path& folder) {
    std::map<std::string, std::string> files;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
      files[entry.path().filename().string()] = read(entry.path());
    }
    return files;
  }

  // Returns the exit status, and keeps the output in out_ and err_.
  int shell(const std::string& command) {
    const int status = std::system(fmt::format("({}) >out.txt 2>err.txt", command).c_str());
    out_ = read("out.txt");
    err_ = read("err.txt");
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  }

  int run(const std::string& command) { return shell("\"$BIN\"/" + command); }

  int draw_text(const std::string& text) {
    std::ofstream("in.json") << text;
    return run("snake-report --from in.json");
  }

  // Returns report.md.
  std::string draw(const Json& results) {
    EXPECT_EQ(draw_text(results.dump()), 0) << err_;
    return read("build/report/report.md");
  }

  void expect_one_line(const std::string& words) const {
    EXPECT_THAT(err_, testing::HasSubstr(words));
    EXPECT_EQ(err_.find('\n'), err_.size() - 1) << err_;
  }

  // What browser.html finds wrong with build/report/ in Chromium.
  void expect_sound_in_a_browser() {
    if (shell("command -v chromium") != 0) {
      GTEST_SKIP() << "chromium is not installed, so the page was not opened";
    }
    ASSERT_EQ(shell(fmt::format(
                  R"(cp "$SOURCE/tests/report/browser.html" build/report && chromium --headless {} )"
                  "--disable-gpu --disable-quic --no-first-run --disable-background-networking "
                  "--disable-component-update --disable-sync --user-data-dir=profile "
                  "--allow-file-access-from-files --virtual-time-budget=20000 "
                  R"(--dump-dom "file://$PWD/build/report/browser.html")",
                  geteuid() == 0 ? "--no-sandbox" : "")),
              0)
        << err_;
    const std::size_t start = out_.find("<output>");
    ASSERT_NE(start, std::string::npos) << err_;
    EXPECT_EQ(out_.substr(start, out_.find("</output>") - start), "<output>sound");
  }

  std::string out_;
  std::string err_;

 private:
  fs::path folder_ = fs::temp_directory_path() / fmt::format("snake report {}", getpid());
};

}  // namespace report_test
