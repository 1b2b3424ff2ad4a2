// A variant makes three choices: its body, its collision check and its way to find food. Every
// combination of them has a name, and is registered by variants/choices/ or is one of the four.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace snake {

inline constexpr std::array<std::string_view, 4> kBodies{"array", "singly", "doubly", "ring"};
inline constexpr std::array<std::string_view, 2> kChecks{"scan", "grid"};
inline constexpr std::array<std::string_view, 3> kFoods{"retry", "shuffle", "index"};

struct Combination {
  std::string name;
  std::string_view body;
  std::string_view check;
  std::string_view food;

  bool is_one_of_the_four() const { return name == body; }
};

// BODY-CHECK-FOOD, without "-retry". The four variants keep their own names.
std::string combination_name(std::string_view body, std::string_view check, std::string_view food);

// By body, then check, then food.
const std::vector<Combination>& combinations();

// Null if there is none. It also knows the names in full, such as "array-scan-retry" for "array".
const Combination* find_combination(std::string_view name);

// How the names are made, for a message.
inline constexpr std::string_view kCombinationNames =
    "BODY-CHECK or BODY-CHECK-FOOD, such as doubly-grid; BODY is array, singly, doubly or ring, "
    "CHECK is scan or grid, and FOOD is retry, shuffle or index";

}  // namespace snake
