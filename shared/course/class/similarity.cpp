#include "course/class/similarity.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <fstream>
#include <map>
#include <unordered_map>
#include <unordered_set>

#include "course/class/normal_form.hpp"
#include "process/run.hpp"
#include "submission/places.hpp"
#include "support/text.hpp"

namespace snake::grader::cohort {
namespace {

constexpr std::size_t kPhrase = 16;     // tokens; a shorter likeness means nothing
constexpr std::size_t kMostUsers = 25;  // of a rare phrase

// In tokens. Any answer may have a file that only registers it, or a few lines that all must write.
constexpr std::size_t kShortestAnswer = 80;
constexpr std::size_t kLeastOwnCode = 40;

// Past the first few pairs, only close ones are worth a look.
constexpr std::size_t kMostCompared = 200;
constexpr std::size_t kFirstFew = 10;
constexpr int kLeastPercent = 40;
constexpr int kClosePercent = 70;

using Phrases = std::unordered_set<std::string_view>;

Phrases phrases_in(std::string_view tokens) {
  Phrases phrases;
  for (std::size_t i = 0; i + kPhrase <= tokens.size(); ++i) {
    phrases.insert(tokens.substr(i, kPhrase));
  }
  return phrases;
}

// What an author added to the starter.
struct OwnCode {
  std::size_t answer = 0;
  SourceFile published{""};
  bool is_flagged = false;  // as a published answer, so that it needs no pair with one
  std::string tokens{};
  std::vector<std::pair<std::size_t, int>> places{};  // the file and the line of each

  void add(const NormalForm& form, std::size_t file, const Phrases& starter) {
    std::size_t given_until = 0;
    for (std::size_t i = 0; i < form.tokens.size(); ++i) {
      given_until = starter.contains(std::string_view(form.tokens).substr(i, kPhrase))
                        ? i + kPhrase
                        : given_until;
      if (i >= given_until) {
        tokens += form.tokens[i];
        places.emplace_back(file, form.lines.empty() ? 0 : form.lines[i]);
      }
    }
  }
};

struct Candidate {
  double share;
  std::size_t left;
  std::size_t right;
};

double share_of(const Phrases& a, const Phrases& b) {
  const auto shared = std::count_if(a.begin(), a.end(),
                                    [&](std::string_view phrase) { return b.contains(phrase); });
  return static_cast<double>(shared) / static_cast<double>(a.size() + b.size());
}

using Users = std::unordered_map<std::string_view, std::vector<std::size_t>>;  // of each phrase
using Counts = std::map<std::size_t, int>;  // of shared phrases, by the other code

struct Shared {
  Counts with_project;
  Counts rare;
  Counts common;
};

// A common phrase counts for its first user alone, which finds a source that many have copied.
Shared shared_with_earlier(std::size_t code, const Phrases& phrases, const Users& users,
                           std::size_t published) {
  Shared shared;
  for (const std::string_view phrase : phrases) {
    const std::vector<std::size_t>& all = users.at(phrase);
    for (std::size_t k = 0; all[k] < code; ++k) {
      if (all[k] >= published && all.size() > kMostUsers) {
        ++shared.common[all[k]];
        break;
      }
      ++(all[k] < published ? shared.with_project : shared.rare)[all[k]];
    }
  }
  return shared;
}

// The time of sim_c++ grows with the square of the class. So it gets only each answer's nearest
// published answer and nearest classmate, by the rare phrases that they share. The first
// `published` of the codes are the project's.
std::vector<Candidate> shortlist(const std::vector<OwnCode>& codes, std::size_t published) {
  std::vector<Phrases> phrases;
  Users users;
  for (std::size_t i = 0; i < codes.size(); ++i) {
    for (const std::string_view phrase : phrases.emplace_back(phrases_in(codes[i].tokens))) {
      users[phrase].push_back(i);
    }
  }
  std::vector<Candidate> found;
  for (std::size_t i = published; i < codes.size(); ++i) {
    auto [with_project, rare, common] = shared_with_earlier(i, phrases[i], users, published);
    if (codes[i].is_flagged) {
      with_project.clear();
    }
    std::set<std::size_t> nearest;
    for (const Counts& counts : {with_project, rare, common}) {
      const auto most =
          std::max_element(counts.begin(), counts.end(),
                           [](const auto& a, const auto& b) { return a.second < b.second; });
      if (most != counts.end() && nearest.insert(most->first).second) {
        found.push_back({share_of(phrases[i], phrases[most->first]), i, most->first});
      }
    }
  }
  std::stable_sort(found.begin(), found.end(),
                   [](const Candidate& a, const Candidate& b) { return a.share > b.share; });
  found.resize(std::min(found.size(), kMostCompared));
  return found;
}

// With one token on each line, the lines that sim_c++ reports are tokens.
void write_tokens(const fs::path& path, const OwnCode& code) {
  std::ofstream file(path);
  for (const char token : code.tokens) {
    file << word_for(token) << '\n';
  }
}

SimilarPair compare(const OwnCode& left, const OwnCode& right, const fs::path& folder) {
  std::array<std::set<std::size_t>, 2> shared;
  const auto add_run = [&](std::size_t side, std::size_t first, std::size_t last) {
    for (std::size_t line = first; line <= last; ++line) {
      shared.at(side).insert(line - 1);
    }
  };
  if (left.tokens == right.tokens) {
    add_run(0, 1, left.tokens.size());
    add_run(1, 1, left.tokens.size());
  } else {
    write_tokens(folder / "a", left);
    write_tokens(folder / "b", right);
    const auto ending = run_program(
        {{"sim_c++", "-n", "-S", "-T", "-r", std::to_string(kPhrase), "a", "/", "b"}, folder});
    if (!ending.succeeded()) {
      throw snake::MachineFault("sim_c++ " + how_it_ended(ending));
    }
    for (const std::string_view line : lines_of(ending.output)) {
      std::array<std::size_t, 4> ends{};
      if (std::sscanf(std::string(line).c_str(), "a: line %zu-%zu |b: line %zu-%zu", ends.data(),
                      &ends[1], &ends[2], &ends[3]) == 4) {
        add_run(0, ends[0], std::min(ends[1], left.tokens.size()));
        add_run(1, ends[2], std::min(ends[3], right.tokens.size()));
      }
    }
  }
  const auto percent = static_cast<int>(100 * (shared[0].size() + shared[1].size()) /
                                        (left.tokens.size() + right.tokens.size()));
  SimilarPair pair{std::min(percent, left.tokens == right.tokens ? 100 : 99),
                   {left.answer},
                   {right.answer},
                   right.published};
  for (const std::size_t token : shared[0]) {
    pair.left.lines.insert(left.places[token]);
  }
  for (const std::size_t token : shared[1]) {
    pair.right.lines.insert(right.places[token]);
  }
  return pair;
}

OwnCode own_code(const std::vector<Answer>& answers, std::size_t answer, const Phrases& starter) {
  OwnCode code{.answer = answer, .is_flagged = !answers[answer].published.empty()};
  const std::vector<const SourceFile*> files = files_of(answers[answer].submission);
  for (std::size_t file = 0; file < files.size(); ++file) {
    code.add(normal_form(files[file]->code), file, starter);
  }
  return code;
}

std::vector<OwnCode> published_codes(const Phrases& starter) {
  std::vector<OwnCode> codes;
  for (const PublishedAnswer& answer : published_answers()) {
    const std::string code = read_file_or_empty(project_root() / answer.path);
    const NormalForm form = normal_form(code);
    const bool is_here = form.tokens == answer.tokens;
    codes.push_back({.published = {std::string(answer.path), is_here ? code : ""}});
    codes.back().add(is_here ? form : NormalForm{std::string(answer.tokens)}, 0, starter);
  }
  return codes;
}

// The answers by their normal form. A second copy of one student's or one group's work is left out.
std::vector<std::vector<std::size_t>> by_normal_form(const std::vector<Answer>& answers) {
  std::map<std::string, std::size_t> places;
  std::set<std::string> teams;
  std::vector<std::vector<std::size_t>> kinds;
  for (std::size_t i = 0; i < answers.size(); ++i) {
    const Match& match = answers[i].match;
    const std::string tokens = tokens_of(answers[i].submission);
    if (!tokens.empty() && (match.taken_instead.empty() || !match.certain.empty()) &&
        (match.team.empty() || teams.insert(match.team).second)) {
      const std::size_t place = places.emplace(tokens, kinds.size()).first->second;
      kinds.resize(places.size());
      kinds[place].push_back(i);
    }
  }
  return kinds;
}

}  // namespace

std::vector<const SourceFile*> files_of(const Submission& submission) {
  std::vector<const SourceFile*> files;
  if (!submission.files.empty()) {
    files.push_back(submission.files.data());
  }
  for (std::size_t i = 0; i < files.size(); ++i) {
    const std::string code = lower_case(files[i]->code);
    for (const SourceFile& file : submission.files) {
      const std::string name = lower_case(fs::path(file.name).filename().string());
      const bool is_named = has(code, "\"" + name + "\"") || has(code, "/" + name + "\"") ||
                            (i > 0 && fs::path(file.name).replace_extension() ==
                                          fs::path(files[i]->name).replace_extension());
      if (is_named && std::find(files.begin(), files.end(), &file) == files.end()) {
        files.push_back(&file);
      }
    }
  }
  return files;
}

std::string tokens_of(const Submission& submission) {
  std::string tokens;
  for (const SourceFile* file : files_of(submission)) {
    tokens += normal_form(file->code).tokens;
  }
  return tokens;
}

std::string published_original(const Submission& submission, const std::string& starter) {
  const std::string given = normal_form(starter).tokens;
  for (const SourceFile* file : files_of(submission)) {
    const std::string tokens = normal_form(file->code).tokens;
    for (const PublishedAnswer& answer : published_answers()) {
      if (tokens == answer.tokens && tokens != given && tokens.size() >= kShortestAnswer) {
        return std::string(answer.path);
      }
    }
  }
  return "";
}

Likeness find_likeness(const std::vector<Answer>& answers, const std::string& starter) {
  const std::string given = normal_form(starter).tokens;
  const Phrases given_phrases = phrases_in(given);
  std::vector<OwnCode> codes;
  Likeness likeness;
  const snake::ScratchFolder scratch;
  for (const std::vector<std::size_t>& kind : by_normal_form(answers)) {
    OwnCode code = own_code(answers, kind.front(), given_phrases);
    if (kind.size() > 1) {
      likeness.copies.push_back(kind);
    }
    if (code.tokens.size() >= kLeastOwnCode) {
      if (kind.size() > 1) {
        likeness.pairs.push_back(
            compare(code, own_code(answers, kind[1], given_phrases), scratch.path()));
      }
      codes.push_back(std::move(code));
    }
  }
  const auto published = codes.empty() ? std::vector<OwnCode>() : published_codes(given_phrases);
  codes.insert(codes.begin(), published.begin(), published.end());
  try {
    for (const Candidate& candidate : shortlist(codes, published.size())) {
      likeness.pairs.push_back(
          compare(codes[candidate.left], codes[candidate.right], scratch.path()));
    }
  } catch (const snake::MachineFault& fault) {
    likeness.failure = fmt::format(
        "Near copies were not looked for: {}. Install the package similarity-tester, and run this "
        "again.",
        fault.what());
  }
  std::vector<SimilarPair>& pairs = likeness.pairs;
  std::stable_sort(pairs.begin(), pairs.end(), [](const SimilarPair& a, const SimilarPair& b) {
    return a.percent > b.percent;
  });
  while (!pairs.empty() &&
         (pairs.size() > kMostCompared ||
          pairs.back().percent < (pairs.size() > kFirstFew ? kClosePercent : kLeastPercent))) {
    pairs.pop_back();
  }
  return likeness;
}

}  // namespace snake::grader::cohort
