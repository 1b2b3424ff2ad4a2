// Builds one submission with this machine's compiler, and examines it.
#pragma once

#include <cstdint>

#include "checker/examine.hpp"
#include "submission/submission.hpp"

namespace snake::grader {

// Throws MachineFault, so that a fault of the machine never becomes a mark.
Facts observe(const Submission& submission, const Settings& settings);

// Builds and starts the project's own starter. Throws MachineFault, with the cause, if that fails.
void require_working_machine(bool is_confined = false);

// Throws MachineFault, with the remedy, if the compiler cannot count or has no AddressSanitizer.
void require_full_toolchain();

// Changes whenever the compiler, the harness, the checker or a header of core/ does.
std::uint64_t toolchain_hash();

}  // namespace snake::grader
