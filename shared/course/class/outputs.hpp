// The files that ./run grade writes, and how they are kept from harming or leaking anything.
#pragma once

#include <vector>

#include "support/outputs.hpp"

namespace snake::grader::cohort {

// The files beside marks.csv. Those of a table that goes to a device are in the current folder.
struct ClassOutputs {
  explicit ClassOutputs(const fs::path& table);

  fs::path beside(const char* ending) const { return fs::path(stem).concat(ending); }

  // With the filled-in gradebook, if there is a `gradebook_export`.
  std::vector<Output> list(const fs::path& gradebook_export) const;
  std::vector<Output> list_for_student(const std::string& key) const;

  // The seed of the last run, or nothing.
  std::string kept_seed() const;

  fs::path csv;
  fs::path stem;
  fs::path feedback = beside("-feedback");
  fs::path feedback_zip = beside("-feedback.zip");
  fs::path gradebook = beside("-gradebook.csv");
  fs::path summary = beside("-summary.md");
  fs::path page = beside("-review.html");
  fs::path adjust_note = feedback / ".adjust";  // holds the path that --adjust gave last
  fs::path seed = feedback / ".seed";
};

// If `path` is in a git checkout, has git ignore it there, so that `git add -A` does not publish
// it. No tracked file changes. Throws WriteError.
void hide_from_git(const fs::path& path);

}  // namespace snake::grader::cohort
