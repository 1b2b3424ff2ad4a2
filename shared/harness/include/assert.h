// Stands in front of the C library's <assert.h> when a student's code is marked. An assert then
// never costs marks: it is evaluated only where the harness asks for that, and it stops nothing.
#pragma GCC system_header
#include_next <assert.h>

#ifndef NDEBUG
extern "C" bool snake_evaluates_asserts();
extern "C" void snake_assert_failed(const char* file, int line);

#undef assert
#define assert(...)                                                   \
  (__builtin_is_constant_evaluated() || !snake_evaluates_asserts() || \
           static_cast<bool>(__VA_ARGS__)                             \
       ? void()                                                       \
       : snake_assert_failed(__FILE__, __LINE__))
#endif
