// One page about several runs, such as those of the laptops of a class.
#pragma once

#include <string>
#include <vector>

#include "report/document/document.hpp"

namespace snake::report {

struct Run {
  std::string file;
  Results results;
};

// Compares the benchmarks that every run has. Throws an InputError that names the first file with
// which there is none.
Document compose_comparison(std::vector<Run> runs);

}  // namespace snake::report
