// What SNAKE_REGISTER asks the compiler about a variant's class, to name a mistake in plain words.
#pragma once

#include <span>
#include <type_traits>
#include <vector>

#include "core/snake.hpp"

namespace snake::inspection {

template <typename Class>
constexpr bool kDerives = std::is_convertible_v<Class*, Snake*>;

// A class is abstract while one of the six functions is not overridden.
template <typename Class>
constexpr bool kIncomplete = (kDerives<Class> && std::is_abstract_v<Class>);

template <typename Class>
constexpr bool kConstructible =
    std::is_constructible_v<Class, const Arena&, std::span<const Cell>&>;

// Only complete classes are asked for their constructor, because no other can be constructed.
template <typename Class>
constexpr bool kLacksConstructor = (kDerives<Class> && !kIncomplete<Class> &&
                                    !kConstructible<Class>);

// Picks the member function of this type from those of one name, and gives its class.
template <typename Function, typename Owner>
Owner* owner(Function Owner::*function);

// What is wrong with one function. A private function cannot be seen, so it has no fault.
enum class Fault : unsigned char { none, missing, not_const, different };

// Defines NAME_fault<Class>(). TYPE is the function's type without its CONST.
#define SNAKE_INSPECT(NAME, TYPE, CONST)                                   \
  template <typename Class>                                                \
  constexpr Fault NAME##_fault() {                                         \
    if constexpr (!kIncomplete<Class>) {                                   \
      return Fault::none;                                                  \
    } else if constexpr (requires { owner<TYPE CONST>(&Class::NAME); }) {  \
      using Owner = decltype(owner<TYPE CONST>(&Class::NAME));             \
      return std::is_same_v<Owner, Snake*> ? Fault::missing : Fault::none; \
    } else if constexpr (requires { owner<TYPE>(&Class::NAME); }) {        \
      return Fault::not_const;                                             \
    } else {                                                               \
      return requires { &Class::NAME; }                                    \
      ? Fault::different : Fault::none;                                    \
    }                                                                      \
  }

// NOLINTBEGIN(bugprone-macro-parentheses)
SNAKE_INSPECT(at, Tile(Cell), const)
SNAKE_INSPECT(tail, Cell(), const)
SNAKE_INSPECT(move_to, void(Cell), )
SNAKE_INSPECT(grow_to, void(Cell), )
SNAKE_INSPECT(put_food, void(Cell), )
SNAKE_INSPECT(segments, std::vector<Cell>(), const)
// NOLINTEND(bugprone-macro-parentheses)
#undef SNAKE_INSPECT

// A function is wrong, but it is none of those that can be seen.
template <typename Class>
constexpr bool kHasHiddenFault =
    (kIncomplete<Class> && at_fault<Class>() == Fault::none && tail_fault<Class>() == Fault::none &&
     move_to_fault<Class>() == Fault::none && grow_to_fault<Class>() == Fault::none &&
     put_food_fault<Class>() == Fault::none && segments_fault<Class>() == Fault::none);

// As a function, it keeps the compiler from explaining the comparison.
constexpr bool differ(Fault a, Fault b) { return a != b; }

}  // namespace snake::inspection

// With this, g++ reports a failed assertion on the variant's own line, and not in these macros.
#ifdef __GNUC__
#pragma GCC system_header
#endif

#define SNAKE_FREE_OF(Class, NAME, FAULT)                                 \
  ::snake::inspection::differ(::snake::inspection::NAME##_fault<Class>(), \
                              ::snake::inspection::Fault::FAULT)

#define SNAKE_REQUIRE_FUNCTION(Class, NAME, DECLARATION)                           \
  static_assert(SNAKE_FREE_OF(Class, NAME, missing),                               \
                "SNAKE: " #Class " has no " #NAME "(). Add: " DECLARATION);        \
  static_assert(SNAKE_FREE_OF(Class, NAME, not_const),                             \
                "SNAKE: " #NAME "() needs const at its end. Write: " DECLARATION); \
  static_assert(SNAKE_FREE_OF(Class, NAME, different),                             \
                "SNAKE: " #NAME "() is not declared as it is in Snake. Write: " DECLARATION)

#define SNAKE_REQUIRE_VARIANT(Class)                                                      \
  static_assert(::snake::inspection::kDerives<Class>,                                     \
                "SNAKE: " #Class " must derive publicly from Snake. Write: class " #Class \
                " final : public Snake");                                                 \
  SNAKE_REQUIRE_FUNCTION(Class, at, "Tile at(Cell cell) const override");                 \
  SNAKE_REQUIRE_FUNCTION(Class, tail, "Cell tail() const override");                      \
  SNAKE_REQUIRE_FUNCTION(Class, move_to, "void move_to(Cell target) override");           \
  SNAKE_REQUIRE_FUNCTION(Class, grow_to, "void grow_to(Cell target) override");           \
  SNAKE_REQUIRE_FUNCTION(Class, put_food, "void put_food(Cell cell) override");           \
  SNAKE_REQUIRE_FUNCTION(Class, segments, "std::vector<Cell> segments() const override"); \
  static_assert(!::snake::inspection::kHasHiddenFault<Class>,                             \
                "SNAKE: a function of " #Class                                            \
                " is not declared as it is in Snake. Put override after at(), tail(), "   \
                "move_to(), grow_to(), put_food() and segments(), to see which");         \
  static_assert(!::snake::inspection::kLacksConstructor<Class>,                           \
                "SNAKE: " #Class " needs a public constructor. Write: " #Class            \
                "(const Arena& arena, std::span<const Cell> body) : Snake(arena)")
