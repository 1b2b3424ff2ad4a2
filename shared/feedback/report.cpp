#include "feedback/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "conformance/failure.hpp"
#include "feedback/words.hpp"
#include "support/text.hpp"

namespace snake::grader {
namespace {

using Verdict = Judgement::Result;

class Reporter {
 public:
  Reporter(const Facts& facts, const Scheme& scheme, const Quoter& quoter, Report& report)
      : facts_(facts),
        scheme_(scheme),
        marking_(mark(facts, scheme)),
        quoter_(quoter),
        report_(report),
        explained_in_(facts.faults.size()) {}

  void write() {
    auto part = report_.parts.begin();
    for (std::size_t i = 0; i < facts_.stages.size(); ++i) {
      write_stage(facts_.stages[i], marking_.stages[i], *part++);
    }
    *part++ = explain_costs(quoter_, facts_, marking_.costs);
    write_structure();
    for (std::size_t i = 0; i < scheme_.bounds.size(); ++i) {
      write_bound(scheme_.bounds[i], marking_.bounds[i], *part++);
    }
    write_notes();
    report_.is_counted = facts_.can_count;
  }

 private:
  static void add(const Finding& finding, Part& part) {
    if (part.finding.detail.empty()) {
      part.finding = finding;
    } else {
      part.finding.detail +=
          fmt::format("\nAlso: {}\n{}", name_of(finding.outcome), finding.detail);
    }
  }

  // Each fault is explained in the first stage that is charged for it.
  void write_stage(const StageFacts& stage, const StageMark& marks, Part& part) {
    part.score = marks.score;
    if (marks.failed == 0) {
      const bool was_helped = !stage.workarounds.without({Workaround::asserts}).empty();
      part.finding.outcome = Outcome::passed;
      part.remark = was_helped ? ", apart from the fault in another stage" : "";
      return;
    }
    part.remark = fmt::format(" in {} of {} tests", marks.failed, stage.tests);
    std::string earlier;
    for (const std::size_t fault : stage.faults) {
      const Finding finding = explain_fault(quoter_, facts_.faults[fault]);
      if (explained_in_[fault].empty()) {
        explained_in_[fault] = part.name;
        add(finding, part);
      } else if (earlier.empty()) {
        earlier = ", as in " + explained_in_[fault];
        part.finding.outcome = part.finding.detail.empty() ? finding.outcome : part.finding.outcome;
      }
    }
    part.remark += earlier;
    for (const Series& series : marks.too_slow) {
      add(explain_too_slow(quoter_, series), part);
    }
    for (const FailedTest& test : stage.failures) {
      if (stage.stage == Stage::tests) {
        part.finding.detail +=
            fmt::format("Failed: {} ({})\n", test.is_hidden ? "a hidden game" : test.name,
                        name_of(test.attempt.outcome));
      }
    }
  }

  Finding explain_breach(const Breach& breach) const {
    const std::string deed =
        breach.name == kBodyInGrid
            ? "marks the body in a grid"
            : fmt::format("uses {}{}", breach.name, breach.holds_body ? " for the body" : "");
    Finding finding{.outcome = Outcome::not_met,
                    .detail = fmt::format("The code {}, which this exercise forbids.\n", deed),
                    .summary = fmt::format("it {}, which is forbidden", deed)};
    quoter_.quote("Allocated at", breach.allocated, 1, finding);
    finding.detail += "Next:  Write the structure that the sheet asks for yourself.\n";
    return finding;
  }

  void write_structure() {
    if (marking_.structure.result == Verdict::not_measured && marking_.score() > 0) {
      report_.review.emplace_back("a fault kept the structure from being measured");
    }
    if (marking_.structure.result != Verdict::not_met) {
      if (facts_.is_starter) {
        report_.review.emplace_back("it is the unchanged starter");
      }
      return;
    }
    Finding& finding = report_.structure;
    finding = facts_.breach ? explain_breach(*facts_.breach)
                            : explain_misses(quoter_, marking_.structure.misses, facts_,
                                             marking_.costs, scheme_.structure->hint);
    finding.summary = facts_.is_starter ? "it is the unchanged starter" : finding.summary;
    finding.detail = fmt::format(
        "{}{}{}Another structure earns at most half of the marks.\n",
        scheme_.structure ? fmt::format("The exercise asks for {}.\n", scheme_.structure->name)
                          : "",
        facts_.is_starter ? "This is the starter, unchanged.\n" : "", finding.detail);
    report_.review.push_back("not the structure asked for: " + finding.summary);
  }

  void write_bound(const Bound& bound, const BoundMark& marks, Part& part) const {
    const Judgement& judgement = marks.judgement;
    part.score = marks.score;
    if (judgement.result == Verdict::met) {
      part.finding.outcome = Outcome::passed;
    } else if (judgement.result != Verdict::not_met) {
      part.remark = judgement.result == Verdict::cannot_count
                        ? ", as this compiler cannot count work"
                        : ", as its code gives wrong answers";
    } else if (!report_.structure.passed()) {
      part.finding.outcome = Outcome::not_met;
      part.remark = ", as this is another structure";
    } else if (judgement.misses.empty()) {
      part.finding = {Outcome::not_met,
                      fmt::format("It counts only together with \"{}\".\n", bound.needs)};
    } else {
      part.finding = explain_misses(quoter_, judgement.misses, facts_, marking_.costs, bound.hint);
    }
  }

  void note(const std::string& lines, const char* review = nullptr) {
    report_.notes += lines + "\n";
    if (review != nullptr) {
      report_.review.emplace_back(review);
    }
  }

  void write_notes() {
    for (const auto& [is_for_slowness, lost, most] : marking_.refunds) {
      note(fmt::format("{} It would cost {:g} marks, but {} costs at most {:g}.\n"
                       "The rest is given back, shared among the parts that it broke.",
                       is_for_slowness ? "This is the structure asked for, but it is too slow."
                                       : "One fault breaks many tests.",
                       lost, is_for_slowness ? "being slow" : "one fault", most),
           is_for_slowness ? "it is too slow for several bounds, and got marks back"
                           : "one fault breaks many tests, and may hide others");
    }
    if (std::ranges::any_of(facts_.series, prints_the_body)) {
      note("The code prints more in each call as the snake grows. That is O(n) work, and counts.",
           "it prints the body, which makes it slower");
    }
    const auto is_reversed = [](const Fault& fault) {
      return fault.first.attempt.rule == static_cast<int>(conformance::Rule::order);
    };
    if (std::ranges::any_of(facts_.faults, is_reversed)) {
      report_.review.emplace_back("the order of segments() is reversed");
    }
    if (facts_.workarounds.has(Workaround::asserts)) {
      note(
          "An assert does work that the code needs. That costs no marks, but a release build "
          "leaves\n"
          "asserts out. Do the work first, and assert its result.");
    }
    double missing = 0;
    for (const BoundMark& bound : marking_.bounds) {
      missing += bound.judgement.result == Verdict::cannot_count ? bound.weight : 0;
    }
    if (missing > 0) {
      note(fmt::format(
          "This compiler cannot count work, so {:g} marks are missing from this score.\n"
          "The table shows which. Your code may well earn them when it is graded.",
          missing));
    }
    if (!facts_.has_sanitizers) {
      note("The compiler has no AddressSanitizer: memory errors may go unseen, and have no line.");
    }
  }

  const Facts& facts_;
  const Scheme& scheme_;
  const Marking marking_;
  const Quoter& quoter_;
  Report& report_;
  std::vector<std::string> explained_in_;  // by fault, the part that has its explanation
};

}  // namespace

double Report::score() const {
  const double sum = std::transform_reduce(parts.begin(), parts.end(), 0.0, std::plus(),
                                           std::mem_fn(&Part::score));
  return std::round(sum * 1e6) / 1e6;
}

double Report::max_score() const {
  return std::transform_reduce(parts.begin(), parts.end(), 0.0, std::plus(),
                               std::mem_fn(&Part::weight));
}

bool Report::passed() const {
  return structure.passed() &&
         std::ranges::all_of(parts, [](const Part& part) { return part.finding.passed(); });
}

Report blank_report(const Scheme& scheme) {
  Report report{scheme.title, {}};
  for (const auto& [stage, weight] : scheme.weights) {
    report.parts.push_back({std::string(name_of(stage)), weight});
  }
  report.parts.push_back({std::string(kCostPart), 0});
  for (const Bound& bound : scheme.bounds) {
    report.parts.push_back({bound.name, bound.weight});
  }
  return report;
}

Report report_on(Facts facts, const Scheme& scheme, const Submission& submission) {
  if (!scheme.starter.empty()) {
    const Submission starter = with_given_files({"", {{"", scheme.starter}}}, scheme.given);
    facts.is_starter = is_same_code(submission.all_code(), starter.all_code());
    facts.share_of_starter = share_kept_of(scheme.starter, submission.all_code());
  }
  const Quoter quoter(submission, facts);
  Report report = blank_report(scheme);
  report.build = explain_build(quoter, facts);
  report.is_final = report.build.outcome != Outcome::timed_out;
  if (report.build.passed()) {
    Reporter(facts, scheme, quoter, report).write();
  } else {
    report.review.push_back(submission.problem.empty() ? std::string(name_of(report.build.outcome))
                                                       : submission.problem);
  }
  if (!submission.guess.empty()) {
    report.notes += fmt::format("The checker {}.\n", submission.guess);
    report.review.push_back(submission.guess);
  }
  return report;
}

}  // namespace snake::grader
