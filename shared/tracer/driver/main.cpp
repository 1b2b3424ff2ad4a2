// The program that runs under the debugger. It makes the same calls as the checker does, because
// the same Referee plays the game. See tracer/protocol.hpp.
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <fstream>
#include <iostream>

#include "conformance/referee.hpp"
#include "core/variant.hpp"
#include "game/walls.hpp"
#include "harness/protocol.hpp"
#include "tracer/driver/heap_log.hpp"
#include "tracer/driver/watched_snake.hpp"

namespace snake::tracer {
namespace {

using conformance::Collisions;
using conformance::Failure;
using conformance::Model;
using conformance::Referee;
using conformance::Rule;

Progress* mapped_progress = nullptr;  // for the signal handlers

Progress& map_progress() {
  const int file = open(kProgressFile, O_RDWR | O_CREAT | O_TRUNC, 0600);
  void* memory = ftruncate(file, sizeof(Progress)) == 0
                     ? mmap(nullptr, sizeof(Progress), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)
                     : MAP_FAILED;
  if (memory == MAP_FAILED) {
    _exit(EXIT_FAILURE);
  }
  mapped_progress = new (memory) Progress;
  mapped_progress->entry_hook = reinterpret_cast<std::uintptr_t>(&__cyg_profile_func_enter);
  return *mapped_progress;
}

// The debugger stops at the abort, with the variant's line still on the stack.
[[noreturn]] void abort_with(Fault fault) {
  mapped_progress->fault = fault;
  std::abort();
}

[[noreturn]] void report_exception() {
  try {
    if (const std::exception_ptr thrown = std::current_exception()) {
      std::rethrow_exception(thrown);
    }
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s%s\n", kExceptionMark, error.what());
  } catch (...) {
    std::fprintf(stderr, "%sit is not a std::exception\n", kExceptionMark);
  }
  std::abort();
}

// What overflows the checker's stack must overflow this one too.
void limit_stack() {
  rlimit stack{};
  getrlimit(RLIMIT_STACK, &stack);
  stack.rlim_cur = grader::kStackBytes;
  setrlimit(RLIMIT_STACK, &stack);
}

[[noreturn]] void finish(Fault fault, const std::string& cause) {
  std::ofstream(kCauseFile) << cause;
  mapped_progress->fault = fault;
  _exit(EXIT_SUCCESS);
}

std::string cells_as_json(std::span<const Cell> cells) {
  constexpr std::size_t kMostCells = 5000;
  std::string text;
  for (const Cell cell : cells.first(std::min(cells.size(), kMostCells))) {
    text += fmt::format("{}[{},{}]", text.empty() ? "" : ",", cell.x, cell.y);
  }
  return "[" + text + "]";
}

void save_board(const Setup& setup) {
  const Arena& arena = setup.arena;
  std::ofstream(kBoardFile) << fmt::format(R"({{"width":{},"height":{},"walls":{},"start":{}}})",
                                           arena.width(), arena.height(),
                                           cells_as_json(walls_of(arena)),
                                           cells_as_json(setup.body))
                            << '\n';
}

class Player {
 public:
  Player(Watch& watch, const GameFile& game, std::int64_t from, std::int64_t to)
      : watch_(watch), game_(game), from_(from), to_(to) {}

  // Returns only if every answer was right.
  void play(Collisions collisions) {
    const conformance::Subject subject{[this](const Arena& arena, std::span<const Cell> body) {
      auto snake = std::make_unique<WatchedSnake>(watch_, variants().front().make, arena, body);
      snake_ = snake.get();
      return snake;
    }};
    const Model start(game_.setup);
    begin_move(0, start, start);
    Referee referee(subject, game_, collisions);
    end_move(referee, referee.model());

    std::int64_t move = 0;
    for (const Turn turn : game_.moves) {
      if (++move > to_ || watch_.progress.has_enough != 0) {
        if (watch_.mode == kFindMode) {
          finish(Fault::none, "");
        }
        // What the destructor still frees was not lost.
        watch_.traces_this_move = false;
        return;
      }
      const Model before = referee.model();
      Model after = before;
      after.step(turn);
      begin_move(move, before, after);
      referee.step(turn);
      end_move(referee, before);
    }
    // A game without moves is there to show the functions that no move calls.
    if (game_.moves.empty()) {
      snake_->show_segments();
    }
    watch_.traces_this_move = watch_.traces_this_move && (from_ < to_ || game_.moves.empty());
  }

 private:
  void begin_move(std::int64_t move, const Model& before, const Model& after) {
    Progress& progress = watch_.progress;
    progress.move = move;
    progress.head_x = after.now.body.front().x;
    progress.head_y = after.now.body.front().y;
    progress.length = std::ssize(after.now.body);
    watch_.is_comparing = false;
    watch_.reported.reset();
    watch_.traces_this_move = watch_.mode == kTraceMode && move >= from_;
    save_move(before, after, {});
  }

  void end_move(const Referee& referee, const Model& before) const {
    const conformance::Verdict& failure = referee.verdict();
    log_end_of_move();
    save_move(before, referee.model(), failure);
    if (failure) {
      if (!watch_.reported && watch_.mode == kFindMode) {
        ask_for_segments_apart();
      }
      ask_again(*failure);
      const std::int64_t move = watch_.progress.move;
      finish(Fault::wrong_answer,
             fmt::format("Wrong answer {}: {}",
                         move == 0 ? "before any move" : fmt::format("after move {}", move),
                         failure->detail));
    }
  }

  // After check() has failed, segments() may crash or never return. So a copy of this process asks.
  void ask_for_segments_apart() const {
    const Progress progress = watch_.progress;  // which the copy shares
    if (fork() == 0) {
      // The sanitizer and the signal handlers end it in any other case.
      std::signal(SIGVTALRM, [](int) { _exit(EXIT_FAILURE); });
      const itimerval timer{.it_interval = {}, .it_value = {.tv_sec = 0, .tv_usec = 100'000}};
      setitimer(ITIMER_VIRTUAL, &timer, nullptr);
      const std::string cells = cells_as_json(snake_->segments());
      std::ofstream(kReportedFile) << cells;
      _exit(EXIT_SUCCESS);
    }
    wait(nullptr);
    watch_.progress = progress;
  }

  // The referee goes on asking after a wrong answer. This makes that answer the last call.
  void ask_again(const Failure& failure) const {
    if (failure.rule == Rule::tile) {
      snake_->at(failure.cell);
    } else if (failure.rule == Rule::tail) {
      snake_->tail();
    } else if (failure.rule == Rule::invariant) {
      snake_->check();
    } else if (failure.rule == Rule::food_on_empty || failure.rule == Rule::food_distinct) {
      watch_.progress.call = watch_.progress.last_change = watch_.last_choice;
    } else {
      snake_->segments();
    }
  }

  void save_move(const Model& before, const Model& after,
                 const conformance::Verdict& failure) const {
    const auto as_json = [](const Model& model) {
      return fmt::format(R"({{"snake":{},"food":{}}})", cells_as_json(model.now.body),
                         cells_as_json(model.now.food));
    };
    if (watch_.traces_this_move) {
      const bool has_wrong_tile = failure && failure->rule == Rule::tile;
      std::ofstream(kBoardFile, std::ios::app)
          << fmt::format(R"({{"move":{},"before":{},"after":{},"reported":{},"wrong_tiles":{}}})",
                         watch_.progress.move, as_json(before), as_json(after),
                         watch_.reported ? cells_as_json(*watch_.reported) : "null",
                         has_wrong_tile ? cells_as_json({&failure->cell, 1}) : "[]")
          << '\n';
    }
  }

  Watch& watch_;
  const GameFile& game_;
  std::int64_t from_;
  std::int64_t to_;
  const WatchedSnake* snake_ = nullptr;
};

void send_prints_to_file() {
  const int file = open(kPrintedFile, O_WRONLY | O_CREAT | O_TRUNC | O_APPEND, 0600);
  dup2(file, STDOUT_FILENO);
  dup2(file, STDERR_FILENO);
  dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
}

[[noreturn]] void run(const std::vector<std::string>& words) {
  Watch watch{map_progress(), words[0], std::stoll(words[5])};
  if (variants().size() != 1) {
    finish(Fault::none, "The file must have one SNAKE_REGISTER(YourClass); after the class.");
  }
  const GameFile game = read_game_file(words[1]);
  const Collisions collisions = words[4] == "checked" ? Collisions::checked : Collisions::ignored;
  if (watch.mode == kTraceMode) {
    send_prints_to_file();
    save_board(game.setup);
    snake_trace_event();  // the script sets its breakpoints now
  }
  start_heap_log(watch.progress);
  Player player(watch, game, std::stoll(words[2]), std::stoll(words[3]));
  player.play(collisions);
  if (watch.mode == kTraceMode) {
    snake_trace_event();  // the script sees what has been freed
  }

  // A library may keep what it allocates on first use, so only a second game shows a leak.
  const std::size_t kept = live_blocks();
  if (watch.mode == kFindMode && kept > 0) {
    const Progress first_game = watch.progress;
    player.play(collisions);
    watch.progress = first_game;
    if (const std::size_t now = live_blocks(); now > kept) {
      finish(Fault::leak, fmt::format("Leak: the snake has been destroyed, but {} never freed.",
                                      now - kept == 1 ? "1 block was"
                                                      : fmt::format("{} blocks were", now - kept)));
    }
  }
  finish(Fault::none, "");
}

}  // namespace
}  // namespace snake::tracer

int main(int argc, char** argv) {
  using snake::tracer::abort_with;
  using snake::tracer::Fault;
  if (argc != 7) {
    return 2;
  }
  std::setvbuf(stdout, nullptr, _IONBF, 0);
  std::cout << std::unitbuf;
  for (const int signal : {SIGPROF, SIGALRM}) {
    std::signal(signal, [](int) { abort_with(Fault::hang); });
  }
  std::atexit([] { abort_with(Fault::early_exit); });
  std::set_terminate(snake::tracer::report_exception);
  snake::tracer::limit_stack();
  snake::tracer::run({argv + 1, argv + argc});
}
