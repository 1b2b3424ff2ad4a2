#include "report/files.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <vector>

#include "report/results_json.hpp"

namespace snake::report {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kLargestFile = std::size_t{64} << 20U;

[[noreturn]] void cannot_write(const fs::path& path, const std::error_code& error) {
  throw std::runtime_error(fmt::format("cannot write {}: {}", path.string(), error.message()));
}

// A hidden folder inside the report's, so that moving a file out of it cannot be cut short.
class Staging {
 public:
  explicit Staging(const fs::path& folder)
      : folder_(folder), staging_(folder / fmt::format(".new-{}", getpid())) {
    std::error_code error;
    fs::create_directories(staging_, error);
    if (error) {
      cannot_write(folder, error);
    }
  }
  ~Staging() {
    std::error_code ignored;
    fs::remove_all(staging_, ignored);
  }
  Staging(const Staging&) = delete;
  Staging& operator=(const Staging&) = delete;

  void write(const std::string& name, const std::string& text) const {
    std::error_code ignored;
    if (fs::is_directory(folder_ / name, ignored)) {
      cannot_write(folder_ / name, std::make_error_code(std::errc::is_a_directory));
    }
    std::ofstream file(staging_ / name, std::ios::binary);
    file << text;
    file.close();
    if (!file) {
      cannot_write(folder_ / name, {errno, std::generic_category()});
    }
  }

  void publish(const std::string& name) const {
    std::error_code error;
    fs::rename(staging_ / name, folder_ / name, error);
    if (error) {
      cannot_write(folder_ / name, error);
    }
  }

 private:
  fs::path folder_;
  fs::path staging_;
};

}  // namespace

std::string read_results_file(const std::string& path) {
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) {
    throw Refusal(fmt::format("{}: this is a folder; name the results.json in it", path));
  }
  std::ifstream file(path, std::ios::binary);
  if (!file) {
    throw Refusal(fmt::format("{}: {}", path, std::strerror(errno)));
  }
  std::string text;
  std::vector<char> buffer(std::size_t{1} << 16U);
  while (file.read(buffer.data(), std::ssize(buffer)).gcount() > 0) {
    text.append(buffer.data(), static_cast<std::size_t>(file.gcount()));
    if (text.size() > kLargestFile) {
      throw Refusal(fmt::format("{}: larger than {} MiB", path, kLargestFile >> 20U));
    }
  }
  return text;
}

void require_writable(const fs::path& folder) { Staging(folder).write("index.html", "\n"); }

void replace_files(const fs::path& folder, const std::map<std::string, std::string>& files) {
  const Staging staging(folder);
  for (const auto& [name, text] : files) {
    staging.write(name, text);
  }
  for (const auto& entry : files) {
    staging.publish(entry.first);
  }
}

}  // namespace snake::report
