// ./run trace and ./run debug. See docs/tracing.md.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace snake::tracer {

// The words of the command line. A text is empty if it was not given.
struct Request {
  std::string name;
  std::string game;
  std::optional<std::int64_t> from;
  std::optional<std::int64_t> to;
  std::string debugger;

  // Only for a trace.
  std::string beside;
  std::string html;
  std::string json;
};

// Both return the exit status.
int trace(const Request& request);
int debug(const Request& request);

}  // namespace snake::tracer
