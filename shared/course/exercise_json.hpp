#pragma once

#include <string>

#include "checker/scheme.hpp"

namespace snake::grader {

// The scheme in an exercise's JSON, without its games and its starter. Throws an InputError that
// names the key at fault.
Scheme parse_scheme(const std::string& text);

}  // namespace snake::grader
