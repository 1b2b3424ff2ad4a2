#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>

#include "report/compose/sections.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace snake::report {
namespace {

// With more runs than this, a table names the lowest and the highest, not each one.
constexpr std::size_t kMostColumns = 4;

// The shortest kind of name that tells the files apart: ada.json, ada/results.json, or the path.
Names labels_of(const std::vector<Run>& runs) {
  std::array<Names, 3> kinds;
  for (const Run& run : runs) {
    const fs::path path = fs::absolute(run.file).lexically_normal();
    kinds[0].push_back(shown(path.stem()));
    kinds[1].push_back(shown(path.parent_path().filename()));
    kinds[2].push_back(printable(run.file));
  }
  for (const Names& labels : kinds) {
    if (std::set(labels.begin(), labels.end()).size() == runs.size()) {
      return labels;
    }
  }
  return kinds.back();
}

// Removes the benchmarks that `other` did not measure. Returns how many are left.
std::size_t keep_shared(Results& results, const Results& other) {
  std::size_t count = 0;
  for (auto& entry : results.series) {
    const Curve theirs = other.times(entry.first);
    std::erase_if(entry.second, [&](const auto& point) {
      return point.second.repetitions.empty() || !theirs.contains(point.first);
    });
    count += entry.second.size();
  }
  std::erase_if(results.series, [](const auto& entry) { return entry.second.empty(); });
  return count;
}

// Cuts every run down to what they all measured, and returns how many benchmarks that is. Students'
// variants go too, because two students may give one name to different code.
std::size_t cut_to_shared(std::vector<Run>& runs) {
  Results& first = runs.front().results;
  const Names guests = guests_of(first);
  std::erase_if(first.series,
                [&](const auto& entry) { return is_among(guests, entry.first.subject); });
  std::size_t shared = 0;
  for (const Run& run : runs) {
    shared = keep_shared(first, run.results);
    if (shared == 0) {
      throw InputError(run.file, 0,
                       &run.results == &first ? "it measured only a student's own variant"
                                              : "it shares no benchmark with the files before it");
    }
  }
  for (Run& run : runs) {
    keep_shared(run.results, first);
  }
  return shared;
}

class Comparison {
 public:
  explicit Comparison(std::vector<Run> runs) : runs_(std::move(runs)), labels_(labels_of(runs_)) {
    // The set-ups say how calm the whole of each run was, so they come before the cut.
    describe_set_ups();
    shared_ = cut_to_shared(runs_);
    sort_conclusions();
  }

  document::Document document() const {
    std::vector<Section> sections{differences(), ratios_section(), agreements()};
    std::erase_if(sections, [](const Section& section) { return section.answer.empty(); });
    return {
        "Snake on four data structures, compared",
        fmt::format(
            "{}, on the {} benchmarks that all have. Students' own variants are left out.",
            runs_.size() <= kMostColumns ? listed(labels_) : fmt::format("{} runs", runs_.size()),
            show(shared_)),
        changed_meanings(), sections};
  }

 private:
  // The runs that gave each answer: "ada and cy: ring. bo: array."
  std::string by_run(const Names& answers) const {
    Names parts;
    for (auto answer = answers.begin(); answer != answers.end(); ++answer) {
      if (std::find(answers.begin(), answer, *answer) == answer) {
        Names who;
        for (std::size_t i = 0; i < answers.size(); ++i) {
          if (answers[i] == *answer) {
            who.push_back(labels_[i]);
          }
        }
        parts.push_back(fmt::format("{}: {}.", listed(who), *answer));
      }
    }
    return parts.size() == 1 ? answers.front() : sentences(parts);
  }

  // One row, with a column for each run if there is room.
  std::vector<Entry> row_of(const std::string& heading, const Names& answers) const {
    std::vector<Entry> row{{heading}};
    for (const std::string& text :
         runs_.size() <= kMostColumns ? answers : Names{by_run(answers)}) {
      row.push_back({text});
    }
    return row;
  }

  Table table_by_run(std::string caption, std::string heading) const {
    Names header = runs_.size() <= kMostColumns ? labels_ : Names{"By run"};
    header.insert(header.begin(), std::move(heading));
    return {.caption = std::move(caption), .header = header, .prose = true};
  }

  void describe_set_ups() {
    const auto fact = [](const char* name) {
      return [name](const Results& results) { return results.fact(name); };
    };
    const auto noise = [](const Results& results) -> std::string {
      return Reliability(results).disturbances.empty() ? "low" : "disturbed";
    };
    const std::vector<std::pair<std::string, std::function<std::string(const Results&)>>> parts{
        {"machine", machine_of},
        {"compiler", fact("snake_compiler")},
        {"flags", fact("snake_flags")},
        {"commit", fact("snake_commit")},
        {"date", day_of},
        {"noise", noise}};
    for (const auto& [name, describe] : parts) {
      Names answers;
      for (const Run& run : runs_) {
        answers.push_back(describe(run.results));
      }
      if (std::set(answers.begin(), answers.end()).size() > 1) {
        set_ups_.rows.push_back(row_of(name, answers));
      } else {
        same_set_up_.items.emplace_back(name, answers.front());
      }
    }
  }

  // Each run's conclusion on one question goes into the table of how well they agree.
  void sort_conclusions() {
    std::vector<std::vector<Conclusion>> all;
    all.reserve(runs_.size());
    for (const Run& run : runs_) {
      all.push_back(conclusions_of(run.results));
    }
    for (const Conclusion& first : all.front()) {
      std::vector<Conclusion> each;
      Names answers;
      for (const std::vector<Conclusion>& list : all) {
        const auto found = std::find_if(list.begin(), list.end(), [&](const Conclusion& other) {
          return other.question == first.question;
        });
        if (found != list.end()) {  // a run may lack a counter that the question needs
          each.push_back(*found);
          answers.push_back(found->answer);
        }
      }
      if (each.size() < runs_.size()) {
        continue;
      }
      if (std::set(answers.begin(), answers.end()).size() == 1) {
        same_.rows.push_back({{first.question}, {first.answer}});
      } else {
        (one_answer_fits(each) ? open_ : differing_)
            .rows.push_back(row_of(first.question, answers));
      }
    }
  }

  static bool one_answer_fits(const std::vector<Conclusion>& each) {
    const auto all = [&](auto holds) { return std::all_of(each.begin(), each.end(), holds); };
    if (each.front().range) {
      return all([&](const Conclusion& a) {
        return all([&](const Conclusion& b) { return a.range->overlaps(*b.range); });
      });
    }
    const Names& possible = each.front().possible;
    return std::any_of(possible.begin(), possible.end(), [&](const std::string& answer) {
      return all([&](const Conclusion& other) { return is_among(other.possible, answer); });
    });
  }

  Names changed_meanings() const {
    Names old;
    Names fresh;
    for (std::size_t i = 0; i < runs_.size(); ++i) {
      (runs_[i].results.fact("snake_format") == "1" ? old : fresh).push_back(labels_[i]);
    }
    const Results& any = runs_.front().results;
    if (old.empty() || fresh.empty() ||
        (any.lengths("step").empty() && any.lengths("game").empty())) {
      return {};
    }
    return {fmt::format(
        "The benchmarks step/ and game/ have changed their meaning. In {}, each move was one call "
        "of the game and two virtual calls. In {}, a run of moves is one loop that is compiled "
        "with "
        "the variant. So a shorter time there does not mean a faster machine or structure. "
        "step/bare is unchanged.",
        listed(old), listed(fresh))};
  }

  // The one that differs most between two runs, by its medians.
  std::string largest_change() const {
    double largest = 1;
    std::string words = "No benchmark's time differs by more than its noise.";
    for (const auto& [series, measurements] : runs_.front().results.series) {
      std::vector<Curve> curves;
      for (const Run& run : runs_) {
        curves.push_back(run.results.times(series));
      }
      for (const auto& entry : measurements) {
        const std::size_t length = entry.first;
        const auto [least, most] =
            std::minmax_element(curves.begin(), curves.end(), [&](const Curve& a, const Curve& b) {
              return a.at(length).median < b.at(length).median;
            });
        const double factor = most->at(length).median / least->at(length).median;
        if (factor > largest && beats(least->at(length), most->at(length))) {
          largest = factor;
          words = fmt::format("The largest change is in {}, where {} takes {} {}.",
                              name_of(series, length),
                              labels_[static_cast<std::size_t>(most - curves.begin())],
                              times_as_long(most->at(length), least->at(length)),
                              labels_[static_cast<std::size_t>(least - curves.begin())]);
        }
      }
    }
    return words;
  }

  Section differences() const {
    Names parts;
    for (const std::vector<Entry>& row : set_ups_.rows) {
      parts.push_back(row.front().text);
    }
    const std::size_t questions = same_.rows.size() + open_.rows.size() + differing_.rows.size();
    Section section{"differ", "What differs?",
                    sentences({parts.empty() ? "The runs have the same set-up."
                                             : fmt::format("The runs differ in {}.", listed(parts)),
                               fmt::format("They contradict each other on {} of {} questions.",
                                           differing_.rows.size(), questions),
                               largest_change()}),
                    Section::Place::open};
    section.add(set_ups_);
    section.add(differing_);
    add_times(section);
    return section;
  }

  // Of the whole game, or else of a step.
  void add_times(Section& section) const {
    const Results& any = runs_.front().results;
    const bool has_games = !any.lengths("game").empty();
    const Series kind{has_games ? "game" : "step", "", any.board("game")};
    const std::size_t length = any.typical_length(kind.family);
    const std::string title = has_games ? fmt::format("The time of a whole {} game", kind.board)
                                        : "The time of a step at length " + show(length);
    Table table{title, {"Run"}};
    for (const std::string& label : labels_) {
      table.rows.push_back({{label}});
    }
    Bars groups;
    for (const char* name : {"array", "singly", "doubly", "doubly-grid", "ring"}) {
      if (!any.times({kind.family, name, kind.board}).contains(length)) {
        continue;
      }
      table.header.emplace_back(name);
      groups.push_back({name, Unit::nanoseconds});
      for (std::size_t i = 0; i < runs_.size(); ++i) {
        const Figure time = runs_[i].results.times({kind.family, name, kind.board}).at(length);
        table.rows[i].push_back(entry_of(time));
        groups.back().bars.push_back({labels_[i], style_of(any, name), time});
      }
    }
    section.add(table);
    section.add(Chart{"runs", title + ", as a chart", groups});
  }

  Section ratios_section() const {
    Section section{"ratios", "How much do the ratios vary?", "", Section::Place::open};
    section.add(
        "A fast machine shortens every time, so ratios compare better than times. If A ÷ B is 2×, "
        "A "
        "takes twice as long as B.");
    double widest = 0;
    std::vector<std::vector<KeyRatio>> by_run;
    by_run.reserve(runs_.size());
    for (const Run& run : runs_) {
      by_run.push_back(key_ratios(run.results));
    }
    Table table = table_by_run("Ratios of times", "Ratio");
    table.prose = false;
    if (runs_.size() > kMostColumns) {
      table.header = {"Ratio", "Lowest", "Median", "Highest"};
    }
    for (std::size_t index = 0; index < by_run.front().size(); ++index) {
      std::vector<Entry> row{{by_run.front()[index].what}};
      std::vector<double> medians;
      for (const std::vector<KeyRatio>& list : by_run) {
        row.push_back(entry_of(list.at(index).figure, Unit::times));
        medians.push_back(list.at(index).figure.median);
      }
      const auto named = [&](auto median) {
        const auto run = static_cast<std::size_t>(median - medians.begin());
        return Entry{row[run + 1].text, labels_[run]};
      };
      const auto [lowest, highest] = std::minmax_element(medians.begin(), medians.end());
      const Entry low = named(lowest);
      const Entry high = named(highest);
      if (*highest / *lowest > widest) {
        widest = *highest / *lowest;
        section.answer = fmt::format("The widest range is from {} in {} to {} in {}, for {}.",
                                     low.text, low.note, high.text, high.note, row.front().text);
      }
      if (runs_.size() > kMostColumns) {
        row = {row.front(), low, {show(summarise(medians).median, Unit::times)}, high};
      }
      table.rows.push_back(row);
    }
    section.add(table);
    return section;
  }

  Section agreements() const {
    Section section{"agree", "What is the same?",
                    fmt::format("Questions with the same answer in every run: {}. Questions whose "
                                "answers differ only within their noise: {}.",
                                same_.rows.size(), open_.rows.size())};
    section.blocks.emplace_back(same_set_up_);
    section.add(same_);
    section.add(open_);
    return section;
  }

  std::vector<Run> runs_;
  Names labels_;
  std::size_t shared_ = 0;
  Terms same_set_up_;
  Table set_ups_ = table_by_run("The set-ups", "Part");
  Table differing_ = table_by_run("No one answer fits every run", "Question");
  Table open_ = table_by_run("No run contradicts another", "Question");
  Table same_{.caption = "The same on every run", .header = {"Question", "Answer"}, .prose = true};
};

}  // namespace

document::Document compose_comparison(std::vector<Run> runs) {
  return Comparison(std::move(runs)).document();
}

}  // namespace snake::report
