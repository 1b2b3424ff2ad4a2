// A variant built with the driver, and what goes wrong when it plays a game.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "gamefile/gamefile.hpp"
#include "process/run.hpp"
#include "submission/recipe.hpp"
#include "tracer/protocol.hpp"

namespace snake::tracer {

// Both ends count. Move 0 is the constructor, and the destructor follows the game's last move.
struct Moves {
  std::int64_t from;
  std::int64_t to;
};

struct Outcome {
  std::string fault{};  // "wrong answer", "leak", "crash" or "hang"; empty if all went well
  std::string cause{};
  std::string reported{};    // see kReportedFile
  std::string collisions{};  // as the driver was told
  Progress progress{};       // when the driver ended
};

class Replay {
 public:
  // Takes a variant's name or a file. Throws InputError if there is no such code.
  explicit Replay(const std::string& name);

  // Throws std::runtime_error, after it has printed the compiler's errors.
  void build();

  // Plays up to `last_move` without a debugger, and keeps the game for arguments().
  Outcome play(const GameFile& game, std::int64_t last_move) const;

  // Plays the whole game, unless that takes more than a moment. Call play() first.
  std::optional<Outcome> look_ahead(const GameFile& game) const;

  // The driver's arguments. See protocol.hpp.
  static grader::Words arguments(std::string_view mode, Moves moves, const Outcome& outcome,
                                 std::int64_t call);

  // Where the checker saves this variant's first failure. The file may not exist.
  fs::path saved_failure() const;

  const grader::NamedSource& source() const { return source_; }
  const grader::Submission& submission() const { return submission_; }
  const fs::path& folder() const { return folder_.path(); }

 private:
  Outcome run_driver(std::int64_t last_move, const std::string& collisions) const;
  std::optional<Outcome> run_within(int seconds, std::int64_t last_move,
                                    const std::string& collisions) const;

  grader::NamedSource source_;
  grader::Submission submission_;
  ScratchFolder folder_;
};

inline constexpr const char* kDriverName = "runner";
inline constexpr const char* kDriver = "./runner";  // from a replay's folder

// NAME=value words that make a sanitizer abort at a fault, which a debugger then sees.
grader::Words sanitizer_settings(std::string_view mode);

// The moves from `from` to `to`, or else to the game's ends. Throws InputError if it lacks one.
Moves moves_of(const GameFile& game, std::optional<std::int64_t> from,
               std::optional<std::int64_t> to);

// For a user who names no game: two moves, a meal and a turn.
GameFile short_game();

}  // namespace snake::tracer
