#include "report/analysis/ranking.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace snake::report {
namespace {

TwinVerdict::KeepsUp keeps_up_at(const Curve& ratios) {
  const auto any = [&](auto is_so) {
    return std::any_of(ratios.begin(), ratios.end(),
                       [&](const auto& entry) { return is_so(entry.second); });
  };
  if (any([](const Figure& ratio) { return ratio.median > 1.25 && ratio.low > kTieFactor; })) {
    return TwinVerdict::KeepsUp::no;
  }
  const bool beaten = any([](const Figure& ratio) { return beats(Figure::exactly(1), ratio); });
  return beaten ? TwinVerdict::KeepsUp::nearly : TwinVerdict::KeepsUp::yes;
}

std::vector<Contest> those_with_rivals(std::vector<Contest> contests) {
  std::erase_if(contests, [](const Contest& contest) { return contest.rivals.size() < 2; });
  return contests;
}

// The whole game, and a step on the shortest, the typical and the longest snake.
std::vector<Contest> game_and_steps(const Results& results, const Names& names,
                                    const std::string& how, bool with_longest) {
  const std::string board = results.board("game");
  std::vector<Contest> contests{contest_of(results, fmt::format("a whole {} game{}", board, how),
                                           {"game", "", board}, names, cells_of(board))};
  const Curve steps = results.times({"step", names.front()});
  for (const auto& entry : steps) {
    const std::size_t length = entry.first;
    if (length == steps.begin()->first || length == results.typical_length() ||
        (with_longest && length == steps.rbegin()->first)) {
      contests.push_back(contest_of(results,
                                    fmt::format("a step at length {}{}", show(length), how),
                                    {"step", ""}, names, length));
    }
  }
  return contests;
}

}  // namespace

Names Contest::winners() const {
  Names names;
  for (const Rival& rival : rivals) {
    if (ties(rival.figure, rivals.front().figure)) {
      names.push_back(rival.name);
    }
  }
  std::sort(names.begin(), names.end());
  return names;
}

Contest contest_of(const Results& results, std::string job, const Series& kind,
                   const Names& subjects, std::size_t length, const std::string& counter) {
  Contest contest{std::move(job), counter.empty() ? Unit::nanoseconds : Unit::memory, {}};
  for (const std::string& name : subjects) {
    const Series series{kind.family, name, kind.board};
    if (const auto figure =
            at(counter.empty() ? results.times(series) : results.counts(series, counter), length)) {
      contest.rivals.push_back({name, *figure, name_of(series, length)});
    }
  }
  std::stable_sort(contest.rivals.begin(), contest.rivals.end(),
                   [](const auto& a, const auto& b) { return a.figure.median < b.figure.median; });
  return contest;
}

std::vector<Contest> program_contests(const Results& results) {
  std::vector<Contest> contests = game_and_steps(results, kFour, " (only ring has a grid)", true);
  contests.insert(contests.begin() + 1,
                  game_and_steps(results, {"array", "singly", "doubly"},
                                 " among the three programs that search", false)
                      .front());
  // The job's words may hold the board and the length.
  const auto add = [&](const char* job, const std::string& family, bool longest,
                       const char* counter) {
    const Series kind{family, "", results.board(family)};
    const Curve ring = results.times({family, "ring", kind.board});
    if (!ring.empty()) {
      const std::size_t length = longest ? ring.rbegin()->first : ring.begin()->first;
      contests.push_back(contest_of(results,
                                    fmt::format(fmt::runtime(job), kind.board, show(length)), kind,
                                    kFour, length, counter));
    }
  };
  add("placing food on a {} board at length {} (only ring shuffles)", "food", false, "");
  add("placing food on a {} board at length {} (only ring shuffles)", "food", true, "");
  add("growing by one segment, at length {1}", "grow", true, "");
  add("starting on a {} board", "start", false, "");
  add("memory for {1} segments on a {0} board", "start", false, "bytes_taken");
  add("memory for {1} segments on a {0} board", "memory", false, "bytes_taken");
  return those_with_rivals(std::move(contests));
}

std::vector<Contest> body_contests(const Results& results) {
  std::vector<Contest> contests =
      game_and_steps(results, bodies_with("scan"), " when all search", false);
  for (Contest& contest :
       game_and_steps(results, bodies_with("grid"), " when all have a grid", false)) {
    contests.push_back(std::move(contest));
  }
  const std::size_t length = results.typical_length("move");
  contests.push_back(contest_of(results, "a move alone, at length " + show(length), {"move", ""},
                                bodies_with("scan"), length));
  contests.push_back(contest_of(results, "a search alone, at length " + show(length),
                                {"collision", ""}, bodies_with("scan"), length));
  for (Contest& contest : contests) {
    for (Rival& rival : contest.rivals) {
      rival.name.resize(std::min(rival.name.size(), rival.name.find('-')));  // the body's name
    }
  }
  // Without the ring, a contest would seem to be won by the best of the others.
  std::erase_if(contests,
                [](const Contest& contest) { return contest.rivals.size() < kFour.size(); });
  return contests;
}

std::string winners_in_words(const Names& winners) {
  return listed(winners) + (winners.size() == 1 ? " is fastest" : " tie");
}

std::vector<TwinVerdict> twin_verdicts(const Results& results) {
  std::vector<TwinVerdict> verdicts;
  for (const bench::Structure& structure : bench::kVariants) {
    const std::string variant(structure.name);
    const std::string twin(structure.twin);
    Curve curve = ratios(results.times({"step", variant}), results.times({"step", twin}));
    std::erase_if(curve, [](const auto& entry) {
      return entry.first < TwinVerdict::kShortest || entry.first > TwinVerdict::kLongest;
    });
    if (!twin.empty() && !curve.empty()) {
      const auto worst = std::max_element(curve.begin(), curve.end(), [](auto& a, auto& b) {
        return a.second.median < b.second.median;
      });
      verdicts.push_back({variant, twin, curve, worst->first, keeps_up_at(curve)});
    }
  }
  return verdicts;
}

}  // namespace snake::report
