#include "site/blocks.hpp"

#include <fmt/format.h>

#include <utility>

#include "site/commands.hpp"
#include "site/public_files.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace snake::site {
namespace {

std::string recording_name(const std::vector<std::string>& words) {
  std::string name;
  for (const fs::path path : words) {
    const fs::path part = path.filename() == "snake.cpp" ? path.parent_path() : path;
    name += (name.empty() ? "" : "-") + replace_all(part.stem().string(), "--", "");
  }
  return name;
}

fs::path script_of(const std::string& name) { return "recordings/" + name + ".js"; }

fs::path trace_page_of(const std::string& name) { return "traces/" + name + ".html"; }

std::pair<std::string_view, std::string_view> split_at(std::string_view text, char sign) {
  const std::size_t place = text.find(sign);
  return {trimmed(text.substr(0, place)),
          place == text.npos ? "" : trimmed(text.substr(place + 1))};
}

}  // namespace

void add_recording(Files& files, const std::string& name, const std::string& html) {
  constexpr std::string_view kData = R"(<script id="data" type="application/json">)";
  const std::size_t first = html.find(kData) + kData.size();
  files[script_of(name)] = fmt::format("RECORDINGS.set(\"{}\", {});\n", escape_address(name),
                                       html.substr(first, html.find("</script>", first) - first));
  if (name.starts_with("trace-")) {
    add_single_page(files, trace_page_of(name), html);
  }
}

Blocks::Blocks(fs::path root, fs::path source, fs::path page, Files& files, Recordings& recordings,
               bool has_write)
    : root_(std::move(root)),
      source_(std::move(source)),
      page_(std::move(page)),
      files_(files),
      recordings_(recordings),
      has_write_(has_write) {}

std::string Blocks::code(std::string_view language, std::string_view text) {
  const fs::path file = std::exchange(listed_file_, {});
  if (std::exchange(is_drawn_, false) && language == "text") {
    return "<noscript>" + code_html(language, text) + "</noscript>\n";
  }
  if (language != "cpp") {
    return language == "sh" ? commands(text) : code_html(language, text);
  }
  return listing_html(file, language, text);
}

std::string Blocks::comment(std::string_view text) {
  listed_file_.clear();
  is_drawn_ = false;
  const auto [kind, rest] = split_at(text, ':');
  const auto [subject, settings] = split_at(rest, kind == "predict" ? '\n' : '|');
  if (kind == "figure") {
    return figure(words_in(rest));
  }
  if (kind == "race") {
    return drawn("stepper", race_words(std::string(subject), root_), settings);
  }
  if (kind == "picture" || kind == "predict") {
    is_drawn_ = kind == "picture";
    return drawn(kind, trace_words(words_in(fmt::format("trace {}", subject)), root_), settings);
  }
  if (kind == "write" && has_write_) {
    const std::string exercise = shown(source_.parent_path().filename());
    return fmt::format("<p class=\"write\">{}</p>\n",
                       write_link("exercise", exercise, "Do this exercise in the browser"));
  }
  return kind == "slides" ? "<div class=\"deck-controls\"></div>\n" : "";
}

// The recipes are those of tests/docs/lesson_figures.hpp, which writes what a git host shows.
std::string Blocks::figure(const std::vector<std::string>& recipe) {
  const auto example = [&](const std::string& name) {
    return race_words("docs/examples/" + name + ".snake", root_);
  };
  if (recipe.size() >= 3 && recipe[0] == "code") {
    const fs::path file =
        to_path(has(recipe[1], "/") ? recipe[1] : "variants/" + recipe[1] + "/snake.cpp");
    if (!is_public(root_, file)) {
      throw InputError(shown(source_), 0,
                       fmt::format("it lists {}, which the site may not show", shown(file)));
    }
    listed_file_ = file.lexically_normal();
  } else if (recipe.size() == 4 && recipe[0] == "change") {
    is_drawn_ = true;
    return drawn("change", example(recipe[2]), "show=" + recipe[1] + "&move=" + recipe[3]);
  } else if (recipe.size() == 3 && recipe[0] == "board") {
    is_drawn_ = true;
    return drawn("change", example(recipe[1]), "move=" + recipe[2]);
  }
  return "";
}

std::string Blocks::whole_file(const std::string& text) {
  const fs::path extension = source_.extension();
  return fmt::format(
      "<h1 class=\"file\">{}</h1>\n{}{}", escape_html(shown(source_)),
      extension == ".snake" ? play_link({"race", source_.generic_string(), "--paused"}) : "",
      listing_html(source_, extension == ".cpp" || extension == ".hpp" ? "cpp" : "", text));
}

// `text` is all or a part of `file`. If `file` is empty, the text stands only in the page.
std::string Blocks::listing_html(const fs::path& file, std::string_view language,
                                 std::string_view text) {
  fs::path download = file;
  if (file.empty()) {
    download = fs::path(page_).replace_extension() += fmt::format("-listing-{}.cpp", ++listings_);
  } else if (!is_one_of(shown(file.extension()), {".cpp", ".hpp", ".snake"})) {
    download += ".txt";  // so that no server or browser runs it
  }
  const std::string& whole = files_[download] = file.empty() ? text : read_text(root_ / file);
  std::string links =
      fmt::format(R"(<a href="{}" download>Download{}</a>)", address_between(page_, download),
                  whole == text ? "" : " the whole file");
  if (has_write_ && download.extension() == ".cpp" && has(whole, "\nSNAKE_REGISTER(")) {
    links += " " + write_link("file", download.generic_string(), "Open in Write");
  }
  return fmt::format(
      "<figure class=\"listing\"><figcaption><span>{}</span> {}</figcaption>{}</figure>\n",
      escape_html(shown(file)), links, code_html(language, text));
}

// A command that the site can carry out gives way to its game or its trace.
std::string Blocks::commands(std::string_view text) {
  std::string html;
  std::string lines;
  const auto other_lines = [&] {
    return lines.empty() ? "" : code_html("sh", std::exchange(lines, ""));
  };
  for (const std::string_view line : lines_of(text)) {
    const std::vector<std::string> words = words_of_command(line);
    std::string result = play_link(words);
    if (const auto kept = trace_words(words, root_)) {
      const std::string_view function = trimmed(after(line, "# look at "));
      result =
          drawn("stepper", kept, function.empty() ? "" : "function=" + escape_address(function));
    }
    if (result.empty()) {
      lines.append(line).append("\n");
    } else {
      html += other_lines();
      html += fmt::format(
          "<div class=\"command\">{}<details><summary>In a terminal</summary>{}</details></div>\n",
          result, code_html("sh", line));
    }
  }
  return html + other_lines();
}

std::string Blocks::write_link(std::string_view field, const std::string& value,
                               std::string_view words) const {
  return fmt::format(R"(<a href="{}#{}={}">{}</a>)", address_between(page_, kWritePage), field,
                     escape_address(value), words);
}

std::string Blocks::play_link(const std::vector<std::string>& words) const {
  const auto fragment = play_fragment(words, root_);
  if (!fragment) {
    return "";
  }
  return fmt::format("<a class=\"play\" href=\"{}#{}\">Play this in the browser</a>\n",
                     address_between(page_, kPlayPage), escape_html(*fragment));
}

std::string Blocks::drawn(std::string_view kind,
                          const std::optional<std::vector<std::string>>& words,
                          std::string_view settings) {
  if (!words) {
    throw InputError(shown(source_), 0,
                     "a picture or a prediction must name a game of the project, or --move 0, and "
                     "only files that the site may show");
  }
  const std::string name = recording_name(*words);
  if (recordings_.emplace(name, *words).first->second != *words) {
    throw InputError(shown(source_), 0,
                     fmt::format("two different commands would be saved as {}", name));
  }
  scripts_.insert(script_of(name));
  std::string html = fmt::format(
      "<div class=\"drawn\" data-kind=\"{}\" data-recording=\"{}\" data-settings=\"{}\"></div>\n",
      kind, escape_address(name), escape_html(settings));
  if (kind == "stepper" && words->front() == "trace") {
    html += fmt::format("<a class=\"alone\" href=\"{}{}{}\">Open this trace on its own page</a>\n",
                        address_between(page_, trace_page_of(name)), settings.empty() ? "" : "#",
                        escape_html(settings));
  }
  return html;
}

}  // namespace snake::site
