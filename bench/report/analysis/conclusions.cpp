#include "report/analysis/conclusions.hpp"

#include <fmt/format.h>

#include <array>

#include "replay/combination.hpp"

namespace snake::report {
namespace {

// Rivals within this factor of the best might change places with it.
constexpr double kCloseFactor = 1.5;

Conclusion winner_of(const Contest& contest) {
  const Names winners = contest.winners();
  Conclusion conclusion{fmt::format("Who wins at {}?", contest.job),
                        winners.size() == 1 ? winners.front() : winners_in_words(winners), winners};
  const double limit = kCloseFactor * contest.rivals.front().figure.median;
  for (const Rival& rival : contest.rivals) {
    if (contest.unit == Unit::nanoseconds && contest.rivals[1].figure.low < limit &&
        rival.figure.low < limit) {
      conclusion.deciding.push_back(rival.benchmark);
    }
  }
  return conclusion;
}

Conclusion range_of(std::string question, const Crossover& crossover, Scale scale,
                    const std::array<Series, 2>& both) {
  Conclusion conclusion{std::move(question), crossover_in_words(crossover, scale), {}, crossover};
  for (const Series& series : both) {
    for (const std::size_t length : crossover.lengths) {
      conclusion.deciding.push_back(name_of(series, length));
    }
  }
  return conclusion;
}

Conclusion keeping_up(const TwinVerdict& verdict) {
  const std::string answer =
      Names{"yes", "nearly", "no"}[static_cast<std::size_t>(verdict.keeps_up)];
  Conclusion conclusion{fmt::format("Does {} keep up with {}?", verdict.variant, verdict.twin),
                        answer, answer == "nearly" ? Names{"yes", "no"} : Names{answer}};
  for (const auto& entry : verdict.ratios) {
    conclusion.deciding.push_back(name_of({"step", verdict.variant}, entry.first));
    conclusion.deciding.push_back(name_of({"step", verdict.twin}, entry.first));
  }
  return conclusion;
}

}  // namespace

std::vector<Conclusion> conclusions_of(const Results& results) {
  std::vector<Conclusion> list;
  for (const auto& contests : {program_contests(results), body_contests(results)}) {
    for (const Contest& contest : contests) {
      list.push_back(winner_of(contest));
    }
  }
  for (const std::string& name : kFour) {
    if (const std::optional<double> slope = growth(results.times({"step", name}))) {
      const std::string answer = growth_class(*slope);
      list.push_back({fmt::format("How does the time of {}'s step grow?", name), answer,
                      answer.starts_with("O(") ? Names{answer} : Names{"O(1)", "O(n)", "O(n²)"}});
    }
  }
  const std::string board = results.board("food");
  if (const std::optional<Crossover> crossover = food_crossover(results, board)) {
    list.push_back(
        range_of(fmt::format("On the {} board, when does shuffling overtake retrying?", board),
                 *crossover, {static_cast<double>(cells_of(board))},
                 {{{"food", "ring", board}, {"food", food_subject(results, "retry"), board}}}));
  }
  for (const TwinVerdict& verdict : twin_verdicts(results)) {
    list.push_back(keeping_up(verdict));
  }
  if (const std::optional<Crossover> crossover = cache_crossover(results)) {
    list.push_back(range_of("When do scattered nodes take twice as long to walk?", *crossover, {},
                            {{{"cache", "in-order"}, {"cache", "scattered"}}}));
  }
  return list;
}

std::vector<KeyRatio> key_ratios(const Results& results) {
  std::vector<KeyRatio> list;
  const auto add = [&](const std::string& family, const std::string& a, const std::string& b) {
    const Series one{family, a, results.board(family)};
    const Series other{family, b, one.board};
    const std::size_t length = results.typical_length(family);
    if (const auto figure = at(ratios(results.times(one), results.times(other)), length)) {
      const std::string what =
          family == "game" ? "a whole game" : "a step at length " + show(length);
      list.push_back({fmt::format("{} ÷ {}: {}", a, b, what),
                      *figure,
                      {name_of(one, length), name_of(other, length)}});
    }
  };
  for (const char* name : {"array", "singly", "doubly"}) {
    add("game", name, "ring");
  }
  for (const std::string& body : kFour) {
    add("game", combination_name(body, "scan", "retry"), combination_name(body, "grid", "retry"));
  }
  for (const char* name : {"array", "singly", "doubly", "doubly-grid", "deque-grid", "deque-set"}) {
    add("step", name, "ring");
  }
  add("step", "doubly", "array");
  add("step", "ring", bench::kBare);
  return list;
}

std::set<std::string> deciding_points(const Results& results) {
  std::set<std::string> names;
  for (const Conclusion& conclusion : conclusions_of(results)) {
    names.insert(conclusion.deciding.begin(), conclusion.deciding.end());
  }
  for (const KeyRatio& ratio : key_ratios(results)) {
    names.insert(ratio.benchmarks.begin(), ratio.benchmarks.end());
  }
  // The targets for the ring's step are judged at many lengths.
  for (const std::size_t length : results.lengths("step")) {
    for (const char* name : {"ring", "deque-grid", bench::kBare}) {
      names.insert(name_of({"step", name}, length));
    }
  }
  return names;
}

std::string food_subject(const Results& results, const std::string& food) {
  std::string ring = combination_name("ring", "grid", food);
  if (food == "shuffle" || results.series.contains({"food", ring, results.board("food")})) {
    return ring;
  }
  return food == "retry" ? "deque-grid" : "deque-index";
}

std::optional<Crossover> food_crossover(const Results& results, const std::string& board) {
  return find_crossover(results.times({"food", "ring", board}),
                        results.times({"food", food_subject(results, "retry"), board}),
                        {static_cast<double>(cells_of(board))});
}

std::optional<Crossover> cache_crossover(const Results& results) {
  return find_crossover(results.times({"cache", "in-order"}), results.times({"cache", "scattered"}),
                        {}, 0.5);
}

Reliability::Reliability(const Results& results) {
  std::vector<double> counts;
  std::vector<double> spreads;
  for (const auto& entry : results.series) {
    for (const auto& [length, measurement] : entry.second) {
      if (!measurement.repetitions.empty()) {
        doubtful += results.is_doubtful(measurement) ? 1U : 0U;
        counts.push_back(static_cast<double>(measurement.repetitions.size()));
        spreads.push_back(measurement.summary().spread());
      }
    }
  }
  measured = counts.size();
  repetitions = summarise(counts);
  spread = summarise(spreads);
  if (results.other_load >= kBusyLoad) {
    disturbances.push_back(fmt::format("other programs kept {:.1f} processor cores busy on average",
                                       results.other_load));
  }
  if (50 * doubtful > measured) {
    disturbances.emplace_back("it ran slowly at times");
  }
  if (spread.high > 0.1) {
    disturbances.push_back(
        fmt::format("a quarter of the times vary by ±{:.0f}% or more", 100 * spread.high));
  }
}

}  // namespace snake::report
