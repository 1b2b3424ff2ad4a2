#include "suite/scope.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <set>

#include "core/variant.hpp"
#include "gamefile/text.hpp"
#include "gamefile/values.hpp"
#include "replay/combination.hpp"
#include "suite/catalogue.hpp"
#include "suite/track.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace snake::bench {
namespace {

constexpr std::size_t kLongestSnake = 2'097'152;

// A combination has more than one spelling.
std::string usual_spelling(const std::string& name) {
  const Combination* combination = find_combination(name);
  return combination == nullptr ? name : combination->name;
}

void check_student(const std::string& name) {
  const auto builds = std::count_if(variants().begin(), variants().end(), [&](const Variant& each) {
    return each.name == name && each.build == Build::plain;
  });
  const bool is_a_combination = usual_spelling(name) != name;
  if (builds > (name == kBare || is_a_combination ? 0 : 1)) {
    throw InputError(fmt::format(
        "the benchmarks use the name {} themselves; rename the folder variants/students/{}",
        quote(name), name));
  }
  if (builds == 0 && !is_a_combination) {
    throw InputError(
        fmt::format("--with {} is neither a variant of yours (see ./run new) nor a combination: {}",
                    quote(name), kCombinationNames));
  }
}

}  // namespace

std::vector<std::size_t> Scope::lengths(std::size_t most) const {
  if (!chosen_lengths.empty()) {
    return chosen_lengths;
  }
  most = std::min({most, longest, board ? Track::longest_on(*board) : SIZE_MAX});
  std::vector<std::size_t> all;
  for (std::size_t length = 4; length <= most; length *= 4) {
    all.push_back(length);
  }
  return all;
}

std::vector<std::string> Scope::variants(const std::vector<std::string>& more) const {
  std::vector<std::string> names = names_of(kVariants, more);
  for (const std::string& student : students) {
    names.push_back(usual_spelling(student));
  }
  std::set<std::string> seen;
  std::erase_if(names, [&](const std::string& name) { return !seen.insert(name).second; });
  return names;
}

std::vector<std::string> Scope::structures(const std::vector<std::string>& more) const {
  std::vector<std::string> names = variants(more);
  for (const Structure& baseline : kBaselines) {
    std::erase(names, baseline.name);
    const auto* const original =
        std::find_if(kVariants.begin(), kVariants.end(),
                     [&](const Structure& variant) { return variant.twin == baseline.name; });
    const auto place = original == kVariants.end()
                           ? names.end()
                           : std::find(names.begin(), names.end(), original->name) + 1;
    names.emplace(place, baseline.name);
  }
  return names;
}

void Scope::check() const {
  std::for_each(students.begin(), students.end(), check_student);
  for (const std::size_t length : chosen_lengths) {
    if (board && length > Track::longest_on(*board)) {
      throw InputError(fmt::format(
          "a snake of length {} has no room to go round a {} board; the longest that has is {}",
          length, board->name(), Track::longest_on(*board)));
    }
  }
}

Board parse_board(std::string_view text) {
  const BoardSize size = parse_size(text);
  if (size.width < 4 || size.height < 4) {
    throw InputError(
        fmt::format("the benchmarks need a board of at least 4x4, not {}", quote(text)));
  }
  return {size.width, size.height};
}

std::vector<std::size_t> parse_lengths(std::string_view text) {
  std::set<std::size_t> lengths;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t comma = std::min(text.find(',', start), text.size());
    const std::string_view word = trimmed(text.substr(start, comma - start));
    std::size_t length = 0;
    const char* const end = word.data() + word.size();
    // A 0 in front is likely to be the rest of a number such as 1,024.
    if (std::from_chars(word.data(), end, length).ptr != end || length < 2 ||
        length > kLongestSnake || word.front() == '0') {
      throw InputError(fmt::format(
          "lengths must be whole numbers from 2 to {} with commas between them, such as 4,64,1024, "
          "not {}",
          kLongestSnake, quote(text)));
    }
    lengths.insert(length);
    start = comma + 1;
  }
  return {lengths.begin(), lengths.end()};
}

}  // namespace snake::bench
