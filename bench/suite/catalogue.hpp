// The structures that are measured, and what theory predicts for each.
#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace snake::bench {

// Raised when a result file changes in a way that an older release would misread.
inline constexpr int kResultsFormat = 2;

struct Structure {
  std::string_view name;
  std::string_view design;
  int move_power;         // a move is O(length ^ move_power)
  int collision_power;    // and so is a collision check
  std::string_view twin;  // the baseline with the same algorithm
};

inline constexpr std::array<Structure, 4> kVariants{{
    {"array", "an array that shifts, and is scanned", 1, 1, "std-vector"},
    {"singly", "a singly linked list that passes cells down, and is walked", 1, 1,
     "std-forward-list"},
    {"doubly", "a circular doubly linked list that reuses its tail, and is walked", 0, 1,
     "std-list"},
    {"ring", "a ring buffer, with a grid for collisions", 0, 0, ""},
}};

inline constexpr std::array<Structure, 7> kBaselines{{
    {"std-vector", "the array's algorithm on std::vector", 1, 1, ""},
    {"std-forward-list", "the singly linked list's algorithm on std::forward_list", 1, 1, ""},
    {"std-list", "the doubly linked list's algorithm on std::list", 0, 1, ""},
    {"deque-grid", "std::deque, with a grid for collisions", 0, 0, ""},
    {"deque-set",
     "std::deque, with a hash set (a container that finds a value without a search) for collisions",
     0, 0, ""},
    {"deque-index", "deque-grid, with an index of the empty cells", 0, 0, ""},
    {"empty", "stores nothing, so it shows what the rules engine costs", 0, 0, ""},
}};

// With the four, these make the table of body against check.
inline const std::vector<std::string> kOtherCheck{"array-grid", "singly-grid", "doubly-grid",
                                                  "ring-scan"};

// And with the ring's two other ways to find food.
inline const std::vector<std::string> kOneChoiceChanged{
    "array-grid", "singly-grid", "doubly-grid", "ring-scan", "ring-grid", "ring-grid-index"};

// The baselines that get room for a new segment in another way.
inline const std::vector<std::string> kOtherGrowth{"ring-doubling", "doubly-pool"};

// The baseline with no interface. It is no Snake, so it has only step/ benchmarks.
inline constexpr const char* kBare = "bare";

// The structures' names, and then some more.
inline std::vector<std::string> names_of(std::span<const Structure> structures,
                                         const std::vector<std::string>& more = {}) {
  std::vector<std::string> names;
  for (const Structure& structure : structures) {
    names.emplace_back(structure.name);
  }
  names.insert(names.end(), more.begin(), more.end());
  return names;
}

// A way to place food: a structure's own choose_food(), asked for some foods at a time.
struct FoodMethod {
  std::string_view name;
  std::string_view structure;
  int batch;
  std::string_view design;
  int nearly_full_power;  // on a nearly full board it is O((1 / empty cells) ^ nearly_full_power)
  int board_power;        // on a half-full board it is O(cells ^ board_power)
};

inline constexpr std::array<FoodMethod, 9> kFoodMethods{{
    {"array", "array", 1, "retry, array scan", 1, 1},
    {"singly", "singly", 1, "retry, singly walk", 1, 1},
    {"doubly", "doubly", 1, "retry, doubly walk", 1, 1},
    {"ring", "ring", 1, "shuffle", 0, 1},
    {"ring-x5", "ring", 5, "shuffle, 5 at a time", 0, 1},
    {"ring-grid", "ring-grid", 1, "retry, the ring's grid", 1, 0},
    {"ring-grid-index", "ring-grid-index", 1, "index of empty cells, on the ring", 0, 0},
    {"deque-grid", "deque-grid", 1, "retry, grid", 1, 0},
    {"deque-index", "deque-index", 1, "index of empty cells", 0, 0},
}};

}  // namespace snake::bench
