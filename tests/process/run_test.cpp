#include "process/run.hpp"

#include <fcntl.h>
#include <gmock/gmock.h>
#include <unistd.h>

#include <csignal>

namespace snake {
namespace {

using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;
using testing::ThrowsMessage;

Ending shell(const std::string& script, const Limits& limits = {}) {
  const ScratchFolder scratch;
  return run_program({{"sh", "-c", script}, scratch.path() / "new", {"GIVEN=yes"}, limits});
}

TEST(RunProgram, KeepsOutputAndFactsApartAndGivesNoInput) {
  const Ending ending = shell("echo $GIVEN; echo fact >&3; echo error >&2; cat; exit 7");
  EXPECT_EQ(ending.output, "yes\nerror\n");
  EXPECT_EQ(ending.facts, "fact\n");
  EXPECT_EQ(how_it_ended(ending), "ended with status 7");
}

TEST(RunProgram, KeepsTheStartAndTheEndOfLongOutput) {
  const Ending ending = shell("seq 100000", {.output_bytes = 100});
  EXPECT_EQ(ending.output.size(), 100U);
  EXPECT_THAT(ending.output, StartsWith("1\n2\n"));
  EXPECT_THAT(ending.output, EndsWith("99999\n100000\n"));
}

TEST(RunProgram, TellsItsOwnFailureFromTheProgramsFailure) {
  const ScratchFolder scratch;
  const Command missing{{"./missing"}, scratch.path()};
  EXPECT_THAT([&] { run_program(missing); },
              ThrowsMessage<MachineFault>(HasSubstr("cannot start ./missing: No such file")));
  EXPECT_EQ(shell("exit 127").status, 127);
  EXPECT_EQ(shell("kill -SEGV $$").signal, SIGSEGV);
}

TEST(RunProgram, NamesTheLimitThatEndedTheRun) {
  EXPECT_EQ(shell("sleep 60", {.seconds = 1}).exceeded, Exceeded::clock);
  EXPECT_EQ(shell("while :; do :; done", {.processor_seconds = 1}).exceeded, Exceeded::processor);
  EXPECT_EQ(shell("exec seq 9999 >file", {.file_bytes = 1024}).exceeded, Exceeded::disk);
#ifdef __linux__
  EXPECT_EQ(
      shell("exec '" SNAKE_VISITOR "' hold-memory", {.memory_bytes = 64 * kMebibyte}).exceeded,
      Exceeded::memory);
#endif
}

TEST(RunProgram, PassesOnNoOpenFile) {
  ASSERT_EQ(dup2(STDERR_FILENO, 9), 9);
  EXPECT_FALSE(shell("true >&9").succeeded());
  close(9);
}

TEST(RunProgram, ThreadsGetTheirOwnOutput) {
  in_parallel(64, 8, [](std::size_t index) {
    EXPECT_EQ(shell("printf " + std::to_string(index)).output, std::to_string(index));
  });
}

TEST(RunProgram, AnInterruptEndsTheRun) {
  const auto interrupt = [] {
    catch_interrupts();
    try {
      shell("kill -TERM $PPID; sleep 60");
    } catch (const Interrupted&) {
      _exit(42);
    }
  };
  EXPECT_EXIT(interrupt(), testing::ExitedWithCode(42), "");
}

}  // namespace
}  // namespace snake
