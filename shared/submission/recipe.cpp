#include "submission/recipe.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "submission/places.hpp"
#include "support/text.hpp"
#include "toolchain.hpp"

namespace snake::grader {
namespace {

// An #include that finds nothing gets a file of that name here, which leads to the right one. It is
// deep, so that a name such as "../../shared/core/variant.hpp" stays inside.
constexpr std::string_view kRedirects = "redirects/1/2/3/4/5/6/7";

// g++ gives the statics of an inline function a kind of name that objcopy cannot make private.
#if defined(__GNUC__) && !defined(__clang__) && !defined(__APPLE__)
const Words kPlainNames{"-fno-gnu-unique"};
#else
const Words kPlainNames;
#endif

fs::path stand_ins() { return project_root() / "shared" / "submission" / "stand-ins"; }

void write_new_file(const fs::path& path, std::string_view text) {
  make_folder_for(path);
  replace_file(path, text);
}

// The files in a rule for make: "target: a.cpp my\ node.h \".
Words files_in_rule(std::string_view rule) {
  Words files(1);
  for (std::size_t i = 0; i < rule.size(); ++i) {
    const bool is_escaped = rule[i] == '\\' && has(" #\n", rule.substr(i + 1, 1));
    i += is_escaped || rule.substr(i, 2) == "$$" ? 1U : 0U;
    if (i == rule.size() || rule[i] == '\n' || (rule[i] == ' ' && !is_escaped)) {
      files.emplace_back();
    } else {
      files.back() += rule[i];
    }
  }
  std::erase(files, "");
  return files;
}

// Students on Windows and macOS can spell a name in any case, and Canvas flattens their folders.
// Of several files with the name, the one nearest to where the main file would look is taken.
const SourceFile* find_own_file(const fs::path& wanted, const Submission& submission) {
  const fs::path near = fs::path(submission.files.front().stored_as).parent_path() / wanted;
  const std::string path = lower_case(near.lexically_normal().generic_string());
  const SourceFile* best = nullptr;
  std::ptrdiff_t longest = -1;
  for (const SourceFile& file : submission.files) {
    const std::string other = lower_case(file.stored_as);
    const std::ptrdiff_t shared = std::ranges::mismatch(path, other).in1 - path.begin();
    if (plain_name(other) == plain_name(wanted) && shared >= longest) {
      best = &file;
      longest = shared;
    }
  }
  return best;
}

}  // namespace

Words words_of(std::string_view list) {
  const std::string lines = replace_all(std::string(list), ";", "\n");
  Words words;
  for (const std::string_view word : lines_of(lines)) {
    if (!word.empty()) {
      words.emplace_back(word);
    }
  }
  return words;
}

Words operator+(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Recipe::Recipe(const Submission& submission, fs::path folder, bool is_confined)
    : folder_(std::move(folder)), is_confined_(is_confined) {
  for (const SourceFile& file : submission.files) {
    write_new_file(folder_ / kSourceFolder / file.stored_as, file.code);
  }
  fs::create_directories(folder_ / kRedirects);
  sources_ = {std::string(kSourceFolder) + submission.files.front().stored_as};
  find_headers(submission);
}

Ending Recipe::run(const Words& words) const {
  const fs::path shared = project_root() / "shared";
  const Confinement confinement{
      .readable = {shared / "core", shared / "harness" / "include", stand_ins(), library_folder()},
      .starts_programs = true};
  return run_program(
      {.words = words,
       .folder = folder_,
       .limits = {.seconds = 120, .file_bytes = 256 * kMebibyte, .address_space = 4096 * kMebibyte},
       .confinement = is_confined_ ? std::optional(confinement) : std::nullopt});
}

// The compiler lists what the code includes, found or not. Without the standard headers that takes
// no time. node.h may have its functions in node.cpp, which is then compiled too.
void Recipe::find_headers(const Submission& submission) {
  const Words list{"-w", "-nostdinc", "-I", "redirects", "-iquote", std::string(kRedirects),
                   "-M", "-MG",       "-x", "c++"};
  std::set<std::string> known;
  for (bool has_more = true; has_more;) {
    has_more = false;
    for (const std::string& file :
         files_in_rule(run(words_of(toolchain::kCompiler) + list + sources_).output)) {
      const fs::path whole = (folder_ / file).lexically_normal();
      if (known.insert(whole.lexically_relative(folder_).string()).second) {
        has_more = redirect(file, submission) || has_more;
      }
    }
    used_.clear();
    std::ranges::copy_if(submission.files, std::back_inserter(used_), [&](const SourceFile& file) {
      return &file == &submission.files.front() ||
             known.contains(std::string(kSourceFolder) + file.stored_as);
    });
    for (std::size_t i = 1; i < used_.size() && !has_more; ++i) {
      for (const char* ending : {".cpp", ".cc"}) {
        const fs::path wanted = fs::path(plain_name(used_[i].stored_as)).replace_extension(ending);
        const SourceFile* const file = find_own_file(wanted, submission);
        if (file != nullptr && !has(file->code, "SNAKE_REGISTER") &&
            known.insert(std::string(kSourceFolder) + file->stored_as).second) {
          sources_.push_back(std::string(kSourceFolder) + file->stored_as);
          has_more = true;
        }
      }
    }
  }
}

// Returns whether it found a file for a name that the compiler may have missed.
bool Recipe::redirect(const std::string& spelt, const Submission& submission) {
  const fs::path wanted = replace_all(spelt, "\\", "/");
  const fs::path place = (folder_ / kRedirects / spelt).lexically_normal();
  if (spelt.starts_with(kSourceFolder) || spelt.starts_with("redirects/") ||
      !wanted.has_extension() || !place.string().starts_with((folder_ / "redirects/").string())) {
    return false;
  }
  const std::string name = plain_name(wanted);
  const bool says_core = lower_case(wanted.parent_path().filename().string()) == "core";
  const bool is_in_core = fs::exists(project_root() / "shared" / "core" / name);
  const SourceFile* const own =
      says_core && is_in_core ? nullptr : find_own_file(wanted, submission);
  std::string line;
  if (own != nullptr) {
    const fs::path path = folder_ / kSourceFolder / own->stored_as;
    line = fmt::format("\"{}\"", path.lexically_relative(place.parent_path()).string());
  } else if (is_in_core) {
    line = fmt::format("<core/{}>", name);
  } else if (fs::exists(stand_ins() / name)) {
    line = fmt::format("<{}>", name);
    uses_stand_in_ = true;
  }
  if (line.empty() || (own == nullptr && line == fmt::format("<{}>", spelt))) {
    return false;
  }
  // Clang lists a backslash as a slash, but looks for the name as it was written.
  for (const std::string& form : {spelt, replace_all(spelt, "/", "\\")}) {
    write_new_file(folder_ / kRedirects / form, fmt::format("#include {}\n", line));
  }
  return true;
}

Built Recipe::compile(const Words& command, const std::string& name,
                      const fs::path& precompiled) const {
  const std::string redirects(kRedirects);
  const Words folders{"-iquote",    redirects, "-idirafter", stand_ins().string(),
                      "-idirafter", redirects};
  const Words as_written = precompiled.empty() ? Words() : Words{"-include", precompiled.string()};
  // In a freestanding program main() is a function like any other, so it may be `void`.
  const Words helped{"-include", (stand_ins() / "usual-headers.h").string(), "-ffreestanding",
                     "-U__STDC_HOSTED__", "-D__STDC_HOSTED__=1"};
  Built built{.was_helped = uses_stand_in_};
  Words objects;
  const auto succeeds = [&](const Ending& ending) {
    built.output += ending.output;
    built.timed_out = ending.exceeded == Exceeded::clock;
    return ending.succeeded();
  };
  for (const std::string& source : sources_) {
    objects.push_back(fmt::format("{}.{}.o", name, objects.size()));
    const Words rest =
        folders + kPlainNames + Words{"-c", "-o", objects.back(), "-x", "c++", source};
    Ending ending = run(command + as_written + rest);
    if (ending.status != 0) {
      ending = run(command + helped + rest);
      built.was_helped = true;
    }
    if (!succeeds(ending)) {
      return built;
    }
  }

  const std::string object = name + ".o";
#ifdef __APPLE__
  const Words join{toolchain::kLinker, "-r", "-exported_symbols_list", "/dev/null", "-o", object};
  built.is_link_error = !succeeds(run(join + objects));
#else
  // The linker would drop a group of sections if one of ours had the same name.
  const Words join{toolchain::kLinker, "-r", "--force-group-allocation", "-zmuldefs", "-o", object};
  built.is_link_error = !succeeds(run(join + objects)) ||
                        !succeeds(run({toolchain::kObjcopy, "--keep-global-symbol=-", object}));
#endif
  built.path = built.is_link_error ? "" : folder_ / object;
  return built;
}

Built Recipe::build(const Words& flags, const std::string& name, const std::string& library,
                    const fs::path& precompiled) const {
  const fs::path shared = project_root() / "shared";
  const Words compiler = words_of(toolchain::kCompiler) + flags;
  Built built = compile(compiler + Words{"-I", shared.string()}, name, precompiled);
  if (!built.path.empty()) {
    const Words files{"-w", "-o", name, built.path.string(), (library_folder() / library).string()};
    const Ending ending = run(compiler + files + words_of(toolchain::kLibraries));
    built.output += ending.output;
    built.is_link_error = !ending.succeeded();
    built.timed_out = ending.exceeded == Exceeded::clock;
    built.path = built.is_link_error ? "" : folder_ / name;
  }
  built.output = replace_all(built.output, shared.string() + "/", "");
  built.output =
      replace_all(built.output, fmt::format("{}/../../../../../../../../", kRedirects), "");
  return built;
}

}  // namespace snake::grader
