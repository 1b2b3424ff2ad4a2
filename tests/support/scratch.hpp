// A fixture for tests that run the programs as a user would, from a shell in an empty folder.
#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>

namespace snake {

// Commands see $BIN, $SOURCE, and a score file of their own.
class Scratch : public testing::Test {
 public:
  static std::string read(const std::filesystem::path& path) {
    std::ostringstream text;
    text << std::ifstream(path).rdbuf();
    return text.str();
  }

  static void write(const std::filesystem::path& path, const std::string& text) {
    std::ofstream(path) << text;
  }

 protected:
  void SetUp() override {
    std::filesystem::create_directories(folder_);
    std::filesystem::current_path(folder_);
    setenv("BIN", SNAKE_BIN_DIR, 1);
    setenv("SOURCE", SNAKE_SOURCE_DIR, 1);
    setenv("XDG_DATA_HOME", folder_.c_str(), 1);
  }

  void TearDown() override {
    std::filesystem::current_path(folder_.parent_path());
    std::error_code ignored;  // a browser's helpers may still be writing
    std::filesystem::remove_all(folder_, ignored);
  }

  // Returns the exit status, and keeps the output in out_ and err_.
  int shell(const std::string& command) {
    const int status =
        std::system(fmt::format("({}\n) >out.txt 2>err.txt </dev/null", command).c_str());
    out_ = read("out.txt");
    err_ = read("err.txt");
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  }

  // A program of build/bin with its arguments.
  int run(const std::string& command) { return shell("\"$BIN\"/" + command); }

  void expect_one_line(const std::string& words) const {
    EXPECT_THAT(err_, testing::HasSubstr(words));
    EXPECT_EQ(err_.find('\n'), err_.size() - 1) << err_;
  }

  bool has_program(const std::string& name) { return shell("command -v " + name) == 0; }

  std::string out_;
  std::string err_;

 private:
  std::filesystem::path folder_ =
      std::filesystem::temp_directory_path() / fmt::format("snake test {}", getpid());
};

}  // namespace snake
