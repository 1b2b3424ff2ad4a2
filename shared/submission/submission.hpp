// A student's code: one main file, and the files of their own that it may need.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/files.hpp"

namespace snake::grader {

inline constexpr std::size_t kLargestSource = kMebibyte;

struct SourceFile {
  std::string name;         // for messages
  std::string code{};       // as UTF-8 with plain line ends
  std::string stored_as{};  // its path among the student's files, made safe to write
};

struct Submission {
  std::string name;                 // of the main file, for messages
  std::vector<SourceFile> files{};  // the main file first; none if there is a problem
  std::string problem{};            // why there is no code
  std::string guess{};              // how the main file was chosen, if there was doubt

  // All of the code, to search or to hash.
  std::string all_code() const;
};

// One of the files that a student handed in.
struct HandedIn {
  std::string path;                   // with '/' between folders
  std::function<std::string()> read;  // its bytes, or nothing if it is unreadable or too large
};

// A file's name in lower case, without the ".txt" that an editor may have added.
std::string plain_name(const fs::path& path);

// Such as snake.cpp, snake.CC or snake.cpp.txt.
bool is_compiled_file(std::string_view path);

// Whether a file with this name may hold C++: one that is compiled, a header, or plain text.
bool may_be_source(std::string_view path);

// Whether a file or folder comes from a tool and not from the student, as .git and __MACOSX do.
bool is_clutter(std::string_view name);

// The files below a folder, by path, without the clutter.
std::vector<HandedIn> files_in(const fs::path& folder);

// Finds the main file among `files`. Of two that are as likely, it takes the later one. `starter`
// is the code that the class was given, which loses to any other.
Submission choose_submission(const std::vector<HandedIn>& files, std::string_view starter);

// Takes a file with the headers beside it, or a folder with a variant anywhere inside it.
Submission load_submission(const fs::path& path);

// Adds those of the `given` files, by path, that the code names and the student did not hand in.
Submission with_given_files(Submission submission, const std::map<std::string, std::string>& given);

// What `./run check NAME` means by NAME: a variant, or else a file or a folder.
struct NamedSource {
  fs::path path;
  std::string name;  // the variant's name, or the file's without its ending
  bool is_variant;
};

// Throws InputError if there is no such variant or file.
NamedSource find_source(const std::string& name);

// Whether two files differ in nothing but white space.
bool is_same_code(std::string_view a, std::string_view b);

// Of the statements in `starter`, the share that `code` still has.
double share_kept_of(std::string_view starter, std::string_view code);

}  // namespace snake::grader
