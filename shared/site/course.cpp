#include "site/course.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <map>
#include <optional>

#include "site/public_files.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace snake::site {
namespace {

constexpr std::string_view kLesson = "Lesson ";

Chapter read_chapter(const fs::path& root, const fs::path& source) {
  const Article article = markdown::to_html(
      read_text(root / source), [](const markdown::FileLink&) { return std::nullopt; },
      [](std::string_view, std::string_view) { return ""; }, [](std::string_view) { return ""; });
  const std::string text = article.sections.empty() ? "" : article.sections.front().text;
  return {
      source, {}, article.title, text.substr(0, std::min(text.find(". "), text.find("? ")) + 1)};
}

std::optional<int> lesson_number(std::string_view title) {
  if (!title.starts_with(kLesson)) {
    return std::nullopt;
  }
  int number = 0;
  const char* const end = title.data() + title.size();
  const auto [rest, error] = std::from_chars(title.data() + kLesson.size(), end, number);
  return error == std::errc() && rest != end && *rest == ':' ? std::optional(number) : std::nullopt;
}

std::set<fs::path> markdown_files(const fs::path& root) {
  std::set<fs::path> files;
  for (const char* folder : {"docs", "variants"}) {
    std::error_code missing;
    for (const auto& entry : fs::recursive_directory_iterator(root / folder, missing)) {
      const fs::path file = entry.path().lexically_relative(root);
      if (file.extension() == ".md" && is_public(root, file)) {
        files.insert(file);
      }
    }
  }
  return files;
}

// "Lesson 1: an array" is "1" and "An array". "Lab: a list" is "Lab" and "A list".
std::string title_html(const Chapter& chapter) {
  const std::string& title = chapter.title;
  const std::size_t colon = title.find(": ");
  if (colon == std::string::npos) {
    return escape_html(title);
  }
  std::string name = title.substr(colon + 2);
  name[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(name[0])));
  const std::optional<int> number = lesson_number(title);
  return number ? fmt::format(R"(<i class="lesson-number">{}</i> <span>{}</span>)", *number,
                              escape_html(name))
                : fmt::format("<span>{}</span>", escape_html(title));
}

// data-chapter is the name under which a browser remembers that the chapter is finished.
std::string chapter_link(const Chapter& chapter, const fs::path& page) {
  return fmt::format(R"(<a href="{}" data-chapter="{}"{}>{}</a>)",
                     address_between(page, chapter.page),
                     escape_html(chapter.page.generic_string()),
                     chapter.page == page ? R"( aria-current="page")" : "", title_html(chapter));
}

std::string section_links(const Article& article) {
  std::string html;
  for (const markdown::Section& section : article.sections) {
    if (section.level == 2) {
      html += fmt::format(R"(<li><a href="#{}">{}</a></li>)", escape_address(section.id),
                          escape_html(section.heading));
    }
  }
  return html.empty() ? "" : "<ul class=\"sections\">" + html + "</ul>";
}

std::string sidebar(const Course& course, const fs::path& page, const Article& article) {
  const auto list = [&](std::string_view name, const std::vector<Chapter>& chapters) {
    std::string html = fmt::format("<p>{}</p>\n<ul>\n", name);
    for (const Chapter& chapter : chapters) {
      html += fmt::format("<li>{}{}</li>\n", chapter_link(chapter, page),
                          chapter.page == page ? section_links(article) : "");
    }
    return html + "</ul>\n";
  };
  return fmt::format(R"(<nav class="sidebar" aria-label="The course">
<details open><summary>Contents and search</summary>
<div role="search"><input type="search" aria-label="Search Learn" placeholder="Search">
<div class="found" aria-live="polite"></div></div>
{}{}<p><a href="{}">Everything in Learn</a></p>
</details></nav>
)",
                     list("Lessons", course.lessons), list("Exercises", course.exercises),
                     address_between(page, kLearnPage));
}

std::string chapter_end(const std::vector<Chapter>& chapters, const fs::path& page,
                        std::string_view kind) {
  const auto here = std::ranges::find(chapters, page, &Chapter::page);
  if (here == chapters.end()) {
    return "";
  }
  const auto link = [&](std::string_view relation, std::string_view word, const Chapter& chapter) {
    return fmt::format(R"(<a rel="{}" href="{}"><small>{}</small> {}</a>)", relation,
                       address_between(page, chapter.page), word, escape_html(chapter.title));
  };
  const Chapter contents{{}, kLearnPage, "Everything in Learn", ""};
  return fmt::format(R"(<nav class="onward" aria-label="Previous and next">
<label><input type="checkbox" value="{}"> I have finished this {}</label>
{}{}</nav>
)",
                     escape_html(page.generic_string()), kind,
                     link("prev", "Previous", here == chapters.begin() ? contents : here[-1]),
                     link("next", "Next", here + 1 == chapters.end() ? contents : here[1]));
}

}  // namespace

Course find_course(const fs::path& root) {
  Course course;
  std::map<int, Chapter> lessons;
  for (const fs::path& file : markdown_files(root)) {
    const Chapter chapter = read_chapter(root, file);
    if (const std::optional<int> number = lesson_number(chapter.title)) {
      if (const auto [other, is_new] = lessons.emplace(*number, chapter); !is_new) {
        throw InputError(shown(file), 1,
                         fmt::format("{} is lesson {} too", shown(other->second.source), *number));
      }
    } else if (file.filename() == "sheet.md" &&
               file.parent_path().parent_path() == "docs/exercises") {
      course.exercises.push_back(chapter);
    }
  }
  std::string all_lessons;
  for (const auto& [number, lesson] : lessons) {
    course.lessons.push_back(lesson);
    all_lessons += read_text(root / lesson.source);
  }
  std::ranges::stable_sort(course.exercises, {}, [&](const Chapter& exercise) {
    return all_lessons.find(exercise.source.lexically_relative("docs").generic_string());
  });
  return course;
}

std::string chapter_cards(const std::vector<Chapter>& chapters, const fs::path& page) {
  std::string html = "<ul class=\"chapters\">\n";
  for (const Chapter& chapter : chapters) {
    html += fmt::format("<li>{}<p>{}</p></li>\n", chapter_link(chapter, page),
                        escape_html(chapter.first_sentence));
  }
  return html + "</ul>\n";
}

std::string course_page(const Course& course, const fs::path& page, const Article& article,
                        const std::set<fs::path>& scripts) {
  std::string links =
      fmt::format("<link rel=\"stylesheet\" href=\"{}\">\n", address_between(page, "learn.css"));
  std::vector<fs::path> all{"view.js", "learn.js"};
  all.insert(all.end(), scripts.begin(), scripts.end());
  for (const fs::path& script : all) {
    links += fmt::format("<script defer src=\"{}\"></script>\n", address_between(page, script));
  }
  return with_site_bar(
      page,
      fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{} | Snake, four ways</title>
{}</head>
<body class="learn">
{}<main>
{}{}{}</main>
</body>
</html>
)",
                  escape_html(article.title), links, sidebar(course, page, article), article.html,
                  chapter_end(course.lessons, page, "lesson"),
                  chapter_end(course.exercises, page, "exercise")),
      course.has_write);
}

}  // namespace snake::site
