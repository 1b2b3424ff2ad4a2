#include <CLI/CLI.hpp>

#include "process/run.hpp"
#include "submission/places.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
#include "tracer/commands.hpp"

namespace snake::tracer {
namespace {

int run(int argc, char** argv) {
  Request request;
  std::optional<std::int64_t> move;
  CLI::App app("Follows a variant of Snake line by line. See docs/tracing.md.",
               grader::is_installed() ? "snake-trace" : "./run");
  app.require_subcommand(1);
  CLI::App* tracing = app.add_subcommand("trace", "Write a page that steps through the lines");
  CLI::App* debugging = app.add_subcommand("debug", "Start a debugger on a failure");
  for (CLI::App* command : {tracing, debugging}) {
    command->add_option("NAME", request.name, "A variant, a .cpp file or a folder")->required();
    command->add_option("GAME", request.game, "A game file [the checker's last failure]");
    command->add_option("--move", move, "One move; 0 is the constructor")->type_name("N");
    command->add_option("--debugger", request.debugger, "gdb, lldb, or the path of one")
        ->type_name("PROGRAM");
  }
  tracing->add_option("--from", request.from, "The first move")->type_name("A")->excludes("--move");
  tracing->add_option("--to", request.to, "The last move")->type_name("B")->excludes("--move");
  tracing->add_option("--beside", request.beside, "A second variant, to show next to the first")
      ->type_name("NAME");
  tracing->add_option("--html", request.html, "The page [build/trace/NAME.html]")->type_name("OUT");
  tracing->add_option("--json", request.json, "The steps as JSON")->type_name("OUT");
  // CLI11 takes the words backwards. Without a command, they are for `trace`.
  std::vector<std::string> words(std::reverse_iterator(argv + argc),
                                 std::reverse_iterator(argv + 1));
  if (words.empty() || !is_one_of(words.back(), {"trace", "debug"})) {
    words.emplace_back("trace");
  }
  try {
    app.parse(words);
  } catch (const CLI::Success& success) {
    return app.exit(success);
  } catch (const CLI::ParseError& error) {
    throw InputError(error.what());
  }
  if (move) {
    request.from = request.to = move;
  }
  catch_interrupts();
  return tracing->parsed() ? trace(request) : debug(request);
}

}  // namespace
}  // namespace snake::tracer

int main(int argc, char** argv) {
  return snake::run_reporting_errors("snake-trace", [&] {
    try {
      return snake::tracer::run(argc, argv);
    } catch (const snake::Interrupted&) {
      return 130;
    }
  });
}
