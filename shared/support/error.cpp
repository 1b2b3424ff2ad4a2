#include "support/error.hpp"

#include <fmt/format.h>

#include <cstdio>
#include <new>

#include "support/text.hpp"

namespace snake {

InputError::InputError(std::string_view file, int line, std::string_view cause)
    : std::runtime_error(fmt::format("{}{}: {}", printable(file),
                                     line > 0 ? fmt::format(":{}", line) : "", cause)),
      line_(line),
      names_a_file_(true) {}

void print_to_stderr(std::string_view line) {
  std::fprintf(stderr, "%.*s\n", static_cast<int>(line.size()), line.data());
}

int run_reporting_errors(std::string_view program, const std::function<int()>& work,
                         void (*print)(std::string_view line)) {
  const auto report = [&](std::string_view cause) {
    print(fmt::format("{}: {}", program, printable(cause)));
  };
  try {
    const int status = work();
    if (std::fflush(stdout) != 0) {
      throw std::runtime_error("cannot write to standard output");
    }
    return status;
  } catch (const InputError& error) {
    error.names_a_file() ? print(printable(error.what())) : report(error.what());
    return kExitBadInput;
  } catch (const std::bad_alloc&) {
    report("out of memory");
  } catch (const std::exception& error) {
    report(error.what());
  }
  return kExitFailed;
}

}  // namespace snake
