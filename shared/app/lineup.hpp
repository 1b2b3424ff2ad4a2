#pragma once

#include "app/options.hpp"
#include "replay/timeline.hpp"

namespace snake {

// The four variants, and after them the student's variant or the combination that --with names.
// The last of the four chooses the food. Throws InputError if the program has no such name.
Lineup race_lineup(const Options& options);

}  // namespace snake
