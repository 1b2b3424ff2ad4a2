// The program that a student's code is linked into. See protocol.hpp.
#include "core/variant.hpp"
#include "harness/tasks.hpp"
#include "harness/walk.hpp"
#include "harness/watch.hpp"

namespace snake::grader {
namespace {

Outcome answer_to(bool question) { return question ? Outcome::not_met : Outcome::passed; }

Outcome do_task() {
  switch (request().task) {
    case Task::start: {
      Walk walk(2, 1);
      walk.start();
      walk.stop();
      break;
    }
    case Task::test:
      return run_tests();
    case Task::shrink:
      return shrink_failure();
    case Task::replay:
      return replay_failure();
    case Task::work:
      return measure_work();
    case Task::memory:
      return measure_memory();
    case Task::layout:
      return measure_layout();
    case Task::copying:
      return answer_to(copies_linear_bytes());
    case Task::grid:
      return answer_to(marks_a_grid());
    case Task::empty:
      look_for_empty_function();
      break;
    case Task::holders:
      describe_holders();
  }
  return Outcome::passed;
}

}  // namespace
}  // namespace snake::grader

int main(int argc, char** argv) {
  using namespace snake::grader;
  if (request().token.empty()) {
    finish(run_by_hand({argv + 1, argv + argc}));
  }
  begin_attempt();  // its first use allocates, which no task may take for the student's block
  finish(snake::variants().size() == 1 ? do_task() : Outcome::not_registered);
}
