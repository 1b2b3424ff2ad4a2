#include "replay/node_labels.hpp"

#include <algorithm>
#include <utility>

namespace snake {

void NodeLabels::update(const Diagram& diagram) {
  const auto is_known = [&](const Diagram::Box& box) { return numbers_.contains(box.node); };
  if (diagram.boxes.size() == numbers_.size() &&
      std::all_of(diagram.boxes.begin(), diagram.boxes.end(), is_known)) {
    return;
  }
  std::unordered_map<const void*, std::size_t> numbers;
  for (const Diagram::Box& box : diagram.boxes) {
    numbers.emplace(box.node, is_known(box) ? numbers_[box.node] : next_number_++);
  }
  numbers_ = std::move(numbers);
}

std::string NodeLabels::label(const void* node) const {
  constexpr std::size_t kLetters = 26;
  if (node == nullptr) {
    return "null";
  }
  if (!numbers_.contains(node)) {
    return "?";
  }
  std::string letters;
  for (std::size_t rest = number(node) + 1; rest > 0; rest = (rest - 1) / kLetters) {
    letters.insert(letters.begin(), static_cast<char>('A' + (rest - 1) % kLetters));
  }
  return letters;
}

}  // namespace snake
