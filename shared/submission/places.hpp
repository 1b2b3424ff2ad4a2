// Where the project's files are: in a checkout, or where a package installed them.
#pragma once

#include <string>

#include "support/files.hpp"

namespace snake::grader {

bool is_installed();

// The checkout, or the installed copy of the parts of it that the programs read.
fs::path project_root();

// Where results go that nobody gave a name: build/, or the user's cache.
fs::path build_folder();

// What a student's code is linked with.
fs::path library_folder();

// The running program.
fs::path own_program();

// A path as the user would type it from here.
std::string path_for_user(const fs::path& path);

// "./run", as the user would type it from here.
std::string run_command();

}  // namespace snake::grader
