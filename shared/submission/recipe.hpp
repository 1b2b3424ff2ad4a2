// The one way in which a student's files are built, to be played, checked, traced or raced.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "process/run.hpp"
#include "submission/submission.hpp"

namespace snake::grader {

using Words = std::vector<std::string>;

// A list from CMake.
Words words_of(std::string_view list);

Words operator+(Words first, const Words& second);

// The compiler sees a student's files in this folder.
inline constexpr std::string_view kSourceFolder = "student/";

struct Built {
  fs::path path{};       // empty if it could not be built
  std::string output{};  // of the compiler and the linker
  bool is_link_error = false;
  bool timed_out = false;
  bool was_helped = false;  // it needed an #include that it lacks, or a header that we lack
};

// A student's files, laid out in a folder. Several threads may build from one.
// Every function throws MachineFault if a tool cannot be started.
class Recipe {
 public:
  Recipe(const Submission& submission, fs::path folder, bool is_confined);

  // Compiles the code as it was written into one object file, NAME.o. Every name in that file is
  // private, so none can clash with ours or with another build's, and a main() is never run.
  // `command` is a compiler with its flags, and `precompiled` may name core/variant.hpp's cache.
  Built compile(const Words& command, const std::string& name,
                const fs::path& precompiled = {}) const;

  // The same with the project's compiler and these flags. Then links it with `library`, a file in
  // library_folder(), as the program NAME.
  Built build(const Words& flags, const std::string& name, const std::string& library,
              const fs::path& precompiled = {}) const;

  // The student's files that are compiled or included, the main one first.
  const std::vector<SourceFile>& used() const { return used_; }

 private:
  Ending run(const Words& words) const;
  void find_headers(const Submission& submission);
  bool redirect(const std::string& spelt, const Submission& submission);

  fs::path folder_;
  bool is_confined_;
  Words sources_;
  std::vector<SourceFile> used_;
  bool uses_stand_in_ = false;
};

}  // namespace snake::grader
