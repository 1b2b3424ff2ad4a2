#include "site/articles.hpp"

#include <fmt/format.h>

#include <set>
#include <utility>

#include "markdown/markdown.hpp"
#include "site/course.hpp"
#include "site/public_files.hpp"
#include "site/search.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace snake::site {
namespace {

// Files that a browser shows or saves as they are. Any other file is shown as text on a page.
bool is_copied(const fs::path& file) {
  return is_one_of(lower_case(shown(file.extension())),
                   {".svg", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".csv", ".pdf", ".zip"});
}

// A lesson ends with a link to the next, for a git host. The site has Previous and Next of its own.
std::string_view without_next_line(std::string_view text) {
  const std::size_t last = text.rfind("\n\nNext: ");
  const bool is_the_end = last != text.npos && !has(text.substr(last + 2), "\n\n");
  return is_the_end ? text.substr(0, last) : text;
}

// A "source" is a path inside the checkout, and a "page" is a path inside the site.
class ArticleRenderer {
 public:
  ArticleRenderer(fs::path root, fs::path contents, bool has_write)
      : root_(std::move(root)), contents_(std::move(contents)), course_(find_course(root_)) {
    course_.has_write = has_write;
  }

  Articles render_all() {
    for (std::vector<Chapter>* chapters : {&course_.lessons, &course_.exercises}) {
      for (Chapter& chapter : *chapters) {
        chapter.page = publish(chapter.source);
      }
    }
    publish(contents_);
    while (!waiting_.empty()) {
      const fs::path source = waiting_.back();
      waiting_.pop_back();
      if (is_copied(source)) {
        articles_.files[source] = read_file(root_ / source);
      } else {
        add_page(source);
      }
    }
    articles_.files["search-index.js"] = search_.script();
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

  void add_page(const fs::path& source) {
    const fs::path page = page_of(source);
    Blocks blocks(root_, source, page, articles_.files, articles_.recordings, course_.has_write);
    const Article article = article_of(source, blocks);
    if (source.parent_path() !=
        "variants/mistakes/causes") {  // an answer is shown only when asked for
      search_.add(page, article);
    }
    articles_.files[page] = course_page(course_, page, article, blocks.scripts());
  }

  Article article_of(const fs::path& source, Blocks& blocks) {
    if (fs::is_directory(root_ / source)) {
      return folder_listing(source);
    }
    const std::string text = read_text(root_ / source);
    if (source.extension() != ".md") {
      return {shown(source), blocks.whole_file(text)};
    }
    return markdown::to_html(
        without_next_line(text),
        [&](const markdown::FileLink& link) { return address_of(source, link); },
        [&](std::string_view language, std::string_view code) {
          return blocks.code(language, code);
        },
        [&](std::string_view comment) {
          return comment == "lessons"     ? chapter_cards(course_.lessons, page_of(source))
                 : comment == "exercises" ? chapter_cards(course_.exercises, page_of(source))
                                          : blocks.comment(comment);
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

  fs::path root_;
  fs::path contents_;
  Course course_;
  SearchIndex search_;
  std::set<fs::path> published_;
  std::vector<fs::path> waiting_;  // published, but not rendered yet
  Articles articles_;
};

}  // namespace

Articles render_articles(const fs::path& root, const fs::path& contents, bool has_write) {
  return ArticleRenderer(root, contents, has_write).render_all();
}

}  // namespace snake::site
