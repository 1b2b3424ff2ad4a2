// Sorts a class's download into students.
#pragma once

#include <string>
#include <vector>

#include "checker/submission.hpp"
#include "course/class/upload_name.hpp"
#include "support/outputs.hpp"

namespace snake::grader {

struct Student {
  UploadName name;  // of the upload that is graded
  Submission submission;
  std::vector<std::string> review{};  // what could not be read

  // Unique in the class, and fit to be a folder's name.
  std::string key{};
};

struct Download {
  std::vector<Student> students;     // by name
  std::vector<std::string> skipped;  // files that belong to no student
  std::vector<NamedFile> files;      // all that it was read from
};

// Takes an archive or a folder. In a folder, the files of `own_outputs` from an earlier run are no
// submissions. Throws InputError.
Download read_download(const fs::path& path, const std::string& starter,
                       const std::vector<fs::path>& own_outputs);

}  // namespace snake::grader
