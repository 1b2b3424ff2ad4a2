#include "app/options.hpp"

#include <fmt/format.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <random>

#include "gamefile/values.hpp"
#include "tui/messages.hpp"

namespace snake {
namespace {

constexpr std::uint64_t kSlowestTickMs = 60'000;

constexpr const char* kKeys = R"(Keys:
  arrows, WASD, HJKL  steer           Space, p, Esc     pause
  + - PgUp PgDn       speed           . ,               one move forward, back
  Tab                 autopilot       v                 the autopilot's route
  f                   fast forward    m                 levels
  x                   memory view     r  restart        ?  help        q  quit)";
constexpr const char* kKeysOfARace = "\n  1 to 5              one structure's memory view";

std::string describe_levels() {
  std::string names;
  for (const Level& level : levels()) {
    names += fmt::format("{}{}", names.empty() ? "" : ", ", level.name);
  }
  std::string text = "Levels:\n";
  for (const std::string& line : wrap_words(names, 76)) {
    text += fmt::format("  {}\n", line);
  }
  return text + "\n";
}

// Values are read by the game file's own parsers, so a flag takes whatever its key does.
class Flags {
 public:
  Flags(CLI::App& app, Options& options) : app_(app), options_(options) {}

  void add_common(std::string_view variant) {
    Overrides& overrides = options_.overrides;
    CLI::Option* file = text(
        "FILE", "", "A level or a recording (*.snake); its moves are shown first", options_.file);
    value("--level", "NAME", "A built-in level, by name or number",
          [this](const std::string& name) { options_.level = &find_level(name); })
        ->excludes(file);
    CLI::Option* rules =
        value("--rules", "NAME", "standard, or classic- and the name of a variant",
              [&](const std::string& name) { overrides.rules = &parse_rules(name); });
    if (!variant.empty()) {
      app_.add_flag_callback(
              "--classic", [this, variant] { choose_classic(variant); },
              "This variant's own rules and look")
          ->excludes(rules);
    }
    value("--size", "WxH", "The board, in cells",
          [&](const std::string& size) { overrides.size = parse_size(size); });
    app_.add_flag_callback(
        "--wrap", [&] { overrides.wrap = true; }, "Leave by one edge and enter by the other");
    value("--seed", "N", "The same seed gives the same food", [&](const std::string& seed) {
      overrides.seed = parse_number(seed, "--seed", 0, UINT64_MAX);
    });
    value("--tick", "MS", "Milliseconds per move; the score is not affected",
          [this](const std::string& tick) {
            options_.tick_ms = static_cast<int>(parse_number(tick, "--tick", 1, kSlowestTickMs));
          });
    app_.add_flag("--ascii", options_.ascii, "Draw with ASCII alone");
    app_.add_flag("--autopilot", options_.autopilot, "The computer steers, after the file's moves");
    text("--record", "FILE", "Save the game when it ends or is stopped", options_.record);
    app_.add_flag("--xray", options_.xray, "Start with the memory view open");
    app_.add_flag("--paused", options_.paused, "Wait before the first move");
    CLI::Option* headless = app_.add_flag("--headless", options_.headless,
                                          "No terminal: run to the end and print JSON");
    move("--max-moves", "Stop after N moves in all", options_.max_moves)->needs(headless);
  }

  void add_race() {
    text("--with", "NAME", "Race one more: your own variant, or a combination such as doubly-grid",
         options_.with);
    CLI::Option* html =
        text("--html", "FILE", "Write a page that steps through the game", options_.html);
    html->excludes("--headless");
    move("--from", "The page's first move", options_.from)->needs(html);
    move("--to", "The page's last move", options_.to)->needs(html);
  }

 private:
  CLI::Option* value(const std::string& name, const std::string& type, const std::string& help,
                     const std::function<void(const std::string&)>& take) {
    const auto callback = [take](const CLI::results_t& results) {
      take(results.back());
      return true;
    };
    CLI::Option* option = app_.add_option(name, callback, help)->type_name(type);
    return name == "FILE" ? option : option->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
  }

  CLI::Option* text(const std::string& name, const std::string& type, const std::string& help,
                    std::optional<std::string>& target) {
    return value(name, type, help, [name, &target](const std::string& given) {
      if (given.empty() || given.starts_with("--")) {
        throw InputError(fmt::format("{} needs a name, not {}", name, quote(given)));
      }
      target = given;
    });
  }

  template <typename Target>
  CLI::Option* move(const std::string& name, const std::string& help, Target& target) {
    return value(name, "N", help, [name, &target](const std::string& given) {
      target = static_cast<std::int64_t>(parse_number(given, name, 0, INT64_MAX));
    });
  }

  void choose_classic(std::string_view variant) {
    options_.theme = Theme::classic;
    options_.overrides.rules = find_rule_set(fmt::format("classic-{}", variant));
    if (options_.overrides.rules == nullptr) {
      throw InputError(fmt::format("{} has no classic rules; choose some with --rules", variant));
    }
  }

  CLI::App& app_;
  Options& options_;
};

}  // namespace

std::string program_name(std::string_view variant) {
  return fmt::format("snake-{}", variant.empty() ? "race" : variant);
}

std::optional<Options> parse_options(std::vector<std::string> arguments, std::string_view variant) {
  const bool race = variant.empty();
  const std::string program = program_name(variant);
  CLI::App app(race ? "One game of Snake on every data structure at once, with what each costs."
                    : fmt::format("Snake, stored by the variant '{}'.", variant),
               program);
  app.allow_windows_style_options(false);
  app.footer(describe_levels() + kKeys + (race ? kKeysOfARace : ""));
  app.set_version_flag("--version", program + " " SNAKE_VERSION);
  Options options;
  Flags flags(app, options);
  flags.add_common(variant);
  if (race) {
    flags.add_race();
  }

  std::reverse(arguments.begin(), arguments.end());  // the order that CLI11 wants
  try {
    app.parse(arguments);
  } catch (const CLI::Success& help_or_version) {
    app.exit(help_or_version);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    throw InputError(fmt::format("{}; --help lists the flags", printable(error.what())));
  }
  if (options.to && *options.to < options.from) {
    throw InputError(fmt::format("--to {} comes before --from {}", *options.to, options.from));
  }
  return options;
}

GameFile load_game(const Options& options) {
  GameFile file;
  if (options.level != nullptr) {
    file = load_level(*options.level, options.overrides);
  } else {
    file = options.file ? read_game_file(*options.file, options.overrides)
                        : default_game(options.overrides);
  }
  reseed(file);
  return file;
}

void reseed(GameFile& file) {
  // A lesson that lists its moves and its food keeps seed 0, so that its counts repeat too.
  const bool scripted = !file.moves.empty() && file.food.kind != FoodPlan::Kind::random;
  if (!file.has_seed && !scripted) {
    file.setup.seed = std::random_device()();
  }
}

}  // namespace snake
