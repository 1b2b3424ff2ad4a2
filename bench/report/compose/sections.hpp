// The questions that the report answers. Every answer is worked out from the results.
#pragma once

#include "report/compose/document.hpp"

namespace snake::report {

Document compose(const Results& results);

Section fastest_section(const Results& results);
Section parts_section(const Results& results);
Section food_section(const Results& results);
Section targets_section(const Results& results);
Section memory_section(const Results& results);
Section cache_section(const Results& results);
Section draw_section(const Results& results);
Section game_section(const Results& results);

// A whole step on each variant at a few lengths, for the terminal.
Table summary_table(const Results& results);

}  // namespace snake::report
