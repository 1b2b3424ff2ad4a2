// What the site makes of one page's code blocks and comments: listings, steppers, pictures and
// predictions. docs/writing-lessons.md says how to ask for each, and learn/*.js draws them.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "site/html.hpp"

namespace snake::site {

// The words after `./run` of each trace and race, by a name such as trace-doubly-shift-move-5.
using Recordings = std::map<std::string, std::vector<std::string>>;

// Adds the data of the page that such a command wrote, as a script. A trace keeps its page too.
void add_recording(Files& files, const std::string& name, const std::string& html);

class Blocks {
 public:
  // `source` is a file inside the checkout `root`, and `page` is its place inside the site. What
  // can be downloaded is added to `files`, and what must be run to `recordings`.
  Blocks(fs::path root, fs::path source, fs::path page, Files& files, Recordings& recordings,
         bool has_write);

  // These two give HTML, and must be called in reading order. They throw InputError if a comment
  // asks for a file that the site may not show.
  std::string code(std::string_view language, std::string_view text);
  std::string comment(std::string_view text);

  // The HTML of a source that is not Markdown.
  std::string whole_file(const std::string& text);

  // The scripts that hold the recordings which the page uses.
  const std::set<fs::path>& scripts() const { return scripts_; }

 private:
  std::string figure(const std::vector<std::string>& recipe);
  std::string listing_html(const fs::path& file, std::string_view language, std::string_view text);
  std::string commands(std::string_view text);
  std::string write_link(std::string_view field, const std::string& value,
                         std::string_view words) const;
  std::string play_link(const std::vector<std::string>& words) const;
  std::string drawn(std::string_view kind, const std::optional<std::vector<std::string>>& words,
                    std::string_view settings);

  fs::path root_;
  fs::path source_;
  fs::path page_;
  Files& files_;
  Recordings& recordings_;
  bool has_write_;
  std::set<fs::path> scripts_;
  int listings_ = 0;

  // What the last comment said about the code block after it.
  fs::path listed_file_;
  bool is_drawn_ = false;
};

}  // namespace snake::site
