// Who is in a run: the four programs, other combinations of their choices, baselines and guests.
#pragma once

#include <string>
#include <string_view>

#include "report/results/results.hpp"
#include "suite/catalogue.hpp"

namespace snake::report {

// Each of the four programs has the name of its body.
inline const Names kFour = bench::names_of(bench::kVariants);

bool is_among(const Names& names, std::string_view name);

// "a", "a and b", "a, b and c"
std::string listed(const Names& parts);

// The four bodies with one check, and retry for food.
Names bodies_with(std::string_view check);

// Whether the name is one of ours that a student's variant could have in a file of format 1.
bool is_new_in_format_2(const std::string& name);

// What --with added to the run: students' variants, mostly.
Names guests_of(const Results& results);

// These names, and then the guests.
Names with_guests(Names names, const Results& results);

}  // namespace snake::report
