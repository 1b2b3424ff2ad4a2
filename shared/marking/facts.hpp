// What the checker saw of one submission. Facts hold no marks and none of the checker's sentences.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "harness/protocol.hpp"

namespace snake::grader {

// How a program died. Each stack has the student's own lines alone, the innermost first.
struct Accident {
  Cause cause = Cause::unknown;
  std::string message{};  // the sanitizer's or the library's own, where ours needs it
  std::vector<Place> at{};
  std::vector<Place> freed{};
  std::vector<Place> allocated{};
};

struct FailedTest {
  Stage stage;
  std::size_t index;        // in its stage
  Workarounds workarounds;  // for the faults that were found before
  Attempt attempt;
  std::string name{};
  bool is_hidden = false;
};

// The simplest failure that shows a fault, and what happened when it was run once more.
struct Evidence {
  Attempt attempt;
  std::string example{};         // a game that only runs the same code, if no game fails
  std::size_t first_length = 0;  // of the snake at the start of the game that fails
  Accident accident{};
  std::vector<Visit> visits{};
  std::optional<Place> failed_assert{};
  std::string prints{};
  bool hangs_without_check = false;  // the student's check() kept a walk from going round a cycle
};

// One mistake in the code, as far as tests can tell.
struct Fault {
  FailedTest first;
  std::optional<Workaround> workaround{};  // with which that test passes, if there is one
  std::optional<Evidence> evidence{};      // none for a hidden game, or after the first few faults

  // For a leak or a crash: it begins with the wrong answers of another fault, not without them.
  bool comes_with_wrong_answers = false;
};

struct StageFacts {
  Stage stage;
  std::size_t tests = 0;
  std::vector<FailedTest> failures{};
  std::vector<std::size_t> faults{};  // those behind its failures, by their place in Facts::faults
  Workarounds workarounds{};          // with which it ran
};

// The work of one operation on one shape of snake, from the shortest length on.
struct Series {
  Operation operation;
  Shape shape;
  std::vector<Point> points{};
  std::optional<Attempt> failure{};  // what ended it early
};

// A breach of the exercise's `forbid`.
struct Breach {
  std::string name;
  bool holds_body = false;
  std::vector<Place> allocated{};
};

struct BuildFacts {
  Outcome outcome = Outcome::passed;  // or why no test could be run
  std::string output{};               // of the compiler and the linker
  bool is_link_error = false;
  bool was_helped = false;
  Accident accident{};  // before main()
};

struct Facts {
  BuildFacts build{};
  std::vector<StageFacts> stages{};
  std::vector<Fault> faults{};
  Workarounds workarounds{};  // for all of those faults
  std::vector<Series> series{};
  std::map<Measure, Figure> figures{};
  bool copies_linear_bytes = false;  // an array grows by a constant step
  std::optional<Breach> breach{};
  std::vector<Visit> visits{};  // in a short game, to say where each function is
  int empty_functions = 0;      // of the six that every variant needs; counted only after a fault
  bool is_starter = false;
  double share_of_starter = 0;       // of its statements, that the code still has
  bool died_without_a_word = false;  // in some run, which may be the machine's fault
  bool can_count = true;
  bool has_sanitizers = true;

  // Those of the short game, and then those of each fault's own game.
  std::vector<Visit> all_visits() const {
    std::vector<Visit> all = visits;
    for (const Fault& fault : faults) {
      if (fault.evidence) {
        all.insert(all.end(), fault.evidence->visits.begin(), fault.evidence->visits.end());
      }
    }
    return all;
  }
};

}  // namespace snake::grader
