#pragma once

#include <string>
#include <string_view>

namespace snake {

// The definition of a function in C++ source, with the comment above it, followed by those of the
// functions in that source that it calls, one-liners aside. Empty if it is not defined there.
std::string excerpt_function(std::string_view source, std::string_view name);

}  // namespace snake
