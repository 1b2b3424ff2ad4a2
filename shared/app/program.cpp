#include "app/program.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <new>

#include "console/process.hpp"
#include "console/terminal.hpp"
#include "gamefile/text.hpp"

namespace snake {

int run_program(int argc, char** argv, std::string_view variant,
                const std::function<void(const Options&, Keeper&)>& run) {
  constexpr int kFailed = 1;
  constexpr int kBadInput = 2;
  const std::string program = program_name(variant);
  int status = 0;
  const auto fail = [&](int failure, std::string_view cause) {
    console::print_error(fmt::format("{}: {}", program, cause));
    status = failure;
  };

  std::optional<Keeper> keeper;
  try {
    if (const auto options = parse_options(console::arguments(argc, argv), variant)) {
      run(*options, keeper.emplace(*options));
    }
  } catch (const InputError& error) {
    console::print_error(error.what());  // it starts with the file's name
    status = kBadInput;
  } catch (const Refusal& error) {
    fail(kBadInput, error.what());
  } catch (const console::NoTerminal& error) {
    fail(kBadInput, fmt::format("{}; play in a terminal window, or use --headless", error.what()));
  } catch (const std::bad_alloc&) {
    fail(kFailed, "out of memory");
  } catch (const std::exception& error) {
    fail(kFailed, error.what());
  }
  if (keeper) {
    status = std::max(status, keeper->finish(program));
  }
  if (status == 0) {
    console::obey_stop_request();
  }
  return status;
}

}  // namespace snake
