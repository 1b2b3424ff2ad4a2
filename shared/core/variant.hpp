// The one header that a variant includes: the Snake interface, Tracked, and SNAKE_REGISTER.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "core/snake.hpp"
#include "core/tracked.hpp"

namespace snake {

enum class Build : std::uint8_t { plain, counted };

// One build of one variant that is linked into this program.
struct Variant {
  std::string_view name;
  Build build;
  std::unique_ptr<Snake> (*make)(const Arena& arena, std::span<const Cell> body);
};

// Every registered variant, by name and then build.
const std::vector<Variant>& variants();

// Throws std::invalid_argument if this program was not linked with it.
const Variant& find_variant(std::string_view name, Build build);

void register_variant(const Variant& variant);

template <typename Class>
struct Registration {
  Registration(std::string_view name, Build build) { register_variant({name, build, &make}); }

  static std::unique_ptr<Snake> make(const Arena& arena, std::span<const Cell> body) {
    return std::make_unique<Class>(arena, body);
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

// Ends a variant's file. The class belongs in an anonymous namespace: its two builds are linked
// into one test program, and with a shared name the linker would silently keep only one.
#define SNAKE_REGISTER(Class) \
  const ::snake::Registration<Class> kRegistration(SNAKE_NAME, SNAKE_BUILD)
