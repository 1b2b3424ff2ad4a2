// The lessons and the exercises in their order, and the page that shows a reader's place in them.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "site/html.hpp"

namespace snake::site {

struct Chapter {
  fs::path source;  // inside the checkout
  fs::path page;    // inside the site; find_course() leaves it empty
  std::string title;
  std::string first_sentence;
};

struct Course {
  std::vector<Chapter> lessons;
  std::vector<Chapter> exercises;
  bool has_write = false;
};

// A lesson is a public Markdown file under docs/ or variants/ whose title is "Lesson N: ...". An
// exercise is docs/exercises/NAME/sheet.md, and they come in the order in which the lessons first
// link to them. Throws InputError if two lessons have one number.
Course find_course(const fs::path& root);

// A list of links for the page `page`, each with its chapter's first sentence.
std::string chapter_cards(const std::vector<Chapter>& chapters, const fs::path& page);

// A complete page, with the sidebar. A lesson also gets Previous and Next. `scripts` are the places
// of the files that its pictures need.
std::string course_page(const Course& course, const fs::path& page, const Article& article,
                        const std::set<fs::path>& scripts);

}  // namespace snake::site
