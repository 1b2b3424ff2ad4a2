// Comes before a student's code in the page, and is compiled when the site is built.
#pragma once

// A failed check of the standard library says what failed, and no longer just stops the program.
extern "C" void snake_library_check_failed(const char* message);
#define _LIBCPP___ASSERTION_HANDLER
#define _LIBCPP_ASSERTION_HANDLER(message) snake_library_check_failed(message)

// The native checker adds these after a first attempt has failed. Here one attempt must do.
#include "submission/stand-ins/usual-headers.h"
#define main students_main

#include "core/variant.hpp"
#include "site/write/runtime/types.hpp"

namespace snake {

// What SNAKE_REGISTER makes here. It also says what the class holds.
template <typename Class, Build kBuild>
struct DescribedRegistration : Registration<Class, kBuild> {
  explicit DescribedRegistration(std::string_view name) : Registration<Class, kBuild>(name) {
    browser::note_snake_type(browser::type_of<Class>, typeid(Class));
  }
};

}  // namespace snake

#define Registration DescribedRegistration
