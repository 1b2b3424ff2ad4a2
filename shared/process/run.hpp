// Runs another program with limits, confined or not, and says how it ended.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "process/machine.hpp"
#include "process/sandbox.hpp"
#include "support/files.hpp"

namespace snake {

// Except for the first two, 0 means no limit.
struct Limits {
  int seconds = 60;                          // on the clock, for a program that sleeps
  std::size_t output_bytes = 4 * kMebibyte;  // of longer output, the start and the end are kept
  int processor_seconds = 0;
  std::uint64_t file_bytes = 0;     // of one file
  std::uint64_t address_space = 0;  // AddressSanitizer cannot start under this limit
  std::uint64_t memory_bytes = 0;   // really in use by the first process; Linux only
};

struct Command {
  std::vector<std::string> words;          // no shell reads them
  fs::path folder;                         // where it runs; made if need be
  std::vector<std::string> environment{};  // NAME=value
  Limits limits{};
  std::optional<Confinement> confinement{};
};

// The limit that ended a run.
enum class Exceeded { nothing, clock, processor, disk, memory };

struct Ending {
  int status = 0;  // if there was no signal
  int signal = 0;
  Exceeded exceeded = Exceeded::nothing;
  std::string output{};  // standard output and error together
  std::string facts{};   // what it wrote to kFactsDescriptor

  bool succeeded() const { return status == 0 && signal == 0 && exceeded == Exceeded::nothing; }
};

inline constexpr int kFactsDescriptor = 3;

// The program gets empty input, the C locale, and its folder for temporary files. Nothing that it
// started outlives the call, which many threads may make at once. Throws MachineFault if the
// program cannot be started, and Interrupted after Ctrl-C.
Ending run_program(const Command& command);

// Words that can follow "It ", such as "ended with status 1" or "used too much memory".
std::string how_it_ended(const Ending& ending);

}  // namespace snake
