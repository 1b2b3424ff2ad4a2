// The report's sections, in their order. Every answer is worked out from the results. A section
// with no answer is left out, because the run did not measure it.
#pragma once

#include <string>
#include <vector>

#include "report/compose/parts.hpp"
#include "suite/points.hpp"

namespace snake::report {

inline constexpr const char* kReportTitle = "Snake on four data structures, measured";

document::Document compose_report(const Results& results);

// The id of every chart that a report of these benchmarks can have.
Names possible_charts(const std::vector<bench::Point>& points);

Section fastest_card(const Results& results);
Section why_card(const Results& results);
Section player_card(const Results& results);
Section choices_section(const Results& results);
Section picker_section(const Results& results);
Section wins_section(const Results& results);
Section steps_section(const Results& results);
Section parts_section(const Results& results);
Section food_section(const Results& results);
Section grow_section(const Results& results);
Section memory_section(const Results& results);
Section start_section(const Results& results);
Section cache_section(const Results& results);
Section library_section(const Results& results);
Section engine_section(const Results& results);
Section draw_section(const Results& results);
Section method_section(const Results& results);

// Each body with each check, and retry for food. `kind` gives the family and the board.
Table body_against_check(const Results& results, std::string caption, const Series& kind,
                         std::size_t length);

// "AMD EPYC, 2 CPUs, Linux x86_64", and the day of the run.
std::string machine_of(const Results& results);
std::string day_of(const Results& results);

// One page about several runs, such as those of the laptops of a class.
struct Run {
  std::string file;
  Results results;
};

// Compares the benchmarks that every run has. Throws an InputError that names the first file with
// which there is none.
document::Document compose_comparison(std::vector<Run> runs);

}  // namespace snake::report
