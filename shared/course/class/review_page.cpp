// marks-review.html. It has no script: a link opens a submission, through the style :target.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "course/class/summary.hpp"
#include "page/embedded.hpp"
#include "page/frame.hpp"
#include "support/text.hpp"

namespace snake {
std::span<const EmbeddedFile> review_style();
}

namespace snake::grader::cohort {
namespace {

std::string as_text(std::string_view text) { return escape_html(printable(text)); }

std::string lines_as_text(std::string_view text) {
  std::string html;
  for (const std::string_view line : lines_of(text)) {
    html += fmt::format("<span>{}\n</span>", as_text(line));
  }
  return html;
}

std::optional<std::pair<std::size_t, int>> place_of(const Fault& fault, const Answer& answer) {
  const std::vector<const SourceFile*> files = files_of(answer.submission);
  for (std::size_t file = 0; file < files.size(); ++file) {
    if (files[file]->name == fault.file && fault.line > 0 &&
        fault.line <= std::ssize(lines_of(files[file]->code))) {
      return std::pair(file, fault.line);
    }
  }
  return {};
}

// With an `anchor`, a link can lead to each marked line.
std::string listing(const std::string& author, const std::vector<const SourceFile*>& files,
                    const MarkedLines& marked, const std::string& anchor = "") {
  std::string html;
  for (std::size_t file = 0; file < files.size(); ++file) {
    html += fmt::format("<h4>{}: {}</h4><pre>", as_text(author), as_text(files[file]->name));
    int number = 0;
    for (const std::string_view line : lines_of(files[file]->code)) {
      const std::string text =
          fmt::format("{:>4}  {}", ++number, as_text(replace_all(std::string(line), "\t", "    ")));
      const std::string id =
          anchor.empty() ? "" : fmt::format(R"( id="{}-{}-{}")", anchor, file, number);
      html += marked.contains({file, number}) ? fmt::format("<mark{}>{}</mark>", id, text)
                                              : fmt::format("<span>{}</span>", text);
    }
    html += "</pre>";
  }
  return fmt::format(R"(<div class="pane" tabindex="0">{}</div>)",
                     html.empty() ? "<p>There is no code.</p>" : html);
}

std::string table(std::string_view kind, std::initializer_list<std::string_view> headings,
                  const std::string& rows) {
  return rows.empty() ? "<p>None.</p>\n"
                      : fmt::format(
                            "<div class=\"table\" tabindex=\"0\"><table "
                            "class=\"{}\"><thead><tr><th>{}</th></tr></thead>\n<tbody>{}</tbody></"
                            "table></div>\n",
                            kind, fmt::join(headings, "</th><th>"), rows);
}

std::string warning(const std::string& text) {
  return text.empty() ? "" : fmt::format("<p class=\"warning\">{}</p>\n", as_text(text));
}

std::string bullets(const std::vector<std::string>& items) {
  std::string html;
  for (const std::string& item : items) {
    html += fmt::format("<li>{}</li>", as_text(item));
  }
  return html.empty() ? "" : fmt::format("<ul>{}</ul>\n", html);
}

std::string folded(std::string_view heading, const std::vector<std::string>& items) {
  return items.empty() ? ""
                       : fmt::format("<details><summary>{}: {}</summary>{}</details>\n", heading,
                                     items.size(), bullets(items));
}

// It covers the page while it, or a line in it, is the target. "#closed" names no element, so the
// page below keeps its place.
std::string sheet(const std::string& id, const std::string& heading, const std::string& remark,
                  const std::string& left, const std::string& right) {
  return fmt::format(
      "<section class=\"sheet\" id=\"{}\"><header><h3>{} <small>{}</small></h3><a "
      "href=\"#closed\">Close</a></header>{}{}</section>\n",
      id, as_text(heading), as_text(remark), left, right);
}

class ReviewPage {
 public:
  explicit ReviewPage(const Overview& overview) : overview_(overview), marks_(overview.marks) {}

  std::string html() const {
    std::string body = fmt::format(
        "<style>{}</style>\n<main class=\"wide review\">\n<h1>{}</h1>\n<p class=\"subtitle\">{} "
        "{}</p>\n",
        review_style().front().text, as_text(overview_.title), overview_.method,
        gradebook_totals());
    body += warning(marks_.download.remark);
    body += fmt::format(
        "<div class=\"halves\"><div><h2>Spread of marks</h2>{}</div>\n<div><h2>Most common "
        "faults</h2>{}</div></div>\n",
        spread(), common_faults());
    std::vector<std::size_t> all(marks_.rows.size());
    std::iota(all.begin(), all.end(), 0);
    body += "<h2>To review first</h2>\n" + rows(overview_.to_review, true) +
            folded("Did not submit", overview_.absent) +
            folded("Files that belong to no student", marks_.download.skipped) +
            "<h2>Similar code</h2>\n" + similar_code() + "<h2>The whole class</h2>\n" +
            rows(all, false) + "</main>\n";
    for (std::size_t answer = 0; answer < marks_.answers.size(); ++answer) {
      body += submission_sheet(answer);
    }
    for (std::size_t pair = 0; pair < overview_.likeness.pairs.size(); ++pair) {
      body += pair_sheet(pair);
    }
    return document_page("Review: " + overview_.title, body);
  }

 private:
  std::string gradebook_totals() const {
    return marks_.gradebook
               ? fmt::format(
                     "In the gradebook, {} get a mark, {} are kept out (in red), and {} did not "
                     "submit.",
                     overview_.entered, overview_.kept_out.size(), overview_.absent.size())
               : "";
  }

  // The student's name on the roster, unless the submission has it already.
  std::string name_beside(const Row& row) const {
    const std::string name = row.person ? marks_.roster.people()[*row.person].name : "";
    return has(marks_.label_of(row), name) ? "" : name;
  }

  // To the line of `fault`, or else of the first fault that has one.
  std::string link(std::size_t answer, const std::string& text,
                   const Fault* fault = nullptr) const {
    const Answer& one = marks_.answers[answer];
    std::optional<std::pair<std::size_t, int>> place =
        fault == nullptr ? std::nullopt : place_of(*fault, one);
    for (const Fault& other : one.result.value().faults) {
      place = place || fault != nullptr ? place : place_of(other, one);
    }
    return fmt::format(R"(<a href="#s{}{}">{}</a>)", answer,
                       place ? fmt::format("-{}-{}", place->first, place->second) : "",
                       as_text(text));
  }

  std::string spread() const {
    std::size_t tallest = 1;
    for (const Overview::Band& band : overview_.bands) {
      tallest = std::max(tallest, band.students);
    }
    std::string rows;
    for (const Overview::Band& band : overview_.bands) {
      rows += fmt::format(
          R"(<tr><td>{}</td><td>{}</td><td><div class="bar" style="width:{}%"></div></td></tr>)",
          band.range, band.students, (100 * band.students + tallest - 1) / tallest);
    }
    return fmt::format("<p>{}</p>{}", overview_.averages,
                       table("spread", {"Marks", "Students", ""}, rows));
  }

  std::string common_faults() const {
    std::string rows;
    for (const Overview::CommonFault& fault : overview_.faults) {
      rows += fmt::format("<tr><td>{}<br><small>{}</small></td><td>{}</td><td>{}</td></tr>\n",
                          as_text(fault.example->name), as_text(fault.example->summary),
                          fault.submissions,
                          link(fault.answer, overview_.label_of(fault.answer), fault.example));
    }
    return table("faults", {"Fault", "Count", "Example"}, rows);
  }

  std::string rows(const std::vector<std::size_t>& places, bool shows_reasons) const {
    std::string html;
    for (const std::size_t place : places) {
      const Row& row = marks_.rows[place];
      html += fmt::format(
          "<tr><td>{} <small>{}</small></td><td{}>{:g}</td><td>{}</td></tr>\n",
          link(row.answer, marks_.label_of(row)), as_text(name_beside(row)),
          row.kept_out.empty() ? "" : R"( class="bad" title="Not in the gradebook")",
          marks_.score_of(row),
          shows_reasons ? bullets(marks_.review_of(row)) : as_text(marks_.result_of(row).problems));
    }
    return table("rows", {"Submission", "Mark", shows_reasons ? "Why" : "Faults"}, html);
  }

  std::string similar_code() const {
    const Likeness& likeness = overview_.likeness;
    std::string html = fmt::format("<p>{}</p>\n", kAboutLikeness);
    html += warning(likeness.failure);
    std::string items;
    for (std::size_t pair = 0; pair < likeness.pairs.size(); ++pair) {
      items += fmt::format("<li><a href=\"#p{}\">{}</a></li>\n", pair,
                           as_text(overview_.label_of(likeness.pairs[pair])));
    }
    return html + (items.empty() ? "<p>No pair is much alike.</p>\n" : "<ol>" + items + "</ol>\n") +
           (overview_.copies.empty() ? "" : "<h3>The same code</h3>") + bullets(overview_.copies);
  }

  std::string submission_sheet(std::size_t place) const {
    const Answer& answer = marks_.answers[place];
    const Row& row = marks_.rows[answer.rows.front()];
    MarkedLines marked;
    std::vector<std::string> links;
    for (const Fault& fault : marks_.result_of(row).faults) {
      if (const auto line = place_of(fault, answer)) {
        marked.insert(*line);
        links.push_back(link(place, fmt::format("{} (line {})", fault.name, fault.line), &fault));
      }
    }
    const std::string id = fmt::format("s{}", place);
    const std::string feedback = fmt::format(
        R"(<div class="pane" tabindex="0"><h4>Feedback</h4>{}<p>{}</p><pre class="prose">{}</pre></div>)",
        bullets(marks_.review_of(row)), joined(links, "<br>"),
        lines_as_text(marks_.feedback_for(answer)));
    const double score =
        answer.rows.size() == 1 ? marks_.score_of(row) : marks_.result_of(row).score;
    return sheet(
        id, fmt::format("{}: {:g} of {:g}", overview_.label_of(place), score, marks_.max_score),
        answer.rows.size() == 1 ? name_beside(row) : "", feedback,
        listing(answer.work.name.student, files_of(answer.submission), marked, id));
  }

  std::string pair_sheet(std::size_t place) const {
    const SimilarPair& pair = overview_.likeness.pairs[place];
    const auto side = [&](const SimilarPair::Side& one) {
      const Answer& answer = marks_.answers[one.answer];
      return listing(answer.work.name.student, files_of(answer.submission), one.lines);
    };
    SourceFile published = pair.published;
    if (published.code.empty()) {
      published.code = "// The installed program does not hold this code. A checkout has it.";
    }
    const std::string right = published.name.empty()
                                  ? side(pair.right)
                                  : listing("Published", {&published}, pair.right.lines);
    return sheet(fmt::format("p{}", place), overview_.label_of(pair),
                 "Shaded lines are alike. The starter's are not shaded.", side(pair.left), right);
  }

  const Overview& overview_;
  const ClassMarks& marks_;
};

}  // namespace

std::string format_review_page(const Overview& overview) { return ReviewPage(overview).html(); }

}  // namespace snake::grader::cohort
