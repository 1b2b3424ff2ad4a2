#include "course/class/seed.hpp"

#include <fmt/format.h>

#include <charconv>
#include <random>

#include "support/error.hpp"

namespace snake::grader {

std::uint64_t choose_seed(std::string_view given, std::string_view kept) {
  std::random_device device;
  std::uint64_t seed =
      std::uniform_int_distribution<std::uint64_t>(100'000'000, 999'999'999)(device);
  const std::string_view text = given.empty() ? kept.substr(0, kept.find('\n')) : given;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), seed);
  if (!text.empty() && (error != std::errc() || end != text.data() + text.size())) {
    throw InputError(fmt::format("{}--seed needs a whole number from 0 to {}",
                                 given.empty() ? "the seed of the last run is damaged; " : "",
                                 UINT64_MAX));
  }
  const char* const origin = text.empty() ? ", chosen at random" : ", as last time";
  fmt::print(stderr, "The seed is {}{}. Keep it from the students.\n", seed,
             given.empty() ? origin : "");
  return seed;
}

}  // namespace snake::grader
