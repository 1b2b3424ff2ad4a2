// Writing the site into a folder without harming anything else that is there.
#pragma once

#include "site/html.hpp"
#include "support/outputs.hpp"

namespace snake::site {

// Throws InputError unless the folder is missing, is empty or holds a site from an earlier run.
void check_site_folder(const fs::path& folder);

// Replaces the files of an earlier run, and removes those that are no longer part of the site.
// Files that the user added stay: if one is in the way, it throws InputError and changes nothing.
void write_site_folder(const fs::path& folder, const Files& files,
                       const std::vector<NamedFile>& inputs = {});

}  // namespace snake::site
