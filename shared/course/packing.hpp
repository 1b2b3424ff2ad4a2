// What a kit and an autograder have in common: each is a zip of an exercise and part of the
// project.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "exercise/exercise.hpp"
#include "support/outputs.hpp"

namespace snake::grader {

// The bytes of each file, by its path in the zip.
using PackedFiles = std::map<std::string, std::string>;

struct Pack {
  PackedFiles files;
  std::vector<NamedFile> inputs;  // which the zip must not replace

  std::string read(const fs::path& file);

  // Copies a file, or a folder without its hidden files.
  void copy(const fs::path& source, const std::string& place);

  // The exercise as a folder, without its sheet and its answer.
  void add_exercise(const Exercise& exercise, const std::string& place, bool with_hidden_games);

  void write(const fs::path& zip) const;
};

// The source files in a zip, and those whose names have no ending. Throws InputError.
PackedFiles sources_in_zip(const fs::path& zip);

// The items of a list that the build made.
std::vector<std::string> items_of(const std::string& list);

}  // namespace snake::grader
