// A student's file, and the programs that are made from it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "checker/system.hpp"

namespace snake::grader {

// The compiler sees every file under this name, so its real name never enters a command.
inline constexpr std::string_view kSourceName = "submission.cpp";

struct Submission {
  std::string name;       // for messages
  std::string code{};     // as it was when the check began
  std::string problem{};  // why there is no code, if there is none
};

// Takes a file, or a folder with one snake.cpp (or one .cpp file) anywhere inside it.
Submission load_submission(const fs::path& path);

// The stages run the counted build under the sanitizers; cost is measured on the plain build,
// optimised. So both builds of Tracked are tried.
enum class Purpose : std::uint8_t { checking, measuring };

struct Program {
  fs::path path;         // empty if it could not be built
  std::string messages;  // the compiler's errors or warnings
};

Program build_program(const Submission& submission, Purpose purpose, const fs::path& folder);

// Whether the compiler has AddressSanitizer.
bool has_sanitizers();

// The checkout that the checker was built from.
fs::path project_root();

// A path as the user would type it from here.
std::string path_for_user(const fs::path& path);

}  // namespace snake::grader
