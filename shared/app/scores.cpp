#include "app/scores.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <nlohmann/json.hpp>

#include "support/files.hpp"
#include "support/hash.hpp"

namespace snake {
namespace {

using Json = nlohmann::json;

constexpr int kScoreFormat = 1;

// All that makes one game easier than another, apart from the seed.
std::string describe(const Setup& setup, const FoodPlan& food) {
  const Rules& rules = setup.rules;
  std::string text =
      fmt::format("{} {} {} {} {} {} {};", rules.growth, static_cast<int>(rules.growth_starts),
                  rules.foods, rules.win_length.value_or(0), name_of(setup.heading),
                  setup.pending_growth, static_cast<int>(food.kind));
  const auto add = [&](char kind, Cell cell) {
    text += fmt::format("{}{},{}", kind, cell.x, cell.y);
  };
  for (std::size_t i = 0; i < setup.arena.cell_count(); ++i) {
    if (setup.arena.is_wall(setup.arena.cell(i))) {
      add('#', setup.arena.cell(i));
    }
  }
  for (const Cell cell : setup.body) {
    add('o', cell);
  }
  for (const Cell cell : setup.food) {
    add('*', cell);
  }
  for (const ListedFood& listed : food.list) {
    add('+', listed.cell);
  }
  return text;
}

Json empty_table() { return {{"format", kScoreFormat}, {"best", Json::object()}}; }

// Null if the file is damaged. Throws if it must be left alone.
Json read_table(const fs::path& path) {
  if (!fs::exists(path)) {
    return empty_table();
  }
  if (!fs::is_regular_file(path)) {
    return nullptr;
  }
  Json table = Json::parse(read_file(path), nullptr, /*allow_exceptions=*/false);
  if (!table.is_object() || !table["format"].is_number_unsigned()) {
    return nullptr;
  }
  if (table["format"] > kScoreFormat) {
    throw std::runtime_error(fmt::format("{} was written by a newer version", shown(path)));
  }
  const Json& best = table["best"];
  const auto is_score = [](const Json& value) { return value.is_number_unsigned(); };
  if (!best.is_object() || !std::all_of(best.begin(), best.end(), is_score)) {
    return nullptr;
  }
  return table;
}

fs::path set_aside(const fs::path& path) {
  fs::path aside = unused_name(path, ".damaged");
  fs::rename(path, aside);
  return aside;
}

fs::path folder_in(const char* variable, const char* below = "") {
#ifdef _WIN32
  const wchar_t* value = _wgetenv(fs::path(variable).c_str());
#else
  const char* value = std::getenv(variable);
#endif
  return value != nullptr && fs::path(value).is_absolute() ? fs::path(value) / below : fs::path();
}

}  // namespace

fs::path score_file_path() {
#if defined(_WIN32)
  const fs::path folder = folder_in("APPDATA");
#elif defined(__APPLE__)
  const fs::path usual = folder_in("HOME", "Library/Application Support");
#else
  const fs::path usual = folder_in("HOME", ".local/share");
#endif
#ifndef _WIN32
  const fs::path chosen = folder_in("XDG_DATA_HOME");
  const fs::path& folder = chosen.empty() ? usual : chosen;
#endif
  return folder.empty() ? folder : folder / "snake-suite" / "scores.json";
}

std::string score_key(const GameFile& file) {
  const Setup& setup = file.setup;
  const int width = setup.arena.width();
  const int height = setup.arena.height();
  std::string key =
      fmt::format("{} {}x{}{}", setup.rules.name, width, height, setup.rules.wrap ? " wrap" : "");
  const RuleSet& set = *find_rule_set(setup.rules.name);
  const bool own_size = width == set.width && height == set.height;
  const std::string game = describe(setup, file.food);
  if (game != describe(make_setup(set.rules, width, height), {}) &&
      !(own_size && game == describe(make_setup(set), {}))) {
    key += fmt::format(" level {:016x}", stable_hash(game));
  }
  return key;
}

std::int64_t read_best_score(const fs::path& path, const std::string& key) {
  try {
    const Json table = read_table(path);
    return table.is_null() ? 0 : table["best"].value(key, std::int64_t{0});
  } catch (const std::exception&) {
    return 0;  // offer_score() will say what is wrong
  }
}

std::vector<std::string> offer_score(const fs::path& path, const std::string& key,
                                     std::int64_t score) {
  std::vector<std::string> warnings;
  try {
    if (path.empty()) {
      throw std::runtime_error("the environment names no home folder");
    }
    make_folder_for(path);
    // The file is read again under the lock, since another game may have ended meanwhile.
    const FileLock lock(fs::path(path) += ".lock");
    Json table = read_table(path);
    if (table.is_null()) {
      warnings.push_back(
          fmt::format("the score file was damaged; it is set aside as {}", shown(set_aside(path))));
      table = empty_table();
    }
    if (score > table["best"].value(key, std::int64_t{0})) {
      table["best"][key] = score;
      replace_file(path, table.dump(2) + "\n");
    }
  } catch (const std::exception& error) {
    warnings.push_back(fmt::format("your score of {} was not saved: {}", score, error.what()));
  }
  return warnings;
}

}  // namespace snake
