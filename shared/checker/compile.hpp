// Builds a student's code into a program.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "checker/submission.hpp"

namespace snake::grader {

using Words = std::vector<std::string>;

// A list from CMake, with a word on each line.
Words words_of(std::string_view list);

Words operator+(Words first, const Words& second);

// The stages run the counted build under the sanitizers. Cost is measured on the plain build,
// optimised. So both builds of Tracked are tried.
enum class Purpose : std::uint8_t { checking, measuring };

struct Program {
  fs::path path;                    // empty if it could not be built
  std::string messages;             // the compiler's errors in plain words, or its warnings
  std::vector<fs::path> objects{};  // the student's compiled code
  bool code_is_to_blame = false;    // it was not built, and the errors are plainly in the code
  bool timed_out = false;
};

// The compiler's flags for a purpose, and what the checker links a student's code with. The
// libraries leave out core/new_delete.cpp, so a program must define what core/heap.hpp asks of that
// file.
Words flags_for(Purpose purpose);
Words runner_objects(Purpose purpose);
Words project_libraries();

// Compiles the code in `folder` with `flags`, and links it with `linked` as folder/runner. A main()
// of the student's is set aside. Throws MachineFault if there is no compiler.
Program build_program(const Submission& submission, const Words& flags, const Words& linked,
                      const fs::path& folder);

// The same, with the checker's runner. `precompiled` is a folder that precompile_header() filled.
Program build_runner(const Submission& submission, Purpose purpose, const fs::path& folder,
                     const fs::path& precompiled = {});

// Compiles core/variant.hpp once for a whole class, which halves each student's compile.
void precompile_header(Purpose purpose, const fs::path& folder);

// Whether the compiler has AddressSanitizer.
bool has_sanitizers();

// Changes whenever the compiler, the runner, the suite or a header of core/ does.
std::uint64_t toolchain_hash();

}  // namespace snake::grader
