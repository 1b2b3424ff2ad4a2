// Comparing names in any script. It is the library snake_letters, which links utf8proc; the games
// and a student's programs do without it.
#pragma once

#include <string>
#include <string_view>

namespace snake {

// The same for all texts that differ only in case, or in how an accent or a wide letter is encoded.
// It is for comparing, not for showing.
std::string caseless(std::string_view text);

}  // namespace snake
