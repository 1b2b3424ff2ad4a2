// The program that a student's code is linked into. See checker/protocol.hpp.
#include <unistd.h>

#include <cstdlib>

#include "checker/runner/isolation.hpp"
#include "checker/runner/measure.hpp"
#include "checker/runner/tests.hpp"
#include "core/variant.hpp"

namespace snake::grader {
namespace {

std::string answer(const Request& request) {
  if (variants().size() != 1) {
    return std::string(name_of(Outcome::not_registered));
  }
  if (request.is_known_to_hang) {
    expect_hangs();
  }
  switch (request.task) {
    case Task::test:
      return run_tests(request);
    case Task::shrink:
      return shrink_failure(request);
    case Task::replay:
      return replay_failure(request);
    case Task::heap:
      return measure_heap(request);
    case Task::copying:
      return measure_copying(request);
    case Task::holders:
      return describe_holders(request);
    case Task::time:
      return time_operations(request);
    case Task::count:
      return count_operations(request);
  }
  return "";
}

}  // namespace
}  // namespace snake::grader

// It skips the destructors of a student's globals.
int main(int argc, char** argv) {
  using namespace snake::grader;
  save(kAnswerFile, answer(request_from({argv + 1, argv + argc})));
  _exit(EXIT_SUCCESS);
}
