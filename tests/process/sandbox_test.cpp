// Each action is aimed at a file or a server that the test made, and is shown to work unconfined.
#include <arpa/inet.h>
#include <fcntl.h>
#include <gmock/gmock.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>

#include "process/run.hpp"

namespace snake {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::ThrowsMessage;

class Sandbox : public testing::Test {
 protected:
  void SetUp() override {
    fs::create_directories(folder);
    replace_file(secret, "int the_answer;\n");
  }

  Ending run(const std::vector<std::string>& words, const std::optional<Confinement>& rules) const {
    return run_program({words, folder, {"ASAN_OPTIONS=detect_leaks=0"}, {.seconds = 200}, rules});
  }

  void expect_refused(const std::string& action, const std::string& target,
                      const Confinement& rules = {}) const {
    EXPECT_EQ(run({SNAKE_VISITOR, action, target}, rules).status, 1) << action;
    EXPECT_TRUE(run({SNAKE_VISITOR, action, target}, std::nullopt).succeeded()) << action;
  }

  ScratchFolder scratch;
  fs::path folder = scratch.path() / "run";
  fs::path secret = scratch.path() / "secret.hpp";
  Confinement for_tools{.starts_programs = true};
};

TEST_F(Sandbox, StartsUnlessASecretLiesAmongTheSystemsFiles) {
  EXPECT_NO_THROW(require_sandbox({secret, "/usr/local", "/opt"}));
  EXPECT_THAT([] { require_sandbox({"/usr/bin/env"}); },
              ThrowsMessage<MachineFault>(HasSubstr("move /usr/bin/env")));
}

TEST_F(Sandbox, OnlyListedFilesCanBeRead) {
  expect_refused("read", secret);
  expect_refused("read", scratch.path());
  fs::create_symlink(secret, folder / "link");
  expect_refused("read", "link");
  EXPECT_TRUE(run({SNAKE_VISITOR, "read", secret}, Confinement{.readable = {secret}}).succeeded());
#ifdef __linux__
  expect_refused("read", "/proc/" + std::to_string(getpid()) + "/cmdline");
#endif
}

TEST_F(Sandbox, AReadableFileCannotBeChangedInAnyWay) {
  for (const char* action : {"append", "create", "truncate", "open-truncating", "chmod", "touch",
                             "link", "remove", "rename"}) {
    replace_file(secret, "text");
    expect_refused(action, secret, {.readable = {scratch.path()}, .starts_programs = true});
  }
  EXPECT_TRUE(run({SNAKE_VISITOR, "create", "own"}, Confinement{}).succeeded());
}

TEST_F(Sandbox, HasNoNetwork) {
  const int server = socket(AF_INET, SOCK_STREAM, 0);
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  socklen_t size = sizeof address;
  ASSERT_EQ(bind(server, reinterpret_cast<sockaddr*>(&address), size), 0);
  ASSERT_EQ(listen(server, 4), 0);
  ASSERT_EQ(getsockname(server, reinterpret_cast<sockaddr*>(&address), &size), 0);
  expect_refused("connect", std::to_string(ntohs(address.sin_port)), for_tools);
  close(server);
}

TEST_F(Sandbox, SignalsOnlyItself) {
  expect_refused("signal-parent", "", for_tools);
  EXPECT_EQ(run({SNAKE_VISITOR, "abort"}, Confinement{}).signal, SIGABRT);
}

TEST_F(Sandbox, LeavesNoProcessBehind) {
  expect_refused("fork", "");
#ifdef __linux__
  ASSERT_EQ(mkfifo((folder / "pipe").c_str(), 0600), 0);
  pollfd pipe{open((folder / "pipe").c_str(), O_RDONLY | O_NONBLOCK), POLLIN, 0};
  ASSERT_TRUE(run({SNAKE_VISITOR, "leave-a-child", "pipe"}, for_tools).succeeded());
  EXPECT_EQ(poll(&pipe, 1, 20'000), 1) << "the child still holds the pipe open";
  close(pipe.fd);
#endif
}

TEST_F(Sandbox, CannotFillTheDisk) {
  for (const char* action : {"empty-files", "large-files"}) {
    fs::remove_all(folder);
    EXPECT_EQ(run({SNAKE_VISITOR, action}, Confinement{.disk_bytes = 4 * kMebibyte}).exceeded,
              Exceeded::disk);
    EXPECT_TRUE(run({SNAKE_VISITOR, action}, Confinement{}).succeeded());
  }
}

TEST_F(Sandbox, InheritsNoEnvironment) {
  setenv("COURSE_TOKEN", "made-up", 1);
  EXPECT_THAT(run({"env"}, std::nullopt).output, HasSubstr("COURSE_TOKEN"));
  const std::string confined = run({"env"}, Confinement{}).output;
  EXPECT_THAT(confined, HasSubstr("LC_ALL=C"));
  EXPECT_THAT(confined, Not(HasSubstr("COURSE_TOKEN")));
}

TEST_F(Sandbox, TheCompilerCannotIncludeASecret) {
  replace_file(folder / "a.cpp", "#include \"../secret.hpp\"\n");
  const std::vector<std::string> words{SNAKE_COMPILER, "-E", "a.cpp"};
  EXPECT_THAT(run(words, std::nullopt).output, HasSubstr("the_answer"));
  const Ending ending = run(words, for_tools);
  EXPECT_EQ(ending.status, 1);
  EXPECT_THAT(ending.output, Not(HasSubstr("the_answer")));
}

TEST_F(Sandbox, ASanitizedProgramIsBuiltAndNamesItsLine) {
  replace_file(folder / "a.cpp",
               "int main() {\n  int* p = new int;\n  delete p;\n  return *p;\n}\n");
  const Ending built =
      run({SNAKE_COMPILER, "-g", "-fsanitize=address,undefined", "-no-pie", "a.cpp"}, for_tools);
  ASSERT_TRUE(built.succeeded()) << built.output;
  EXPECT_THAT(run({"./a.out"}, Confinement{}).output, HasSubstr("heap-use-after-free"));
  EXPECT_THAT(run({"./a.out"}, for_tools).output, HasSubstr("a.cpp:4"));
}

}  // namespace
}  // namespace snake
