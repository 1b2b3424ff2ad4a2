// snake-site: puts the web site together. `./run site` first builds what this program needs.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <cstdio>
#include <set>
#include <thread>

#include "process/run.hpp"
#include "site/articles.hpp"
#include "site/folder.hpp"
#include "site/html.hpp"
#include "site/write/site.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace snake::site {
namespace {

struct SiteOptions {
  std::string out = SNAKE_BUILD_DIR "/site";
  std::string report = SNAKE_SOURCE_DIR "/docs/benchmarks/results.json";
  std::vector<std::string> exercises;
  bool without_write = false;
  bool serve = false;
  int port = 8000;
  bool only_check = false;
};

// Runs one of the project's programs, and throws what it printed if it fails. It gets a folder of
// its own to write in, where the paths in the docs' commands lead to the checkout.
void run_tool(const std::string& program, std::vector<std::string> words) {
  words.insert(words.begin(), SNAKE_BUILD_DIR "/bin/" + program);
  const ScratchFolder folder;
  for (const char* name : {"bench", "docs", "shared", "variants"}) {
    fs::create_directory_symlink(fs::path(SNAKE_SOURCE_DIR) / name, folder.path() / name);
  }
  const Ending ending =
      run_program({.words = words, .folder = folder.path(), .limits = {.seconds = 300}});
  if (ending.succeeded()) {
    return;
  }
  const std::string message = ending.output.substr(0, ending.output.find_last_not_of('\n') + 1);
  if (ending.status == kExitBadInput) {
    throw InputError(message);
  }
  throw std::runtime_error(fmt::format("{} failed: {}", fmt::join(words, " "), message));
}

void add_report(Files& files, const fs::path& results, bool has_write) {
  const ScratchFolder scratch;
  run_tool("snake-report",
           {"--from", fs::absolute(results).string(), "--out", scratch.path().string()});
  add_single_page(files, kReportPage,
                  with_site_bar(kReportPage, read_file(scratch.path() / "index.html"), has_write));
}

void add_articles(Files& files, bool has_write) {
  Articles articles = render_articles(SNAKE_SOURCE_DIR, "shared/site/learn.md", has_write);
  files.merge(articles.files);

  const ScratchFolder scratch;
  const std::vector recordings(articles.recordings.begin(), articles.recordings.end());
  fmt::print(stderr, "Running {} examples for the lessons\n", recordings.size());
  const auto cores = static_cast<int>(std::max(std::thread::hardware_concurrency(), 1U));
  in_parallel(recordings.size(), cores, [&](std::size_t i) {
    auto [name, words] = recordings[i];
    const std::string program = "snake-" + words.front();
    if (words.front() == "race") {
      words.erase(words.begin());
    }
    words.insert(words.end(), {"--html", (scratch.path() / name).string()});
    run_tool(program, words);
  });
  for (const auto& [name, words] : recordings) {
    add_recording(files, name, read_file(scratch.path() / name));
  }
}

// The files of a folder with this extension as one text, in the order of their names.
std::string joined(const fs::path& folder, std::string_view extension) {
  std::string text;
  for (const fs::path& file : std::set<fs::path>(fs::directory_iterator(folder), {})) {
    // The view's main.js starts a recorded page. Here the site's own script starts a live one.
    if (file.extension() == extension && file.filename() != "main.js") {
      text += read_file(file);
    }
  }
  return text;
}

// What several pages share, and Learn's own script and layout.
void add_frame(Files& files) {
  const fs::path page = SNAKE_SOURCE_DIR "/shared/page";
  const fs::path site = SNAKE_SOURCE_DIR "/shared/site";
  files["site.css"] = read_file(page / "web/theme.css") + read_file(page / "web/view.css") +
                      read_file(site / "frame/bar.css");
  files["frame.js"] = read_file(site / "frame/frame.js");
  files["icon.svg"] = read_file(site / "frame/icon.svg");
  files["view.js"] = joined(page / "web", ".js");
  files["learn.css"] = read_file(page / "document/document.css") + joined(site / "learn", ".css");
  files["learn.js"] = joined(site / "learn", ".js");
}

void add_game(Files& files, bool has_write) {
  const fs::path view = SNAKE_SOURCE_DIR "/shared/page/web";
  const fs::path web = SNAKE_SOURCE_DIR "/shared/site/web";
  files["play.css"] = read_file(web / "play.css");
  files["play.js"] = joined(view, ".js") + joined(web, ".js");
  files["wasm.js"] = read_file(SNAKE_BUILD_DIR "/wasm/wasm.js");
  files[kPlayPage] = with_site_bar(kPlayPage, read_file(web / "play.html"), has_write);
}

// Node.js takes the place of this program.
[[noreturn]] void serve(const fs::path& folder, int port) {
  std::fflush(stdout);
  execlp("node", "node", SNAKE_SOURCE_DIR "/shared/site/write/tools/serve.mjs", folder.c_str(),
         std::to_string(port).c_str(), nullptr);
  throw std::runtime_error("--serve needs Node.js; install it, and run this command again");
}

void make_site(const SiteOptions& options) {
  if (options.out.empty()) {
    throw InputError("--out needs the name of a folder");
  }
  const fs::path folder = fs::absolute(to_path(options.out)).lexically_normal();
  check_site_folder(folder);
  Files files;
  const bool has_write = !options.without_write;
  add_report(files, to_path(options.report), has_write);
  const auto exercises = has_write ? exercises_for_write(SNAKE_SOURCE_DIR, options.exercises)
                                   : std::vector<grader::Exercise>();
  if (options.only_check) {
    return;
  }
  add_frame(files);
  add_game(files, has_write);
  add_articles(files, has_write);
  if (has_write) {
    add_write_data(files, SNAKE_SOURCE_DIR, exercises);
    add_write_page(files, SNAKE_SOURCE_DIR, SNAKE_BUILD_DIR "/wasm/write/site");
  }

  std::size_t bytes = 0;
  for (const auto& [page, text] : files) {
    bytes += text.size();
  }
  write_site_folder(folder, files, {{"the results", to_path(options.report)}});
  fmt::print("Wrote {} files, {:.1f} MB. Open {}\n", files.size(), static_cast<double>(bytes) / 1e6,
             shown(folder / kPlayPage));
  if (options.serve) {
    serve(folder, options.port);
  }
}

int run_site_command(int argc, char** argv) {
  SiteOptions options;
  CLI::App app("Makes the web site: Play, Learn, Write and Measure, as static files.",
               "./run site");
  app.add_option("--out", options.out, "Where to write (default: build/site)")->type_name("DIR");
  app.add_option("--report", options.report,
                 "Show a results.json from ./run report (default: the published figures)")
      ->type_name("FILE");
  CLI::Option* const exercise =
      app.add_option("--exercise", options.exercises,
                     "Add your own exercise to Write; give it once for each")
          ->type_name("DIR")
          ->allow_extra_args(false);
  app.add_flag("--without-write", options.without_write, "Leave out Write and its compiler")
      ->excludes(exercise);
  CLI::Option* const serves =
      app.add_flag("--serve", options.serve, "Then serve the site to this machine, until Ctrl-C");
  app.add_option("--port", options.port, "For --serve (default: 8000)")
      ->type_name("N")
      ->check(CLI::Range(0, 65535).description(""))
      ->needs(serves);
  // Lets ./run refuse a bad flag before it spends minutes on Emscripten.
  app.add_flag("--only-check", options.only_check)->group("");
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& help) {
    return app.exit(help);
  } catch (const CLI::ParseError& error) {
    throw InputError(fmt::format("{}; --help lists the flags", printable(error.what())));
  }
  catch_interrupts();
  make_site(options);
  return 0;
}

}  // namespace
}  // namespace snake::site

int main(int argc, char** argv) {
  return snake::run_reporting_errors("snake-site",
                                     [&] { return snake::site::run_site_command(argc, argv); });
}
