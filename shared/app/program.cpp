#include "app/program.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "console/process.hpp"
#include "console/terminal.hpp"
#include "support/error.hpp"

namespace snake {

int run_program(int argc, char** argv, std::string_view variant,
                const std::function<void(const Options&, GameSaver&)>& run) {
  const std::string program = program_name(variant);
  std::optional<GameSaver> saver;
  const auto work = [&] {
    try {
      if (const auto options = parse_options(console::arguments(argc, argv), variant)) {
        run(*options, saver.emplace(*options));
      }
    } catch (const console::NoTerminal& error) {
      throw InputError(
          fmt::format("{}; play in a terminal window, or use --headless", error.what()));
    }
    return 0;
  };
  int status = run_reporting_errors(program, work, console::print_error);
  if (saver) {
    status = std::max(status, saver->finish(program));
  }
  if (status == 0) {
    console::obey_stop_request();
  }
  return status;
}

}  // namespace snake
