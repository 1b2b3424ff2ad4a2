// Reading results.json, and replacing a report without ever leaving half of one.
#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace snake::report {

// Throws a Refusal.
std::string read_results_file(const std::string& path);

// These throw std::runtime_error. The first finds out before minutes of measuring are spent.
void require_writable(const std::filesystem::path& folder);

// Nothing is replaced until every file has been written in full. Other files are left alone.
void replace_files(const std::filesystem::path& folder,
                   const std::map<std::string, std::string>& files);

}  // namespace snake::report
