#include "tracer/debugger.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdlib>
#include <sstream>
#include <stdexcept>

#include "support/text.hpp"

namespace snake::tracer {
namespace {

#ifdef __APPLE__
const grader::Words kUsualDebuggers{"lldb", "gdb"};
constexpr std::string_view kHowToInstall = "Install lldb with: xcode-select --install";
constexpr std::string_view kHowToAllow = "Allow it with: sudo DevToolsSecurity -enable";
#else
const grader::Words kUsualDebuggers{"gdb", "lldb"};
constexpr std::string_view kHowToInstall =
    "Install gdb, for example with: sudo apt-get install gdb";
constexpr std::string_view kHowToAllow =
    "In a container, start it with --cap-add=SYS_PTRACE. Elsewhere, ask whoever runs this machine "
    "to set kernel.yama.ptrace_scope to 0 or 1. In WSL, use version 2.";
#endif

// Empty if there is no such program.
fs::path find_program(const std::string& name) {
  if (has(name, "/")) {
    return access(name.c_str(), X_OK) == 0 ? fs::absolute(name) : fs::path();
  }
  const char* const path = std::getenv("PATH");
  std::istringstream folders(path == nullptr ? "" : path);
  for (std::string folder; std::getline(folders, folder, ':');) {
    const fs::path program = fs::path(folder) / name;
    if (access(program.c_str(), X_OK) == 0) {
      return fs::absolute(program);
    }
  }
  return {};
}

// Debian's lldb 14 looks for its own Python module in the wrong folder.
fs::path lldb_module_folder(const fs::path& lldb) {
  std::error_code error;
  const fs::path libraries = fs::canonical(lldb, error).parent_path().parent_path() / "lib";
  for (const fs::directory_entry& entry : fs::directory_iterator(libraries, error)) {
    fs::path folder = entry.path() / "dist-packages";
    if (fs::exists(folder / "lldb" / "embedded_interpreter.py", error)) {
      return folder;
    }
  }
  return {};
}

}  // namespace

grader::Words Debugger::environment() const {
  // With a debuginfod server set, the debugger would wait for the network.
  return {"DEBUGINFOD_URLS=", "PYTHONDONTWRITEBYTECODE=1",
          "PYTHONPATH=" + (is_lldb ? lldb_module_folder(program).string() : "")};
}

std::string Debugger::explain_failure(std::string_view output) const {
  const std::string name = program.filename().string();
  std::string problem = "failed, with the output above";
  if (has(output, "ptrace") || has(output, "not permitted") || has(output, "attach") ||
      has(output, "packet returned an error")) {
    problem = fmt::format("may not attach to a program on this machine. {}", kHowToAllow);
  } else if (has(output, "not supported in this copy") || has(output, "without scripting") ||
             has(output, "No module named")) {
    problem = fmt::format("cannot run Python, which the trace needs. {}", kHowToInstall);
  }
  return name + " " + problem;
}

Debugger find_debugger(const std::string& name) {
  for (const std::string& wanted : name.empty() ? kUsualDebuggers : grader::Words{name}) {
    if (const fs::path program = find_program(wanted); !program.empty()) {
      return {program, has(program.filename().string(), "lldb")};
    }
  }
  throw std::runtime_error(fmt::format("this needs a debugger, and {} was not found. {}",
                                       name.empty() ? "gdb or lldb" : printable(name),
                                       kHowToInstall));
}

}  // namespace snake::tracer
