// Finds gdb or lldb, and says what to do if it does not work.
#pragma once

#include <string>
#include <string_view>

#include "submission/recipe.hpp"

namespace snake::tracer {

struct Debugger {
  fs::path program;
  bool is_lldb;

  // NAME=value words that it needs.
  grader::Words environment() const;

  // Why it wrote no trace, and what the user can do about that.
  std::string explain_failure(std::string_view output) const;
};

// `name` is a program's name or path. If it is empty, the platform's usual debugger comes first.
// Throws std::runtime_error, with advice, if there is none.
Debugger find_debugger(const std::string& name);

}  // namespace snake::tracer
