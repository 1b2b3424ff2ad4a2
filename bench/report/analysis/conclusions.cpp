#include "report/analysis/conclusions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "report/analysis/ranking.hpp"
#include "report/analysis/subjects.hpp"

namespace snake::report {
namespace {

// Rivals within this factor of the fastest might change places with it.
constexpr double kCloseFactor = 1.5;

class Conclusions {
 public:
  explicit Conclusions(const Results& results) : results_(results) {}

  std::vector<Conclusion> all() {
    const Names four = bench::names_of(bench::kVariants);
    for (const std::size_t length : results_.lengths("step")) {
      add_winner("Whose step is fastest?", {"step", ""}, four, length);
    }
    for (const std::size_t length : results_.lengths("step")) {
      add_winner("Without the ring, whose step is fastest?", {"step", ""}, kSearchers, length);
    }
    const std::size_t typical = typical_length(results_);
    add_winner("Array or doubly: whose move is faster?", {"move", ""}, {"array", "doubly"},
               typical);
    add_winner("Array or doubly: whose collision check is faster?", {"collision", ""},
               {"array", "doubly"}, typical);
    for (const std::string& name : four) {
      add_growth(name);
    }
    add_food();
    add_twins();
    add_winner("The ring or a deque: whose step is fastest?", {"step", ""},
               {"ring", "deque-grid", "deque-set"}, typical);
    add_memory(four);
    add_cache();
    for (const std::string& board : results_.boards("game")) {
      add_winner("Who wins over a whole game?", {"game", "", board}, four,
                 results_.lengths("game", board).front());
    }
    return std::move(list_);
  }

 private:
  // `kind` gives the family and the board.
  void add_winner(const std::string& question, const Series& kind, const Names& subjects,
                  std::size_t length) {
    const std::vector<Rival> rivals = rivals_of(results_, kind.family, subjects, kind.board);
    const auto ranks = ranking(rivals, length);
    if (ranks.size() < 2) {
      return;
    }
    const Names winners = fastest(rivals, length);
    Conclusion conclusion{question, kind.board.empty() ? length : 0,
                          winners.size() == 1 ? winners.front() : winners_in_words(winners),
                          winners};
    const double limit = kCloseFactor * ranks.front().second.median;
    for (const auto& [name, figure] : ranks) {
      if (ranks[1].second.low < limit && figure.low < limit) {
        conclusion.deciding.push_back(name_of({kind.family, name, kind.board}, length));
      }
    }
    list_.push_back(conclusion);
  }

  void add_growth(const std::string& name) {
    const Names classes{"O(1)", "O(n)", "O(n²)"};
    if (const std::optional<double> slope = growth(results_.times({"step", name}))) {
      const std::optional<int> power = power_near(*slope);
      const Names possible = power ? Names{classes[static_cast<std::size_t>(*power)]} : classes;
      list_.push_back({fmt::format("How does the time of {}'s step grow?", name), 0,
                       power ? possible.front() : "no clear class", possible});
    }
  }

  void add_range(const std::string& question, const Crossover& crossover, Scale scale,
                 const std::array<Series, 2>& both) {
    Conclusion conclusion{question, 0, crossover_in_words(crossover, scale), {}, crossover, scale};
    for (const Series& series : both) {
      for (const std::size_t length : crossover.lengths) {
        conclusion.deciding.push_back(name_of(series, length));
      }
    }
    list_.push_back(conclusion);
  }

  void add_food() {
    for (const std::string shuffle : {"ring", "ring-x5"}) {
      for (const std::string& board : results_.boards("food")) {
        for (const auto& [rival, words, crossover] : food_crossovers(results_, board, shuffle)) {
          add_range(fmt::format("On the {} board, when does shuffling{} overtake {}?", board,
                                shuffle == "ring" ? "" : " for five foods", words),
                    crossover, {static_cast<double>(cells_of(board))},
                    {{{"food", shuffle, board}, {"food", rival, board}}});
        }
      }
    }
  }

  void add_twins() {
    for (const TwinVerdict& verdict : twin_verdicts(results_)) {
      const std::string answer =
          Names{"yes", "nearly", "no"}[static_cast<std::size_t>(verdict.keeps_up)];
      Conclusion conclusion{fmt::format("Does {} keep up with {}?", verdict.variant, verdict.twin),
                            0, answer, answer == "nearly" ? Names{"yes", "no"} : Names{answer}};
      for (const auto& entry : verdict.ratios) {
        conclusion.deciding.push_back(name_of({"step", verdict.variant}, entry.first));
        conclusion.deciding.push_back(name_of({"step", verdict.twin}, entry.first));
      }
      list_.push_back(conclusion);
    }
  }

  void add_memory(const Names& names) {
    for (const std::string& board : results_.boards("memory")) {
      Names sizes;
      for (const std::string& name : names) {
        for (const auto& entry : results_.counts({"memory", name, board}, "bytes_a_segment")) {
          sizes.push_back(fmt::format("{} on {}", show(entry.second.median, Unit::count), name));
        }
      }
      if (!sizes.empty()) {
        list_.push_back({"How many bytes does a segment add?", 0, listed(sizes), {listed(sizes)}});
      }
    }
  }

  void add_cache() {
    const std::array<Series, 2> both{{{"cache", "in-order"}, {"cache", "scattered"}}};
    if (const auto crossover = cache_crossover(results_.times(both[0]), results_.times(both[1]))) {
      add_range("When do scattered nodes take twice as long to walk?", *crossover, {}, both);
    }
  }

  const Results& results_;
  std::vector<Conclusion> list_;
};

}  // namespace

std::vector<Conclusion> conclusions_of(const Results& results) {
  return Conclusions(results).all();
}

std::vector<KeyRatio> key_ratios(const Results& results) {
  std::vector<KeyRatio> list;
  const auto add = [&](const std::string& what, const Series& a, const Series& b,
                       std::size_t length) {
    if (const auto figure = at(ratios(results.times(a), results.times(b)), length)) {
      list.push_back(
          {fmt::format("{} ÷ {}: {} at length {}", a.subject, b.subject, what, show(length)),
           *figure,
           {name_of(a, length), name_of(b, length)}});
    }
  };
  const std::size_t typical = typical_length(results);
  const auto add_step = [&](const std::string& a, const std::string& b) {
    add("a step", {"step", a}, {"step", b}, typical);
  };
  for (const std::string& name : kSearchers) {
    add_step(name, "ring");
  }
  add_step("doubly", "array");
  add("a move", {"move", "array"}, {"move", "doubly"}, typical);
  add("a collision check", {"collision", "doubly"}, {"collision", "array"}, typical);
  for (const TwinVerdict& verdict : twin_verdicts(results)) {
    add_step(verdict.variant, verdict.twin);
  }
  add_step("deque-grid", "ring");
  add_step("deque-set", "ring");
  add_step("ring", bare_name(results));
  if (const std::vector<std::size_t> lengths = results.lengths("cache"); !lengths.empty()) {
    add("a walk", {"cache", "scattered"}, {"cache", "in-order"}, lengths.back());
  }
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
  // The targets for the ring's step are judged at every length.
  for (const std::string& name : Names{"ring", "empty", "deque-grid", bare_name(results)}) {
    for (const std::size_t length : results.lengths("step")) {
      names.insert(name_of({"step", name}, length));
    }
  }
  return names;
}

std::vector<FoodCrossover> food_crossovers(const Results& results, const std::string& board,
                                           const std::string& shuffle) {
  std::vector<FoodCrossover> list;
  const auto times = [&](const std::string& method) {
    return results.times({"food", method, board});
  };
  // The two lists are walked alike, so the singly linked one stands for both.
  for (const auto& [rival, check] :
       {std::pair("singly", "a list walk"), std::pair("array", "an array scan"),
        std::pair("deque-grid", "a grid")}) {
    const Scale scale{static_cast<double>(cells_of(board))};
    if (const auto crossover = find_crossover(times(shuffle), times(rival), scale)) {
      list.push_back({rival, std::string("retrying with ") + check, *crossover});
    }
  }
  return list;
}

std::optional<Crossover> cache_crossover(const Curve& in_order, const Curve& scattered) {
  return find_crossover(in_order, scattered, {}, 0.5);
}

}  // namespace snake::report
