// Who is in a run: the four variants, students' variants and the baselines.
#pragma once

#include "report/results/results.hpp"
#include "report/text.hpp"
#include "suite/catalogue.hpp"

namespace snake::report {

// The three variants that search the body for a collision.
inline const Names kSearchers{"array", "singly", "doubly"};

// Null for a student's variant, and for the bare ring.
const bench::Structure* find_structure(const std::string& name);

// The name that the ring with no interface has in these results.
std::string bare_name(const Results& results);

Names students_of(const Results& results);
Names variants_of(const Results& results);    // the four, and then the students'
Names structures_of(const Results& results);  // those, and then the baselines that are snakes

}  // namespace snake::report
