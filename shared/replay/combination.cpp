#include "replay/combination.hpp"

#include <fmt/format.h>

namespace snake {

std::string combination_name(std::string_view body, std::string_view check, std::string_view food) {
  const bool is_the_variant =
      body == "ring" ? check == "grid" && food == "shuffle" : check == "scan" && food == "retry";
  if (is_the_variant) {
    return std::string(body);
  }
  return food == "retry" ? fmt::format("{}-{}", body, check)
                         : fmt::format("{}-{}-{}", body, check, food);
}

const std::vector<Combination>& combinations() {
  static const std::vector<Combination> kAll = [] {
    std::vector<Combination> all;
    for (const std::string_view body : kBodies) {
      for (const std::string_view check : kChecks) {
        for (const std::string_view food : kFoods) {
          all.push_back({combination_name(body, check, food), body, check, food});
        }
      }
    }
    return all;
  }();
  return kAll;
}

const Combination* find_combination(std::string_view name) {
  for (const Combination& each : combinations()) {
    const std::string in_full = fmt::format("{}-{}-{}", each.body, each.check, each.food);
    if (name == each.name || name == in_full || fmt::format("{}-retry", name) == in_full) {
      return &each;
    }
  }
  return nullptr;
}

}  // namespace snake
