#include "app/lineup.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "gamefile/text.hpp"
#include "page/embedded.hpp"
#include "replay/combination.hpp"
#include "support/error.hpp"

namespace snake {
namespace {

// A student's race has their variant, and the usual race has the combinations.
const Variant* find_guest(std::string_view name) {
  const Combination* combination = find_combination(name);
  for (const Variant& variant : variants()) {
    if (variant.name == name || (combination != nullptr && variant.name == combination->name)) {
      return &find_variant(variant.name, Build::counted);
    }
  }
  throw InputError(
      fmt::format("{} is unknown. ./run race --with takes a variant that ./run new made, or a "
                  "combination: {}",
                  quote(name), kCombinationNames));
}

}  // namespace

Lineup race_lineup(const Options& options) {
  Lineup lineup;
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.group == "racer") {
      lineup.leader = lineup.variants.size();
      lineup.variants.push_back(&find_variant(file.name, Build::counted));
    }
  }
  if (options.with) {
    const Variant* guest = find_guest(*options.with);
    if (std::count(lineup.variants.begin(), lineup.variants.end(), guest) == 0) {
      lineup.variants.push_back(guest);
    }
  }
  return lineup;
}

}  // namespace snake
