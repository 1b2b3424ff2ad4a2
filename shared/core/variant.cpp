#include "core/variant.hpp"

#include <algorithm>
#include <stdexcept>
#include <tuple>

namespace snake {
namespace {

// Variants register before main() in no fixed order, so the list is made on first use.
std::vector<Variant>& registry() {
  static std::vector<Variant> list;
  return list;
}

}  // namespace

const std::vector<Variant>& variants() { return registry(); }

const Variant& find_variant(std::string_view name, Build build) {
  for (const Variant& variant : variants()) {
    if (variant.name == name && variant.build == build) {
      return variant;
    }
  }
  throw std::invalid_argument("this program has no variant named '" + std::string(name) + "'");
}

void register_variant(const Variant& variant) {
  const auto before = [](const Variant& a, const Variant& b) {
    return std::tie(a.name, a.build) < std::tie(b.name, b.build);
  };
  std::vector<Variant>& list = registry();
  list.insert(std::upper_bound(list.begin(), list.end(), variant, before), variant);
}

}  // namespace snake
