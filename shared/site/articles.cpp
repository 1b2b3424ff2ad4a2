#include "site/articles.hpp"

#include <fmt/format.h>

#include <set>
#include <utility>

#include "markdown/markdown.hpp"
#include "site/commands.hpp"
#include "site/html.hpp"
#include "site/public_files.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace snake::site {
namespace {

// Files that a browser shows or saves as they are. Any other file is shown as text on a page.
bool is_copied(const fs::path& file) {
  return is_one_of(lower_case(shown(file.extension())),
                   {".svg", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".csv", ".pdf", ".zip"});
}

// A "source" is a path inside the checkout, and a "page" is a path inside the site.
class ArticleRenderer {
 public:
  ArticleRenderer(fs::path root, fs::path contents)
      : root_(std::move(root)), contents_(std::move(contents)) {}

  Articles render_all() {
    publish(contents_);
    while (!waiting_.empty()) {
      const fs::path source = waiting_.back();
      waiting_.pop_back();
      const fs::path page = page_of(source);
      articles_.files[page] =
          is_copied(source) ? read_file(root_ / source) : article_page(page, article_of(source));
    }
    return std::move(articles_);
  }

 private:
  fs::path page_of(fs::path source) const {
    if (source == contents_) {
      return kLearnPage;
    }
    if (fs::is_directory(root_ / source)) {
      return source / "index.html";
    }
    if (source.filename() == "README.md") {
      return source.replace_filename("index.html");
    }
    if (source.extension() == ".md") {
      return source.replace_extension(".html");
    }
    return is_copied(source) ? source : source += ".html";
  }

  // Makes sure that the source gets a page, and returns that page.
  fs::path publish(fs::path source) {
    if (source == "docs/benchmarks/report.md") {  // the site has the report itself
      return kReportPage;
    }
    if (fs::is_directory(root_ / source) && fs::exists(root_ / source / "README.md")) {
      source /= "README.md";
    }
    if (published_.insert(source).second) {
      waiting_.push_back(source);
    }
    return page_of(source);
  }

  Article article_of(const fs::path& source) {
    if (fs::is_directory(root_ / source)) {
      return folder_listing(source);
    }
    const std::string text = read_text(root_ / source);
    if (source.extension() != ".md") {
      return file_listing(source, text);
    }
    return markdown::to_html(
        text, [&](const markdown::FileLink& link) { return address_of(source, link); },
        [&](std::string_view language, std::string_view code) {
          return language == "sh" ? commands_html(page_of(source), code)
                                  : code_html(language, code);
        });
  }

  std::optional<std::string> address_of(const fs::path& source, const markdown::FileLink& link) {
    const std::string& name = link.path;
    fs::path linked = (source.parent_path() / to_path(name)).lexically_normal();
    if (!linked.has_filename()) {
      linked = linked.parent_path();
    }
    if (!fs::exists(root_ / linked)) {
      throw InputError(shown(source), 0, fmt::format("it links to {}, which does not exist", name));
    }
    if (!is_public(root_, linked, link.is_picture ? source : fs::path())) {
      return std::nullopt;
    }
    return address_between(page_of(source), publish(linked));
  }

  Article folder_listing(const fs::path& folder) {
    std::set<fs::path> names;
    for (const fs::directory_entry& entry : fs::directory_iterator(root_ / folder)) {
      if (const fs::path name = entry.path().filename();
          !name.string().starts_with('.') && is_public(root_, folder / name)) {
        names.insert(name);
      }
    }
    std::string html = fmt::format("<h1>{}</h1>\n<ul>\n", escape_html(shown(folder)));
    for (const fs::path& name : names) {
      html += fmt::format("<li><a href=\"{}\">{}</a></li>\n",
                          address_between(page_of(folder), publish(folder / name)),
                          escape_html(shown(name)));
    }
    return {shown(folder), html + "</ul>\n"};
  }

  Article file_listing(const fs::path& file, const std::string& text) const {
    const fs::path extension = file.extension();
    std::string html = fmt::format("<h1 class=\"file\">{}</h1>\n", escape_html(shown(file)));
    if (extension == ".snake") {
      html += play_link(page_of(file), {"race", file.generic_string(), "--paused"});
    }
    return {shown(file),
            html + code_html(extension == ".cpp" || extension == ".hpp" ? "cpp" : "", text)};
  }

  // Each command that the site can carry out is followed by its game or its trace.
  std::string commands_html(const fs::path& page, std::string_view code) {
    std::string html;
    std::string lines;
    for (const std::string_view line : lines_of(code)) {
      lines.append(line).append("\n");
      const std::vector<std::string> words = words_of_command(line);
      const std::string result =
          play_link(page, words) + embedded_trace(page, words, after(line, "# look at "));
      if (!result.empty()) {
        html += fmt::format("<div class=\"command\">{}{}</div>\n",
                            code_html("sh", std::exchange(lines, "")), result);
      }
    }
    return lines.empty() ? html : html + code_html("sh", lines);
  }

  std::string play_link(const fs::path& page, const std::vector<std::string>& words) const {
    const auto fragment = play_fragment(words, root_);
    if (!fragment) {
      return "";
    }
    return fmt::format("<a class=\"play\" href=\"{}#{}\">Play this in the browser</a>\n",
                       address_between(page, kPlayPage), escape_html(*fragment));
  }

  // The trace opens at `function`, unless that is empty.
  std::string embedded_trace(const fs::path& page, const std::vector<std::string>& words,
                             std::string_view function) {
    const auto kept = trace_words(words, root_);
    if (!kept) {
      return "";
    }
    std::string name;  // such as trace-doubly-shift-move-5
    for (const std::string& word : *kept) {
      const fs::path path = word;
      const fs::path part = path.filename() == "snake.cpp" ? path.parent_path() : path;
      name += (name.empty() ? "" : "-") + replace_all(part.stem().string(), "--", "");
    }
    const fs::path trace = fs::path("traces") / (name + ".html");
    articles_.traces[trace] = *kept;
    return fmt::format(
        "<iframe src=\"{0}\" loading=\"lazy\" title=\"{1}\"></iframe>\n"
        "<a href=\"{0}\">Open this trace on its own page</a>\n",
        address_between(page, trace) +
            (function.empty() ? "" : "#function=" + escape_address(function)),
        escape_html(replace_all(name, "-", " ")));
  }

  fs::path root_;
  fs::path contents_;
  std::set<fs::path> published_;
  std::vector<fs::path> waiting_;  // published, but not rendered yet
  Articles articles_;
};

}  // namespace

Articles render_articles(const fs::path& root, const fs::path& contents) {
  return ArticleRenderer(root, contents).render_all();
}

}  // namespace snake::site
