// Keeps the docs true. With SNAKE_UPDATE_DOCS set, it rewrites their figures instead.
#include <algorithm>
#include <vector>

#include "replay/combination.hpp"
#include "support/text.hpp"
#include "tests/docs/figures.hpp"
#include "tests/support/scratch.hpp"

namespace snake {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

const fs::path kRoot = SNAKE_SOURCE_DIR;
const std::vector<std::string> kPrograms{"array", "singly", "doubly", "ring", "race"};

std::vector<fs::path> files_in(const fs::path& folder, const std::string& extension) {
  std::vector<fs::path> files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(kRoot / folder)) {
    if (entry.path().extension() == extension) {
      files.push_back(entry.path());
    }
  }
  EXPECT_FALSE(files.empty()) << folder;
  return files;
}

std::vector<fs::path> pages() {
  std::vector<fs::path> all = files_in("docs", ".md");
  all.push_back(kRoot / "README.md");
  all.push_back(kRoot / "variants/README.md");
  for (const char* variant : {"array", "singly", "doubly", "ring"}) {
    all.push_back(kRoot / "variants" / variant / "README.md");
  }
  return all;
}

class Docs : public Scratch {
 protected:
  static void expect_current(const fs::path& file, const std::string& text) {
    if (read(file) == text) {
      return;
    }
    if (std::getenv("SNAKE_UPDATE_DOCS") != nullptr) {
      write(file, text);
    } else {
      ADD_FAILURE() << file << " is out of date; run: SNAKE_UPDATE_DOCS=1 build/bin/docs_test";
    }
  }

  // The game must draw its board and then quit cleanly. Classic boards need a larger window.
  void expect_to_play(const std::string& command) {
    const bool large =
        command.find("classic") != command.npos || command.find("30x30") != command.npos;
    write("play.sh", fmt::format("\"$BIN\"/{}\necho $? >status.txt\n", command));
    EXPECT_EQ(shell(fmt::format(R"(
        t() {{ tmux -f /dev/null -S "socket-{}" "$@"; }}
        await() {{ n=0; until eval "$1"; do [ $((n += 1)) -lt 1000 ] || return 1; sleep 0.02; done; }}
        rm -f status.txt
        t new-session -d {} 'sh play.sh'
        await 't capture-pane -p | grep -q "^Score "' || {{ t capture-pane -p; t kill-server; exit 1; }}
        t send-keys q
        await '[ -s status.txt ]' && cat status.txt)",
                                ++sessions_, large ? "-x 110 -y 40" : "-x 80 -y 24")),
              0);
    EXPECT_EQ(out_, "0\n");
  }

 private:
  int sessions_ = 0;
};

TEST_F(Docs, ShowWhatTheVariantsDoToday) {
  const std::string opening = "<!-- figure: ";
  int figures = 0;
  for (const fs::path& page : pages()) {
    std::string text = read(page);
    for (std::size_t at = text.find(opening); at != text.npos; at = text.find(opening, at + 1)) {
      const std::size_t recipe = at + opening.size();
      const std::size_t start = text.find('\n', at) + 1;
      text.replace(start, text.find("<!-- end -->", start) - start,
                   make_figure(text.substr(recipe, text.find(" -->", at) - recipe)) + "\n");
      ++figures;
    }
    expect_current(page, text);
  }
  EXPECT_GE(figures, 30);
  expect_current(kRoot / "docs/memory-view.svg", make_screenshot());
}

TEST_F(Docs, RefuseAFigureOfSomethingThatIsNotThere) {
  EXPECT_THROW(make_figure("code array shift_all"), std::invalid_argument);
  EXPECT_THROW(make_figure("change array shift 9"), std::invalid_argument);
  EXPECT_THROW(make_figure("sketch array"), std::invalid_argument);
}

// A kit holds an exercise's own starter, and ./run new copies the project's.
TEST_F(Docs, GiveEveryExerciseTheSameStarter) {
  for (const std::string name :
       {"linked-list", "growing-ring", "two-bits", "hash-set", "search-tree", "free-cells"}) {
    const std::string starter = read(SNAKE_SOURCE_DIR "/docs/exercises/" + name + "/starter.cpp");
    EXPECT_FALSE(starter.empty()) << name;
    EXPECT_EQ(starter, read(SNAKE_SOURCE_DIR "/variants/starter/snake.cpp")) << name;
  }
}

TEST_F(Docs, LinkOnlyToFilesThatExist) {
  for (const fs::path& page : pages()) {
    const std::string text = read(page);
    for (std::size_t at = text.find("]("); at != text.npos; at = text.find("](", at + 1)) {
      const std::string target = text.substr(at + 2, text.find_first_of("#)", at) - at - 2);
      EXPECT_TRUE(target.starts_with("https:") || fs::exists(page.parent_path() / target))
          << page << " links to " << target;
    }
  }
}

TEST_F(Docs, ShipExamplesThatRunAndLevelsThatCanBeWon) {
  for (const fs::path& example : files_in("docs/examples", ".snake")) {
    SCOPED_TRACE(example);
    fs::copy_file(example, "example.snake", fs::copy_options::overwrite_existing);
    const bool is_level = read(example).find("\nmoves:") == std::string::npos;
    EXPECT_EQ(run(fmt::format("snake-race example.snake --headless {}",
                              is_level ? "--autopilot --seed 1" : "")),
              0)
        << err_;
    if (is_level) {
      EXPECT_THAT(out_, HasSubstr(R"("status":"won")"));
    } else {
      EXPECT_THAT(read(example), HasSubstr("\nexpect-"));
    }
  }
}

// The commands of the report and the checker are run by their own tests.
TEST_F(Docs, GiveCommandsThatWork) {
  if (!has_program("tmux")) {
    GTEST_SKIP() << "tmux is not installed";
  }
  fs::create_directory_symlink(kRoot / "docs", "docs");
  int commands = 0;
  for (const fs::path& page : pages()) {
    const std::string text = read(page);
    for (const std::string_view view : lines_of(text)) {
      const std::string line(view);
      const bool is_game = std::any_of(kPrograms.begin(), kPrograms.end(), [&](const auto& name) {
        return (line + " ").starts_with(fmt::format("./run {} ", name));
      });
      const std::string_view guest = after(line, "--with ");
      if (!is_game ||
          (!guest.empty() && find_combination(guest.substr(0, guest.find(' '))) == nullptr)) {
        continue;
      }
      SCOPED_TRACE(fmt::format("{}: {}", page.string(), line));
      const std::string command = "snake-" + line.substr(6, line.find(" #") - 6);
      if (command.find("--headless") != command.npos || command.find("--html") != command.npos) {
        EXPECT_EQ(run(command), 0) << err_;
      } else {
        expect_to_play(command);
      }
      ++commands;
    }
  }
  EXPECT_GE(commands, 20);
}

}  // namespace
}  // namespace snake
