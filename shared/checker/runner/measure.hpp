// The runner's tasks that measure a variant from outside, so that it need not count anything
// itself. Each returns the text of kAnswerFile.
#pragma once

#include <string>

#include "checker/protocol.hpp"

namespace snake::grader {

// In measure_heap.cpp.
std::string measure_heap(const Request& request);
std::string measure_copying(const Request& request);
std::string describe_holders(const Request& request);

// In measure_time.cpp.
std::string time_operations(const Request& request);
std::string count_operations(const Request& request);

}  // namespace snake::grader
