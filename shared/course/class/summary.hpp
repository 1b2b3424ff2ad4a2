// What the lecturer reads once every row is graded: marks-summary.md and marks-review.html.
#pragma once

#include <string>
#include <vector>

#include "course/class/similarity.hpp"

namespace snake::grader::cohort {

// The figures that both show.
struct Overview {
  Overview(const ClassMarks& class_marks, const std::string& starter, std::uint64_t seed);

  struct Band {
    std::string range;
    std::size_t students = 0;
  };

  struct CommonFault {
    std::size_t submissions = 0;
    std::size_t answer = 0;  // an example, with a line if any has one
    const Fault* example = nullptr;
  };

  const ClassMarks& marks;
  std::string title;
  std::string method;
  std::string averages;
  std::vector<Band> bands;             // the highest first
  std::vector<CommonFault> faults;     // the most common first
  std::vector<std::size_t> to_review;  // rows; those kept out of the gradebook first
  Likeness likeness;
  std::vector<std::string> copies;  // the names in each set

  std::size_t entered = 0;            // rows of the gradebook that get a mark
  std::vector<std::string> kept_out;  // students who may have handed in, and get none
  std::vector<std::string> absent;    // students who handed in nothing, and get none

  std::string label_of(std::size_t answer) const;
  std::string label_of(const SimilarPair& pair) const;

 private:
  void count_marks();
  void count_faults();
  void count_roster();
};

inline constexpr const char* kAboutLikeness =
    "Likeness never changes a mark, and does not prove copying: short exercises make honest "
    "answers alike. Names, comments, layout and the starter's code are left out of the comparison.";

std::string format_summary(const Overview& overview);
std::string format_review_page(const Overview& overview);

}  // namespace snake::grader::cohort
