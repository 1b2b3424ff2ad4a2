#include "checker/submission.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "checker/source_text.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
#include "toolchain.hpp"

namespace snake::grader {
namespace {

constexpr std::size_t kMostOwnFiles = 32;

// A text editor may have added ".txt".
std::string ending_of(std::string_view path) {
  fs::path name = fs::path(lower_case(path)).filename();
  if (name.extension() == ".txt" && name.stem().has_extension()) {
    name = name.stem();
  }
  return name.extension().string();
}

// Windows may save UTF-16, with or without its mark, and any of three kinds of line end.
std::string decode_source(std::string bytes) {
  if (bytes.size() >= 4 && bytes.size() % 2 == 0 && (bytes[0] == '\0') != (bytes[1] == '\0')) {
    bytes.insert(0, bytes[0] == '\0' ? "\xfe\xff" : "\xff\xfe");
  }
  try {
    bytes = utf16_to_utf8(std::move(bytes));
  } catch (const InputError&) {
    return "";
  }
  if (bytes.starts_with("\xef\xbb\xbf")) {
    bytes.erase(0, 3);
  }
  bytes = replace_all(replace_all(std::move(bytes), "\r\n", "\n"), "\r", "\n");
  return has(bytes, std::string_view("\0", 1)) ? "" : bytes;
}

// Students on Windows and macOS can spell a name in any case, and Canvas flattens their folders.
// Of several files that fit as well, the last is the newest.
const HandedIn* find_handed_in(const std::vector<HandedIn>& files, const fs::path& wanted) {
  const auto whole = [](const fs::path& path) { return path.lexically_normal().string(); };
  const std::array<std::function<std::string(const fs::path&)>, 3> forms{
      whole, [&](const fs::path& path) { return lower_case(whole(path)); },
      [](const fs::path& path) {
        const std::string name = lower_case(path.filename().string());
        return name.ends_with(".txt") ? name.substr(0, name.size() - 4) : name;
      }};
  for (const auto& form : forms) {
    const auto found = std::find_if(files.rbegin(), files.rend(), [&](const HandedIn& file) {
      return form(file.path) == form(wanted);
    });
    if (found != files.rend()) {
      return &*found;
    }
  }
  return nullptr;
}

// Collects a main file and all that it needs. Each own file is stored under its plain name, and a
// path in an #include line that would not find it there is changed.
class Collector {
 public:
  explicit Collector(const std::vector<HandedIn>& files) : files_(files) {}

  Submission collect(const HandedIn& main) {
    add(main, std::string(kSourceName), true);
    if (collected_.front().code.empty()) {
      return {.name = main.path,
              .problem = fmt::format("{} is empty, is not text, or is larger than a megabyte.",
                                     printable(main.path))};
    }
    for (std::size_t i = 0; i < collected_.size(); ++i) {
      follow_includes(i);
      if (i + 1 == collected_.size()) {
        add_companions();
      }
    }
    return {main.path, collected_};
  }

 private:
  std::string add(const HandedIn& file, std::string stored_as, bool is_compiled) {
    const auto same = [&](const SourceFile& known) { return known.name == file.path; };
    if (const auto known = std::find_if(collected_.begin(), collected_.end(), same);
        known != collected_.end()) {
      return known->stored_as;
    }
    const auto is_taken = [&](const SourceFile& known) { return known.stored_as == stored_as; };
    if (std::any_of(collected_.begin(), collected_.end(), is_taken)) {
      stored_as = fmt::format("{}-{}", collected_.size(), stored_as);
    }
    collected_.push_back({file.path, decode_source(file.read()), stored_as, is_compiled});
    return stored_as;
  }

  // The project's own headers are never taken from the student, however the path is spelt.
  std::string resolve(const std::string& from, const std::string& spelt) {
    const fs::path path = replace_all(spelt, "\\", "/");
    const fs::path in_core = fs::path("core") / lower_case(path.filename().string());
    const bool core_has_it = fs::is_regular_file(project_root() / "shared" / in_core);
    if (core_has_it && lower_case(path.parent_path().filename().string()) == "core") {
      return in_core.string();
    }
    const HandedIn* own = find_handed_in(files_, fs::path(from).parent_path() / path);
    if (core_has_it && (own == nullptr || in_core.filename() == "variant.hpp")) {
      return in_core.string();
    }
    const bool fits = own != nullptr && collected_.size() < kMostOwnFiles;
    return fits ? add(*own, path.filename().string(), false) : spelt;
  }

  void follow_includes(std::size_t index) {
    std::string code = collected_[index].code;
    std::string text = without_comments(code);
    for (std::size_t at = find_word(text, "include"); at != std::string::npos;
         at = find_word(text, "include", at + 1)) {
      const std::size_t open = text.find_first_not_of(" \t", at + 7);
      const std::size_t close = text.find_first_of("\"\n", std::min(open, text.size()) + 1);
      if (close != std::string::npos && text[open] == '"' && text[close] == '"') {
        const std::size_t size = close - open - 1;
        const std::string from = collected_[index].name;
        const std::string path = resolve(from, code.substr(open + 1, size));
        code.replace(open + 1, size, path);
        text.replace(open + 1, size, path.size(), ' ');
      }
    }
    collected_[index].code = code;
  }

  // node.h may have its functions in node.cpp.
  void add_companions() {
    for (std::size_t i = 1; i < collected_.size() && collected_.size() < kMostOwnFiles; ++i) {
      const fs::path header = collected_[i].name;
      for (const char* ending : {".cpp", ".cc"}) {
        const HandedIn* file = find_handed_in(files_, fs::path(header).replace_extension(ending));
        if (file != nullptr && !registers_a_variant(decode_source(file->read()))) {
          add(*file, fs::path(collected_[i].stored_as).stem().string() + ".cpp", true);
        }
      }
    }
  }

  const std::vector<HandedIn>& files_;
  std::vector<SourceFile> collected_;
};

// A student may hand in the whole project or the whole kit around their file.
bool is_project_file(const std::string& path) {
  const auto folders = {"/variants/array/",  "/variants/singly/",   "/variants/doubly/",
                        "/variants/ring/",   "/variants/mistakes/", "/tests/mistakes/",
                        "/tests/grader/",    "/tests/report/",      "/tests/tracer/",
                        "/bench/baselines/", "/docs/exercises/",    "/snake-suite/shared/"};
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
      likely.push_back(Collector(files).collect(*file));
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

bool is_compiled_file(std::string_view path) {
  return is_one_of(ending_of(path), {".cpp", ".cc", ".cxx", ".c++", ".cp", ".c"});
}

bool may_be_source(std::string_view path) {
  return is_compiled_file(path) ||
         is_one_of(ending_of(path), {".h", ".hpp", ".hh", ".hxx", ".inl", ".tpp", ".txt", ""});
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
  const std::string given = without_layout(starter);
  prefer(likely, [&](const Submission& one) { return without_layout(one.all_code()) != given; });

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
    add_files(folder, "", 1, beside);
    const auto read = [&] { return read_file_or_empty(path, kLargestSource); };
    submission = Collector(beside).collect({path.filename().string(), read});
  }
  submission.name = path_for_user(submission.files.empty() ? path : folder / submission.name);
  for (SourceFile& file : submission.files) {
    file.name = path_for_user(folder / file.name);
  }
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
    throw InputError(
        fmt::format("there is no variant or file '{}'; ./run new NAME makes a variant", name));
  }
  const fs::path whole = fs::weakly_canonical(fs::absolute(name));
  return {name, (fs::is_directory(whole) ? whole.filename() : whole.stem()).string(), false};
}

fs::path project_root() { return toolchain::kRoot; }
fs::path build_folder() { return toolchain::kBuild; }

std::string path_for_user(const fs::path& path) {
  const fs::path whole = fs::absolute(path).lexically_normal();
  const std::string from_here = whole.lexically_relative(fs::current_path()).string();
  return from_here.starts_with("..") ? whole.string() : from_here;
}

std::string run_command() {
  const std::string path = path_for_user(project_root() / "run");
  return shell_word(has(path, "/") ? path : "./" + path);
}

}  // namespace snake::grader
