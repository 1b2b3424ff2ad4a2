#include "checker/submission.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "support/text.hpp"
#include "toolchain.hpp"

namespace snake::grader {
namespace {

constexpr Limits kCompilerLimits{
    .seconds = 60, .file_bytes = 64 * kMegabyte, .address_space = 4096 * kMegabyte};

// Drops the others, if any file is preferred.
template <typename Predicate>
void prefer(std::vector<fs::path>& files, Predicate preferred) {
  if (std::any_of(files.begin(), files.end(), preferred)) {
    std::erase_if(files, [&](const fs::path& file) { return !preferred(file); });
  }
}

std::vector<fs::path> sources_in(const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied,
                                              error);
       entry != fs::recursive_directory_iterator(); entry.increment(error)) {
    // An archive from macOS has a hidden twin of each file.
    if (entry->path().extension() == ".cpp" && entry->is_regular_file(error) &&
        !entry->path().filename().string().starts_with('.')) {
      files.push_back(entry->path().lexically_relative(folder));
    }
  }
  prefer(files, [](const fs::path& file) { return file.filename() == "snake.cpp"; });
  prefer(files, [](const fs::path& file) { return has(file.string(), "variants/students/"); });
  return files;
}

// A list from CMake, with a word on each line.
void append_words(std::vector<std::string>& command, std::string_view words) {
  for (const std::string_view word : lines_of(words)) {
    if (!word.empty()) {
      command.emplace_back(word);
    }
  }
}

}  // namespace

Submission load_submission(const fs::path& path) {
  fs::path file = path;
  if (fs::is_directory(path)) {
    const std::vector<fs::path> files = sources_in(path);
    if (files.size() != 1) {
      return {.name = path_for_user(path),
              .problem = fmt::format("There must be one snake.cpp, but {} source files were found.",
                                     files.size())};
    }
    file /= files.front();
  }
  Submission submission{path_for_user(file)};
  std::error_code error;
  if (fs::file_size(file, error) <= kMegabyte) {
    submission.code = read_file_or_empty(file);
  }
  if (submission.code.empty()) {
    submission.problem = "The file is empty, unreadable or larger than a megabyte.";
  } else if (submission.code.find('\0') != std::string::npos) {
    submission.problem = "The file is not UTF-8 text. Save it as UTF-8, not UTF-16.";
  }
  return submission;
}

Program build_program(const Submission& submission, Purpose purpose, const fs::path& folder) {
  write_file(folder / kSourceName, submission.code);
  std::vector<std::string> command;
  append_words(command, toolchain::kCompile);
  append_words(command,
               purpose == Purpose::checking ? toolchain::kChecking : toolchain::kMeasuring);
  command.insert(command.end(), {"-o", "runner", std::string(kSourceName)});
  append_words(command, purpose == Purpose::checking ? toolchain::kHeapHooks : "");
  append_words(command, toolchain::kLink);

  const Ending ending = run_child(command, folder, kCompilerLimits);
  if (ending.status == kCannotStart) {
    throw std::runtime_error(fmt::format("cannot start the compiler, {}", command.front()));
  }
  constexpr std::size_t kMostLines = 24;
  std::string messages = replace_all(ending.output, project_root().string() + "/", "");
  messages = replace_all(messages, "snake::{anonymous}::", "");
  messages = excerpt(replace_all(messages, kSourceName, submission.name), kMostLines);
  if (ending.timed_out) {
    messages += fmt::format("The compiler was stopped after {} s.\n", kCompilerLimits.seconds);
  } else if (has(ending.output, "multiple definition of `main'")) {
    messages = "The file must not have a main(): the game and the checker bring their own.\n";
  } else if (!ending.succeeded() && has(ending.output, "Counted<")) {
    messages +=
        "A Tracked value must be copied before its parts are used: Cell cell = node->cell;\n";
  }
  return {ending.succeeded() ? folder / "runner" : "", messages};
}

bool has_sanitizers() { return has(toolchain::kChecking, "-fsanitize"); }

fs::path project_root() { return toolchain::kRoot; }

std::string path_for_user(const fs::path& path) {
  const fs::path whole = fs::absolute(path).lexically_normal();
  const std::string from_here = whole.lexically_relative(fs::current_path()).string();
  return from_here.starts_with("..") ? whole.string() : from_here;
}

}  // namespace snake::grader
