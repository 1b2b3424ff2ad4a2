// Making runs comparable.
#pragma once

#include <cstddef>

#include "report/results/results.hpp"

namespace snake::report {

// The run without students' variants, because two students may give one name to different code.
Results without_students(Results results);

// Removes the benchmarks that either of the two did not measure. Returns how many are left.
std::size_t keep_shared(Results& results, const Results& other);

}  // namespace snake::report
