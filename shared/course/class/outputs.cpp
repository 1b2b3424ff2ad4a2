#include "course/class/outputs.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "course/class/gradebook.hpp"
#include "support/text.hpp"

namespace snake::grader::cohort {
namespace {

bool is_zip_of_feedback(const fs::path& path) {
  const std::vector<ZipEntry> entries = read_archive(path);
  return std::all_of(entries.begin(), entries.end(),
                     [](const ZipEntry& entry) { return has(entry.path, "feedback."); });
}

// The folder that holds the rules of the checkout at `top`. A worktree or a submodule has a file
// .git that names its folder, and a worktree's folder names the one that all worktrees share.
fs::path git_folder(const fs::path& top) {
  const fs::path own =
      top / (fs::is_directory(top / ".git") ? ".git"
                                            : after(read_file_or_empty(top / ".git"), "gitdir: "));
  return own / replace_all(read_file_or_empty(own / "commondir"), "\n", "");
}

// A line of .gitignore for one path from the top of the checkout.
std::string rule_for(const fs::path& path) {
  std::string rule = "/";
  for (const char sign : path.generic_string()) {
    rule += has("\\*?[ ", {&sign, 1}) ? "\\" : "";
    rule += sign == '\n' ? '?' : sign;
  }
  return rule + "\n";
}

}  // namespace

ClassOutputs::ClassOutputs(const fs::path& table)
    : csv(table),
      stem(is_stream(table) && !fs::is_fifo(fs::symlink_status(table))
               ? "marks"
               : fs::path(table).replace_extension()) {}

std::vector<Output> ClassOutputs::list(const fs::path& gradebook_export) const {
  // A filled-in gradebook looks like any export, but never comes without the summary.
  const auto is_filled_in = [written = summary, gradebook_export](const fs::path& path) {
    const CsvTable ours = read_table(path);
    const CsvTable theirs = read_table(gradebook_export);
    return fs::exists(written) && !ours.rows.empty() && !theirs.rows.empty() &&
           ours.rows[0][0] == theirs.rows[0][0];
  };
  return {
      {"--csv", csv, files_with("a table of marks", "submission", {"max_score"})},
      {"the feedback folder", feedback, {"a folder", [](const fs::path&) { return false; }}},
      {"the feedback zip", feedback_zip, {"a zip of feedback", is_zip_of_feedback}},
      {"the summary", summary, files_with("a summary of marks", "# ", {"\n## Spread of marks\n"})},
      {"the page", page,
       files_with("a page of marks", "<!DOCTYPE html>", {R"(<main class="wide review">)"})},
      {"the filled-in gradebook",
       gradebook_export.empty() ? "" : gradebook,
       {"a filled-in gradebook", is_filled_in}}};
}

std::vector<Output> ClassOutputs::list_for_student(const std::string& key) const {
  return {{"the feedback", feedback / key / "feedback.txt",
           files_with("a student's feedback", "", {"Score: "})},
          {"the results", feedback / key / "results.json",
           files_with("the results of a check", "{", {"\"tests\""})}};
}

// Release 1 has its seed in the summary alone. There 1 was the default, which students practise on.
std::string ClassOutputs::kept_seed() const {
  if (fs::exists(seed)) {
    return read_file(seed);
  }
  const std::string text(after(read_file_or_empty(summary), ". The seed was "));
  const std::string digits = text.substr(0, text.find_first_not_of("0123456789"));
  return digits == "1" ? "" : digits;
}

void hide_from_git(const fs::path& path) {
  if (path.empty() || (is_stream(path) && !fs::is_directory(path))) {
    return;
  }
  fs::path whole = fs::weakly_canonical(fs::absolute(behind_links(path)));
  whole = whole.has_filename() ? whole : whole.parent_path();
  fs::path top = whole.parent_path();
  while (top.has_relative_path() && !fs::exists(top / ".git")) {
    top = top.parent_path();
  }
  if (!fs::exists(top / ".git")) {
    return;
  }
  const fs::path file = git_folder(top) / "info" / "exclude";
  const std::string rules = read_file_or_empty(file);
  const std::string rule = rule_for(whole.lexically_relative(top));
  if (!has("\n" + rules, "\n" + rule)) {
    make_folder_for(file);
    replace_file(file, fmt::format("{}{}{}", rules,
                                   rules.empty() || rules.ends_with('\n') ? "" : "\n", rule));
  }
}

}  // namespace snake::grader::cohort
