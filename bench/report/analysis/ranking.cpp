#include "report/analysis/ranking.hpp"

#include <algorithm>

#include "suite/catalogue.hpp"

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

}  // namespace

std::vector<Rival> rivals_of(const Results& results, const std::string& family,
                             const Names& subjects, const std::string& board) {
  std::vector<Rival> rivals;
  rivals.reserve(subjects.size());
  for (const std::string& name : subjects) {
    rivals.push_back({name, results.times({family, name, board})});
  }
  return rivals;
}

std::vector<std::pair<std::string, Figure>> ranking(const std::vector<Rival>& rivals,
                                                    std::size_t length) {
  std::vector<std::pair<std::string, Figure>> ranks;
  for (const Rival& rival : rivals) {
    if (rival.curve.contains(length)) {
      ranks.emplace_back(rival.name, rival.curve.at(length));
    }
  }
  std::stable_sort(ranks.begin(), ranks.end(),
                   [](const auto& a, const auto& b) { return a.second.median < b.second.median; });
  return ranks;
}

Names fastest(const std::vector<Rival>& rivals, std::size_t length) {
  const auto ranks = ranking(rivals, length);
  Names names;
  for (const Rival& rival : rivals) {
    if (rival.curve.contains(length) && ties(rival.curve.at(length), ranks.front().second)) {
      names.push_back(rival.name);
    }
  }
  return names;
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
