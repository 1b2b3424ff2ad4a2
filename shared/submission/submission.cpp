#include "submission/submission.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "submission/places.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace snake::grader {
namespace {

constexpr std::size_t kMostOwnFiles = 64;

// A text editor may have added ".txt".
std::string ending_of(std::string_view path) {
  fs::path name = fs::path(lower_case(path)).filename();
  if (name.extension() == ".txt" && name.stem().has_extension()) {
    name = name.stem();
  }
  return name.extension().string();
}

// Text that is pasted from a slide or a page brings spaces that a compiler does not take for
// spaces. Nothing if the bytes are not text.
std::string decode_source(std::string bytes) {
  try {
    bytes = std::string(without_byte_order_mark(utf16_to_utf8(std::move(bytes))));
  } catch (const InputError&) {
    return "";
  }
  const auto replace = [&](std::initializer_list<const char*> odd, const char* plain) {
    for (const char* one : odd) {
      bytes = replace_all(std::move(bytes), one, plain);
    }
  };
  replace({"\r\n", "\r"}, "\n");
  // No-break, en, em, figure, thin, hair, narrow and ideographic spaces, and then invisible ones.
  replace({"\xc2\xa0", "\xe2\x80\x82", "\xe2\x80\x83", "\xe2\x80\x87", "\xe2\x80\x89",
           "\xe2\x80\x8a", "\xe2\x80\xaf", "\xe3\x80\x80"},
          " ");
  replace({"\xe2\x80\x8b", "\xe2\x81\xa0", "\xef\xbb\xbf"}, "");
  return has(bytes, std::string_view("\0", 1)) ? "" : bytes;
}

std::string without_blanks(std::string_view text) {
  std::string kept(text);
  std::erase_if(kept, [](unsigned char letter) { return std::isspace(letter) != 0; });
  return kept;
}

bool registers_a_variant(std::string_view code) {
  return has(without_blanks(code), "SNAKE_REGISTER(");
}

// No name that a student chose can lead out of the folder, or be too long for it.
std::string safe_path(const std::string& path) {
  constexpr std::size_t kLongestName = 200;
  std::vector<std::string> parts;
  for (const fs::path& part : fs::path(path).relative_path()) {
    const std::string name = part.string();
    parts.push_back(name.starts_with('.') ? "_" : name.substr(0, kLongestName));
  }
  constexpr std::ptrdiff_t kDeepest = 12;
  return joined({parts.end() - std::min(std::ssize(parts), kDeepest), parts.end()}, "/");
}

// The project's own headers are never taken from the student.
bool is_core_header(const fs::path& path) {
  const std::string name = lower_case(path.filename().string());
  return name == "variant.hpp" || (lower_case(path.parent_path().filename().string()) == "core" &&
                                   fs::exists(project_root() / "shared" / "core" / name));
}

// Keeps each of the others whose name stands in a kept file. This only chooses what to keep: the
// recipe asks the compiler which of them are included.
void keep_named_files(std::vector<SourceFile>& kept, std::vector<HandedIn> others) {
  for (std::size_t i = 0; i < kept.size(); ++i) {
    const std::string text = lower_case(kept[i].code);
    std::erase_if(others, [&](const HandedIn& file) {
      const std::string name = lower_case(fs::path(file.path).filename().string());
      const std::string stem = name.substr(0, name.find('.'));
      const bool is_named = has(text, stem + ending_of(name) + '"') ||
                            (is_compiled_file(name) && has(text, stem + ".h"));
      if (is_named && kept.size() < kMostOwnFiles) {
        kept.push_back({file.path, decode_source(file.read()), safe_path(file.path)});
      }
      return is_named;
    });
  }
}

Submission collect(const HandedIn& main, const std::vector<HandedIn>& files) {
  Submission submission{main.path, {{main.path, decode_source(main.read()), safe_path(main.path)}}};
  if (submission.files.front().code.empty()) {
    return {.name = main.path,
            .problem = fmt::format("{} is empty, is larger than a megabyte, or is not text. Save "
                                   "it as UTF-8.",
                                   printable(main.path))};
  }
  std::vector<HandedIn> others;
  for (const HandedIn& file : files) {
    if (file.path != main.path && may_be_source(file.path) && !is_core_header(file.path)) {
      others.push_back(file);
    }
  }
  keep_named_files(submission.files, others);
  return submission;
}

// A student may hand in the whole project or the whole kit around their file.
bool is_project_file(const std::string& path) {
  const auto folders = {"/variants/array/", "/variants/singly/",   "/variants/doubly/",
                        "/variants/ring/",  "/variants/mistakes/", "/tests/grader/",
                        "/tests/report/",   "/tests/tracer/",      "/bench/baselines/",
                        "/docs/exercises/", "/snake-suite/shared/"};
  return std::any_of(folders.begin(), folders.end(),
                     [&](const char* folder) { return has("/" + path, folder); });
}

// Drops the others, if any is preferred.
template <typename Item, typename Predicate>
void prefer(std::vector<Item>& items, Predicate preferred) {
  if (std::any_of(items.begin(), items.end(), preferred)) {
    std::erase_if(items, [&](const Item& item) { return !preferred(item); });
  }
}

std::vector<Submission> likely_submissions(const std::vector<HandedIn>& files) {
  std::vector<const HandedIn*> sources;
  for (const HandedIn& file : files) {
    if (may_be_source(file.path)) {
      sources.push_back(&file);
    }
  }
  prefer(sources, [](const HandedIn* file) { return has(file->path, "variants/students/"); });
  prefer(sources, [](const HandedIn* file) { return !is_project_file(file->path); });
  std::vector<Submission> likely;
  for (const HandedIn* file : sources) {
    if (is_compiled_file(file->path) || registers_a_variant(decode_source(file->read()))) {
      likely.push_back(collect(*file, files));
    }
  }
  prefer(likely, [](const Submission& one) { return one.problem.empty(); });
  prefer(likely, [](const Submission& one) { return registers_a_variant(one.all_code()); });
  prefer(likely, [](const Submission& one) { return is_compiled_file(one.name); });
  return likely;
}

std::string list_names(const std::vector<std::string>& names) {
  constexpr std::size_t kMostNames = 6;
  const auto shown_count = static_cast<std::ptrdiff_t>(std::min(names.size(), kMostNames));
  const std::string text = printable(joined({names.begin(), names.begin() + shown_count}, ", "));
  return names.size() > kMostNames ? fmt::format("{} and {} more", text, names.size() - kMostNames)
                                   : text;
}

void add_files(const fs::path& folder, const std::string& prefix, int depth,
               std::vector<HandedIn>& files) {
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); entry != fs::directory_iterator();
       entry.increment(error)) {
    const fs::path path = entry->path();
    const std::string name = path.filename().string();
    if (is_clutter(name)) {
      continue;
    }
    if (entry->is_regular_file(error)) {
      files.push_back({prefix + name, [path] { return read_file_or_empty(path, kLargestSource); }});
    } else if (depth > 0 && entry->is_directory(error) && !entry->is_symlink(error)) {
      add_files(path, prefix + name + "/", depth - 1, files);
    }
  }
}

}  // namespace

std::string Submission::all_code() const {
  std::string code;
  for (const SourceFile& file : files) {
    code.append(file.code).append("\n");
  }
  return code;
}

std::string plain_name(const fs::path& path) {
  const fs::path name = lower_case(path.filename().string());
  return (name.extension() == ".txt" ? name.stem() : name).string();
}

bool is_compiled_file(std::string_view path) {
  return is_one_of(ending_of(path), {".cpp", ".cc", ".cxx", ".c++", ".cp", ".c"});
}

bool may_be_source(std::string_view path) {
  return is_compiled_file(path) || is_one_of(ending_of(path), {".h", ".hpp", ".hh", ".hxx", ".inc",
                                                               ".inl", ".ipp", ".tpp", ".txt", ""});
}

bool is_clutter(std::string_view name) {
  return name.starts_with('.') || is_one_of(name, {"__MACOSX", "Thumbs.db", "desktop.ini",
                                                   "CMakeFiles", "_deps", "node_modules"});
}

std::vector<HandedIn> files_in(const fs::path& folder) {
  constexpr int kDeepest = 16;
  std::vector<HandedIn> files;
  add_files(folder, "", kDeepest, files);
  std::sort(files.begin(), files.end(),
            [](const HandedIn& a, const HandedIn& b) { return a.path < b.path; });
  return files;
}

Submission choose_submission(const std::vector<HandedIn>& files, std::string_view starter) {
  std::vector<Submission> likely = likely_submissions(files);
  if (likely.empty()) {
    std::vector<std::string> names(files.size());
    std::transform(files.begin(), files.end(), names.begin(), std::mem_fn(&HandedIn::path));
    return {.name = "snake.cpp",
            .problem = files.empty()
                           ? "There is no file."
                           : fmt::format("There is no C++ file, only {}.", list_names(names))};
  }
  prefer(likely, [&](const Submission& one) { return !is_same_code(one.all_code(), starter); });

  // From here on it is a guess.
  const std::vector<Submission> rivals = likely;
  prefer(likely, [](const Submission& one) {
    return lower_case(fs::path(one.name).filename().string()).starts_with("snake.");
  });
  const auto depth = [](const Submission& one) {
    return std::count(one.name.begin(), one.name.end(), '/');
  };
  Submission chosen = *std::min_element(
      likely.rbegin(), likely.rend(),
      [&](const Submission& a, const Submission& b) { return depth(a) < depth(b); });
  std::vector<std::string> others;
  for (const Submission& rival : rivals) {
    if (rival.all_code() != chosen.all_code()) {
      others.push_back(rival.name == chosen.name ? "an older " + rival.name : rival.name);
    }
  }
  if (!others.empty()) {
    chosen.guess = fmt::format("had to guess between files: took {}, and not {}",
                               printable(chosen.name), list_names(others));
  }
  return chosen;
}

Submission load_submission(const fs::path& path) {
  const bool is_folder = fs::is_directory(path);
  const fs::path folder = is_folder ? path : fs::absolute(path).parent_path();
  Submission submission;
  if (is_folder) {
    submission = choose_submission(
        files_in(folder), read_file_or_empty(project_root() / "variants/starter/snake.cpp"));
  } else {
    std::vector<HandedIn> beside;
    add_files(folder, "", 2, beside);
    const auto read = [&] { return read_file_or_empty(path, kLargestSource); };
    submission = collect({path.filename().string(), read}, beside);
  }
  submission.name = path_for_user(submission.files.empty() ? path : folder / submission.name);
  for (SourceFile& file : submission.files) {
    file.name = path_for_user(folder / file.name);
  }
  return submission;
}

Submission with_given_files(Submission submission,
                            const std::map<std::string, std::string>& given) {
  std::vector<HandedIn> missing;
  for (const auto& file : given) {
    const auto is_their_copy = [&](const SourceFile& own) {
      return plain_name(own.stored_as) == plain_name(file.first);
    };
    if (std::ranges::none_of(submission.files, is_their_copy)) {
      missing.push_back({file.first, [&] { return file.second; }});
    }
  }
  keep_named_files(submission.files, missing);
  return submission;
}

NamedSource find_source(const std::string& name) {
  const fs::path variants = project_root() / "variants";
  for (const fs::path& folder : {variants / "students" / name, variants / name}) {
    if (!has(name, "/") && fs::is_regular_file(folder / "snake.cpp")) {
      return {folder / "snake.cpp", name, true};
    }
  }
  if (!fs::exists(name)) {
    throw InputError(fmt::format("there is no variant or file '{}'{}", name,
                                 is_installed() ? "" : "; ./run new NAME makes a variant"));
  }
  const fs::path whole = fs::weakly_canonical(fs::absolute(name));
  return {name, (fs::is_directory(whole) ? whole.filename() : whole.stem()).string(), false};
}

bool is_same_code(std::string_view a, std::string_view b) {
  return without_blanks(a) == without_blanks(b);
}

double share_kept_of(std::string_view starter, std::string_view code) {
  const std::string text = without_blanks(code);
  double statements = 0;
  double kept = 0;
  for (const std::string_view line : lines_of(starter)) {
    if (has(line, ";")) {
      ++statements;
      kept += has(text, without_blanks(line.substr(0, line.find(';') + 1))) ? 1 : 0;
    }
  }
  return kept / std::max(statements, 1.0);
}

}  // namespace snake::grader
