// Write's part of the site.
#pragma once

#include <string>
#include <vector>

#include "exercise/exercise.hpp"
#include "site/html.hpp"

namespace snake::site {

// The lecturer's `own` folders, and then the project's exercises. Throws InputError.
std::vector<grader::Exercise> exercises_for_write(const fs::path& root,
                                                  const std::vector<std::string>& own);

// The script that tells the page of the exercises and the examples. It takes only what a student
// is given: never an answer or a hidden game. A sheet's links lead to pages that `files` has
// already, and its pictures are added.
void add_write_data(Files& files, const fs::path& root,
                    const std::vector<grader::Exercise>& exercises);

// The page and the compiler. `built` is the folder that tools/pack.mjs filled.
void add_write_page(Files& files, const fs::path& root, const fs::path& built);

}  // namespace snake::site
