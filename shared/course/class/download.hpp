// Sorts a class's download into what each student or group handed in.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "course/class/upload_name.hpp"
#include "submission/submission.hpp"
#include "support/outputs.hpp"

namespace snake::grader::cohort {

// All that one student or one group handed in.
struct Work {
  UploadName name;
  std::string key{};  // unique in the class, and fit to be a folder's name

  // What the name is without each prefix that all the names share, and as it stands.
  std::vector<std::string> logins{};

  std::vector<HandedIn> files{};                // to choose the submission from
  std::vector<std::string> listed{};            // all of its files in the download
  std::map<std::string, UploadName> uploads{};  // Canvas's, by the first part of a file's path
  std::vector<std::string> notes{};             // for the lecturer
  std::string unread{};                         // why a file that may hold the answer was not read
  std::string guess{};  // if two files can be the one that an #include means

  // The upload that one of `files` came from, or else the newest.
  const UploadName& upload_of(const std::string& path) const;
};

struct Download {
  System system = System::none;
  std::vector<Work> works{};           // by name
  std::vector<std::string> titles{};   // what Blackboard's assignment may be called
  std::vector<std::string> skipped{};  // files that belong to no student
  std::size_t hidden = 0;              // how many hidden files and tools' folders it has
  std::string remark{};                // if it may be of another form than it was read in
  std::vector<NamedFile> files{};      // all that it was read from
};

// Both Blackboard's title and a username may hold '_', so the names alone can leave the cut open.
// Settles it, if the names start with this `title`.
void cut_off_title(const std::string& title, Download& download);

// One student's folder, as it would be read in a class's download.
Work read_work(const fs::path& folder);

// `starter` is the code that the class was given, which loses to any other.
Submission submission_of(const Work& work, const std::string& starter);

// Takes an archive or a folder. In a folder, the lecturer's `own_files` are no submissions.
// Throws InputError.
Download read_download(const fs::path& path, const std::string& code_page = kZipCodePage,
                       const std::vector<fs::path>& own_files = {});

}  // namespace snake::grader::cohort
