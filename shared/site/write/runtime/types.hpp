// Describes a student's types as the compiler sees them, for wide_sizes.cpp.
#pragma once

#include <cstddef>
#include <ios>
#include <type_traits>
#include <typeinfo>

namespace snake::browser {

struct Layout;

struct Type {
  std::size_t size = 0;
  std::size_t alignment = 1;
  bool is_word = false;  // a pointer, a long or a size_t: 4 bytes here, and 8 natively
  bool is_polymorphic = false;
  Type (*target)() = nullptr;                            // of a pointer
  Type (*element)() = nullptr;                           // of an array
  void (*list_members)(Layout&, const void*) = nullptr;  // of a class, given one object
};

void note_snake_type(Type (*type)(), const std::type_info& identity);

// For a reference, `declared` ends in '&', and the rest describes what it refers to.
void add_member(Layout& layout, const char* declared, const void* address, const Type& type);
void add_bit_field(Layout& layout, std::size_t bits);

#ifdef __wasm__
#pragma clang attribute push([[clang::no_sanitize("address", "coverage", "undefined")]], \
                             apply_to = function)

template <typename T>
Type type_of();

// __builtin_dump_struct calls these as it would call printf(): with a format, an indent, and a
// member's type, name and value. In place of a value that has no format, it gives the address.
inline void visit(Layout& /*layout*/, const char* /*format*/, const char* /*indent*/ = nullptr,
                  const char* /*declared*/ = nullptr, const char* /*name*/ = nullptr) {}

template <typename Value>
void visit(Layout& layout, const char* /*format*/, const char* /*indent*/, const char* declared,
           const char* /*name*/, Value&& value) {
  if constexpr (std::is_lvalue_reference_v<Value>) {
    add_member(layout, declared, (const void*)&value, type_of<std::remove_cvref_t<Value>>());
  } else {
    add_member(layout, declared, (const void*)value,
               type_of<std::remove_cv_t<std::remove_pointer_t<Value>>>());
  }
}

template <typename Value>
void visit(Layout& layout, const char* /*format*/, const char* /*indent*/, const char* /*declared*/,
           const char* /*name*/, std::size_t bits, Value /*value*/) {
  add_bit_field(layout, bits);
}

template <typename Class>
void list_members(Layout& layout, const void* object) {
  __builtin_dump_struct(static_cast<const Class*>(object), ::snake::browser::visit, layout);
}

template <typename T>
Type type_of() {
  Type type;
  if constexpr (std::is_object_v<T> && requires { sizeof(T); }) {
    type.size = sizeof(T);
    type.alignment = alignof(T);
    if constexpr (std::is_pointer_v<T>) {
      type.is_word = true;
      type.target = type_of<std::remove_cv_t<std::remove_pointer_t<T>>>;
    } else if constexpr (std::is_array_v<T>) {
      type.element = type_of<std::remove_cv_t<std::remove_extent_t<T>>>;
    } else if constexpr (!std::is_class_v<T>) {
      type.is_word = std::is_same_v<T, long> || std::is_same_v<T, unsigned long>;
    } else if constexpr (std::is_empty_v<T>) {
      type.size = 0;
    } else if constexpr (!std::is_base_of_v<std::ios_base, T>) {
      type.is_polymorphic = std::is_polymorphic_v<T>;
      type.list_members = list_members<T>;
    }
  }
  return type;
}

#pragma clang attribute pop
#endif

}  // namespace snake::browser
