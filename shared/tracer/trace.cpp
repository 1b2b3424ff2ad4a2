#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <map>
#include <nlohmann/json.hpp>

#include "page/html.hpp"
#include "submission/places.hpp"
#include "support/outputs.hpp"
#include "support/text.hpp"
#include "tracer/commands.hpp"
#include "tracer/debugger.hpp"
#include "tracer/replay.hpp"

namespace snake::tracer {
namespace {

constexpr int kMostSteps = 5000;
constexpr std::size_t kMostStepBytes = 4'400'000;  // which leaves room for the rest of a 5 MB page
constexpr int kSecondsToTrace = 600;

// Everything about one of the one or two variants that are traced.
struct Side {
  explicit Side(const std::string& name) : replay(name) {}

  Replay replay;
  Outcome outcome;
};

nlohmann::json job_for(const Side& side, const GameFile& game, Moves moves) {
  nlohmann::json sources = nlohmann::json::array();
  for (const grader::SourceFile& file : side.replay.submission().files) {
    const fs::path path = side.replay.folder() / grader::kSourceFolder / file.stored_as;
    sources.push_back({{"name", fs::path(file.name).filename().string()},
                       {"path", fs::canonical(path).string()},
                       {"text", file.code}});
  }
  const Outcome& outcome = side.outcome;
  const std::int64_t call = outcome.fault.empty() ? 0 : outcome.progress.call.number;
  const bool stops_early = outcome.fault.empty() && moves.to < game.moves.size();
  const std::optional<Outcome> whole = stops_early ? side.replay.look_ahead(game) : outcome;
  nlohmann::json later;
  if (stops_early && whole && !whole->fault.empty()) {
    later = {{"fault", whole->fault}, {"move", whole->progress.move}};
  }
  return {{"variant", side.replay.source().name},
          {"game", game.title.empty() ? fs::path(game.name).filename().string() : game.title},
          {"sources", sources},
          {"arguments", Replay::arguments(kTraceMode, moves, outcome, call)},
          {"fault", outcome.fault.empty() ? nlohmann::json() : nlohmann::json(outcome.fault)},
          {"cause", outcome.cause},
          {"reported", outcome.reported},
          {"later", later},
          {"is_played_out", whole.has_value()},
          {"most_steps", kMostSteps}};
}

// Leaves the files that python/record_trace.py describes in the replay's folder.
void record(const Debugger& debugger, const Replay& replay, const nlohmann::json& job) {
  replace_file(replay.folder() / "job.json",
               job.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
  const std::string script = fmt::format(
      "import os, sys; sys.path.insert(0, os.environ['SNAKE_SCRIPTS']); import record_trace, {}",
      debugger.is_lldb ? "use_lldb; record_trace.record(use_lldb.Lldb(lldb.debugger))"
                       : "use_gdb; record_trace.record(use_gdb.Gdb())");
  const std::string program = debugger.program.string();
  const grader::Words command =
      debugger.is_lldb
          ? grader::Words{program, "--no-lldbinit", "--batch", "-o", "script " + script, kDriver}
          : grader::Words{program, "-nx", "-batch", "-ex", "python " + script, kDriver};
  grader::Words environment = debugger.environment();
  for (const std::string& setting : sanitizer_settings(kTraceMode)) {
    environment.push_back(setting);
  }
  environment.push_back("SNAKE_SCRIPTS=" +
                        (grader::project_root() / "shared/tracer/python").string());
  const Ending ending = run_program({command,
                                     replay.folder(),
                                     environment,
                                     {.seconds = kSecondsToTrace, .file_bytes = 256 * kMebibyte}});
  if (ending.exceeded == Exceeded::clock) {
    throw std::runtime_error(
        fmt::format("the trace was stopped after {} s; trace fewer moves", kSecondsToTrace));
  }
  if (const std::string problem = read_file_or_empty(replay.folder() / "problem.txt");
      !problem.empty()) {
    throw std::runtime_error(
        fmt::format("the trace of {} has no steps: {}", replay.source().name, problem));
  }
  if (!fs::exists(replay.folder() / "packed.json")) {
    print_to_stderr(excerpt(ending.output, 40, "  "));
    throw std::runtime_error(debugger.explain_failure(ending.output));
  }
}

// The checker's last failure if it still fails, because that is what its author is working on.
GameFile game_for(const Replay& replay) {
  if (fs::exists(replay.saved_failure())) {
    GameFile game = read_game_file(replay.saved_failure().string());
    if (!replay.play(game, game.moves.size()).fault.empty()) {
      return game;
    }
  }
  return short_game();
}

// A trace ends at the first fault, and shows that move even if later ones were asked for.
Moves moves_to_trace(const Request& request, Moves asked, const std::deque<Side>& sides) {
  Moves moves = asked;
  std::optional<std::int64_t> first_fault;
  for (const Side& side : sides) {
    if (const std::int64_t move = side.outcome.progress.move; !side.outcome.fault.empty()) {
      first_fault = std::min(move, first_fault.value_or(move));
    }
  }
  if (first_fault && (*first_fault < asked.from || (!request.from && !request.to))) {
    moves = {*first_fault, *first_fault};
    print_to_stderr(
        fmt::format("The first fault is in move {}, so the trace shows that move.", *first_fault));
  }
  return moves;
}

void check_outputs(const Request& request, const fs::path& html, const std::deque<Side>& sides) {
  std::vector<NamedFile> inputs{{"the game file", to_path(request.game)}};
  for (const Side& side : sides) {
    inputs.push_back({"the variant's code", side.replay.source().path});
    inputs.push_back({"the checker's game", side.replay.saved_failure()});
    for (const grader::SourceFile& file : side.replay.submission().files) {
      inputs.push_back({"the variant's code", to_path(file.name)});
    }
  }
  refuse_overwriting(
      {{"--html", html, files_with("a trace's page", "<!doctype html>", {"{\"traces\":["})},
       {"--json", to_path(request.json), files_with("a trace", "{", {"\"variant\"", "\"steps\""})}},
      inputs);
  for (const fs::path& output : {html, to_path(request.json)}) {
    if (!output.empty()) {
      make_folder_for(output);
      check_writable(output);
    }
  }
}

void write_outputs(const fs::path& html, const fs::path& json, const std::deque<Side>& sides) {
  const auto result = [](const Side& side, const char* name) {
    return read_file(side.replay.folder() / name, 256 * kMebibyte);
  };
  std::map<fs::path, std::string> files;
  std::vector<std::string> packed;
  for (const Side& side : sides) {
    packed.push_back(result(side, "packed.json"));
    print_to_stderr(side.replay.source().name + ": " + result(side, "sentence.txt"));
  }
  if (!html.empty()) {
    files[html] = trace_page(packed);
  }
  if (!json.empty()) {
    std::string whole = result(sides.front(), "whole.json");
    if (sides.size() == 2) {
      whole.insert(whole.size() - 1, R"(,"beside":)" + result(sides.back(), "whole.json"));
    }
    files[json] = whole + "\n";
  }
  replace_files(files);
  if (!html.empty() && !is_stream(html)) {
    print_to_stderr(fmt::format("Open {} in a browser.", printable(grader::path_for_user(html))));
  }
}

}  // namespace

int trace(const Request& request) {
  std::deque<Side> sides;
  sides.emplace_back(request.name);
  if (!request.beside.empty()) {
    sides.emplace_back(request.beside);
  }
  const Replay& first = sides.front().replay;
  const fs::path html = request.html.empty() && request.json.empty()
                            ? grader::build_folder() / "trace" / (first.source().name + ".html")
                            : to_path(request.html);
  std::optional<GameFile> game;
  if (!request.game.empty()) {
    game = read_game_file(request.game);
    moves_of(*game, request.from, request.to);  // refuses a wrong move before the slow part
  }
  check_outputs(request, html, sides);
  const Debugger debugger = find_debugger(request.debugger);

  const auto for_each_side = [&](const std::function<void(Side&)>& work) {
    in_parallel(sides.size(), 2, [&](std::size_t index) { work(sides[index]); });
  };
  for_each_side([](Side& side) { side.replay.build(); });
  if (!game) {
    game = game_for(first);
  }
  const Moves asked = moves_of(*game, request.from, request.to);
  for_each_side([&](Side& side) { side.outcome = side.replay.play(*game, asked.to); });
  const Moves moves = moves_to_trace(request, asked, sides);
  for_each_side([&](Side& side) {
    if (side.outcome.progress.move > moves.to) {
      side.outcome = side.replay.play(*game, moves.to);
    }
    nlohmann::json job = job_for(side, *game, moves);
    job["most_bytes"] = kMostStepBytes / sides.size();
    job["whole"] = !request.json.empty();
    record(debugger, side.replay, job);
  });
  write_outputs(html, to_path(request.json), sides);
  return 0;
}

}  // namespace snake::tracer
