// The one header that a variant includes: the Snake interface, Tracked, and SNAKE_REGISTER.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "core/inspection.hpp"
#include "core/snake.hpp"
#include "core/stepping.hpp"
#include "core/tracked.hpp"

namespace snake {

enum class Build : std::uint8_t { plain, counted };

// One build of one variant that is linked into this program.
struct Variant {
  std::string_view name;
  Build build;
  std::unique_ptr<Snake> (*make)(const Arena& arena, std::span<const Cell> body);
  stepping::Runner runner = stepping::run_any_snake;  // for the snakes that `make` gives
};

// Every registered variant, by name and then build.
const std::vector<Variant>& variants();

// Throws std::invalid_argument if this program was not linked with it.
const Variant& find_variant(std::string_view name, Build build);

void register_variant(const Variant& variant);

// For a class with a mistake this does nothing, so that SNAKE_REGISTER's sentence stands alone.
template <typename Class, Build kBuild = Build::plain>
struct Registration {
  explicit Registration([[maybe_unused]] std::string_view name) {
    if constexpr (inspection::kDerives<Class> && inspection::kConstructible<Class>) {
      register_variant({name, kBuild, &make, runner()});
    }
  }

  static std::unique_ptr<Snake> make(const Arena& arena, std::span<const Cell> body) {
    return std::make_unique<Class>(arena, body);
  }

  // The checker and the tracer define SNAKE_VIRTUAL_CALLS_ONLY. They count and follow the code in
  // the variant's object file, which must then hold none of the game's.
  static stepping::Runner runner() {
#ifndef SNAKE_VIRTUAL_CALLS_ONLY
    // Private functions can be called only through Snake.
    if constexpr (requires(Snake & base, Cell cell) {
                    static_cast<const Class&>(base).at(cell);
                    static_cast<Class&>(base).move_to(cell);
                  }) {
      return stepping::make_plain_moves<Class, kBuild == Build::counted>;
    }
#endif
    return stepping::run_any_snake;
  }
};

}  // namespace snake

// The build names a variant after its folder.
#ifndef SNAKE_NAME
#define SNAKE_NAME "unnamed"
#endif

#ifdef SNAKE_COUNTED
#define SNAKE_BUILD ::snake::Build::counted
#else
#define SNAKE_BUILD ::snake::Build::plain
#endif

#ifdef __GNUC__
#pragma GCC system_header  // as in inspection.hpp
#endif

// Ends a variant's file. The class belongs in an anonymous namespace: its two builds are linked
// into one test program, and with a shared name the linker would silently keep only one.
#define SNAKE_REGISTER(Class)   \
  SNAKE_REQUIRE_VARIANT(Class); \
  const ::snake::Registration<Class, SNAKE_BUILD> kRegistration(SNAKE_NAME)
