// The report's sections, in their order. Every answer is worked out from the results, and a term is
// explained in the first section that uses it.
#pragma once

#include "report/document/document.hpp"

namespace snake::report {

Document compose_report(const Results& results);

Section intro_section(const Results& results);
Section fastest_section(const Results& results);
Section parts_section(const Results& results);
Section food_section(const Results& results);
Section library_section(const Results& results);
Section interface_section(const Results& results);
Section memory_section(const Results& results);
Section cache_section(const Results& results);
Section draw_section(const Results& results);
Section game_section(const Results& results);
Section method_section(const Results& results);

// The project's own speed targets, for the method.
Table targets_table(const Results& results);

// A whole step on each variant at a few lengths, for the terminal.
Table summary_table(const Results& results);

// "AMD EPYC, 2 CPUs, Linux x86_64", and the day of the run.
std::string machine_of(const Results& results);
std::string day_of(const Results& results);

}  // namespace snake::report
