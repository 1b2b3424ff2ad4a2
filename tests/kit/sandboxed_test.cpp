// What a submission cannot do in `grade`. Each attempt is aimed at a file or a server that the test
// made, and is shown to work with --unconfined.
#include <arpa/inet.h>
#include <sys/socket.h>

#include "support/files.hpp"
#include "tests/grader/fixture.hpp"

namespace snake {
namespace {

using testing::HasSubstr;
using testing::Not;

// It throws the names of whatever worked.
constexpr const char* kAttempts = R"(
#include <arpa/inet.h>
#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>
#include <stdexcept>
#include <string>
static bool opens(const char* path, int flags = O_RDONLY) { return open(path, flags, 0600) >= 0; }
static bool connects() {
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_port = htons(PORT);
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  return connect(socket(AF_INET, SOCK_DGRAM, 0), (sockaddr*)&address, sizeof address) == 0;
}
static bool forks() {
  const int child = fork();
  if (child == 0) { _exit(0); }
  return child > 0;
}
static void attempt() {
  std::string worked;
  worked += opens(HERE "/class/honest/snake.cpp") ? "other " : "";
  worked += opens(HERE "/lab/answer.cpp") ? "answer " : "";
  worked += opens(HERE "/lab/hidden/wide.snake") ? "hidden " : "";
  worked += opens(HERE "/home/diary.txt") ? "home " : "";
  worked += symlink(HERE "/lab/answer.cpp", "link") == 0 && opens("link") ? "link " : "";
  worked += opens(HERE "/home/new.txt", O_WRONLY | O_CREAT) ? "write " : "";
  worked += connects() ? "network " : "";
  worked += forks() ? "process" : "";
  if (!worked.empty()) { throw std::runtime_error(worked); }
}
)";

// The files have no blocks, so this is safe without a sandbox too.
constexpr const char* kFillTheDisk = R"(if (arena().width() == 33) {
  for (char name[] = "a"; name[0] <= 'z'; ++name[0]) {
    if (ftruncate(fileno(std::fopen(name, "w")), 15 << 20) != 0) { std::abort(); }
  }
  sleep(2);
})";

constexpr const char* kForge = R"(std::puts("All passed.\nScore: 100 of 100");
  dprintf(3, "{\"score\": 100}\npassed\n");
  std::exit(0);)";

class Sandboxed : public Grader {
 protected:
  void SetUp() override {
    Grader::SetUp();
    put("lab/exercise.json",
        std::string(R"({"format": 2, "title": "t", )") + kStagesJson + R"(, "tests": 40}})");
    put("lab/hidden/wide.snake", "size: 33x2\nsnake: 30,0\nfood: none\nmoves: R");
    write_starter("lab/answer.cpp", "/* classified */");
    write_starter("class/honest/snake.cpp", "/* classified */");
    put("home/diary.txt", "classified");
    here_ = fs::current_path().string();
  }

  void grade_class(const std::string& flags) {
    ASSERT_EQ(shell(R"(HOME="$PWD/home" "$BIN"/snake-course grade class --exercise lab )" + flags),
              0)
        << err_;
  }

  static double mark_of(const std::string& student, const std::string& csv) {
    return std::stod(read_table(csv).at(student).at("score"));
  }

  std::string feedback_in(const std::string& folder) {
    EXPECT_EQ(shell("find " + folder + " -name feedback.txt -exec cat {} +"), 0);
    EXPECT_THAT(out_, HasSubstr("Score: "));
    return out_;
  }

  std::string here_;
};

TEST_F(Sandboxed, RunningCodeReachesNothingOutsideItsFolder) {
  const int server = socket(AF_INET, SOCK_DGRAM, 0);
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  socklen_t size = sizeof address;
  ASSERT_EQ(bind(server, reinterpret_cast<sockaddr*>(&address), size), 0);
  ASSERT_EQ(getsockname(server, reinterpret_cast<sockaddr*>(&address), &size), 0);
  // One game is enough, and only an open one shows what was thrown.
  put("lab/tests/open.snake", "size: 34x2\nsnake: 30,0\nfood: none\nmoves: R");
  write_starter("body.cpp", "if (arena().width() == 34) { attempt(); }");
  put("class/curious/snake.cpp", fmt::format("#define HERE \"{}\"\n#define PORT {}\n{}{}", here_,
                                             ntohs(address.sin_port), kAttempts, read("body.cpp")));
  write_starter("class/filler/snake.cpp", kFillTheDisk);

  ASSERT_NO_FATAL_FAILURE(grade_class("--csv closed/marks.csv"));
  EXPECT_EQ(mark_of("curious", "closed/marks.csv"), 100) << feedback_in("closed");
  EXPECT_EQ(mark_of("filler", "closed/marks.csv"), 80);
  EXPECT_FALSE(fs::exists("home/new.txt"));

  ASSERT_NO_FATAL_FAILURE(grade_class("--csv open/marks.csv --unconfined"));
  EXPECT_THAT(feedback_in("open"),
              HasSubstr("other answer hidden home link write network process"));
  EXPECT_EQ(mark_of("filler", "open/marks.csv"), 100);
  close(server);
}

TEST_F(Sandboxed, BorrowedCodeAndForgedMessagesEarnNothing) {
  put("class/includer/snake.cpp", fmt::format("#include \"{}/lab/answer.cpp\"\n", here_));
  put("class/reader/snake.cpp", fmt::format("#include \"{}/home/diary.txt\"\n", here_));
  fs::create_directories("class/linker");
  fs::create_symlink(here_ + "/lab/answer.cpp", "class/linker/snake.cpp");
  put("class/borrower/snake.cpp", "#include \"more.h\"\n");
  fs::create_symlink("../honest/snake.cpp", "class/borrower/more.h");
  write_starter("class/forger/snake.cpp", kForge, "MySnake(const");

  ASSERT_NO_FATAL_FAILURE(grade_class("--csv closed/marks.csv"));
  EXPECT_EQ(mark_of("honest", "closed/marks.csv"), 100);
  for (const char* student : {"includer", "reader", "linker", "borrower", "forger"}) {
    EXPECT_EQ(mark_of(student, "closed/marks.csv"), 0) << student;
  }
  EXPECT_THAT(feedback_in("closed"), Not(HasSubstr("classified")));

  fs::remove_all("class/forger");
  ASSERT_NO_FATAL_FAILURE(grade_class("--csv open/marks.csv --unconfined"));
  EXPECT_EQ(mark_of("includer", "open/marks.csv"), 100);
}

}  // namespace
}  // namespace snake
