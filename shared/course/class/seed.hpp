// The seed that a class is marked with.
#pragma once

#include <cstdint>
#include <string_view>

namespace snake::grader {

// Takes --seed as it was typed, or else the seed that an earlier run kept, or else a random one,
// since students practise on seed 1. Prints its choice. Throws InputError.
std::uint64_t choose_seed(std::string_view given, std::string_view kept);

}  // namespace snake::grader
