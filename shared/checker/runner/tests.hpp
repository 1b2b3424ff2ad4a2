// The runner's tasks that run the tests of a stage. Each returns the text of kAnswerFile.
#pragma once

#include <string>

#include "checker/protocol.hpp"

namespace snake::grader {

std::string run_tests(const Request& request);
std::string shrink_failure(const Request& request);
std::string replay_failure(const Request& request);

}  // namespace snake::grader
