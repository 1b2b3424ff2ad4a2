#include "suite/build_info.hpp"

#include <benchmark/benchmark.h>

#include <array>
#include <fstream>
#include <string>

#include "suite/catalogue.hpp"

#ifdef __APPLE__
#include <sys/sysctl.h>
#endif

namespace snake::bench {
namespace {

std::string processor_name() {
#ifdef __APPLE__
  std::array<char, 256> name{};
  std::size_t size = name.size() - 1;
  if (sysctlbyname("machdep.cpu.brand_string", name.data(), &size, nullptr, 0) == 0) {
    return name.data();
  }
#endif
  std::ifstream file("/proc/cpuinfo");
  for (std::string line; std::getline(file, line);) {
    const std::size_t colon = line.find(": ");
    if (line.starts_with("model name") && colon != std::string::npos) {
      return line.substr(colon + 2);
    }
  }
  return "unknown processor";
}

}  // namespace

void describe_build() {
  benchmark::AddCustomContext("snake_format", std::to_string(kResultsFormat));
  benchmark::AddCustomContext("snake_version", kBuild.version);
  benchmark::AddCustomContext("snake_commit", kBuild.commit);
  benchmark::AddCustomContext("snake_compiler", kBuild.compiler);
  benchmark::AddCustomContext("snake_flags", kBuild.flags);
  benchmark::AddCustomContext("snake_build_type", kBuild.build_type);
  benchmark::AddCustomContext("snake_optimised", kBuild.optimised ? "yes" : "no");
  benchmark::AddCustomContext("snake_array_move", kBuild.array_move);
  benchmark::AddCustomContext("snake_step_method", "runs of moves");
  benchmark::AddCustomContext("snake_system", kBuild.system);
  benchmark::AddCustomContext("snake_processor", processor_name());
}

}  // namespace snake::bench
