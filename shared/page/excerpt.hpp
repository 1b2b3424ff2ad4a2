#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace snake {

// The definition of a function in C++ source, with the comment above it, followed by those of the
// functions in that source that it calls. Empty if it is not defined there.
std::vector<std::string> excerpt_function(std::string_view source, std::string_view name);

}  // namespace snake
