// Comes before a student's code when its cost is measured, if that code prints. The prints then do
// nothing, so the compiler drops them, and with them any loop that was only there to print.
#pragma once

#include <cstdio>
#include <iostream>

namespace std {

struct SnakeSilentStream : ostream {
  SnakeSilentStream() : ostream(nullptr) {}

  template <typename Value>
  SnakeSilentStream& operator<<(const Value& /*value*/) {
    return *this;
  }
  SnakeSilentStream& operator<<(ostream& (* /*manipulator*/)(ostream&)) { return *this; }
};

inline SnakeSilentStream snake_silent_stream;

template <typename... Values>
int snake_silent_print(const Values&... /*values*/) {
  return 0;
}

}  // namespace std

using std::snake_silent_print;  // NOLINT(misc-unused-using-decls): the student's code uses it

#define cout snake_silent_stream
#define cerr snake_silent_stream
#define clog snake_silent_stream
#define printf snake_silent_print
#define fprintf snake_silent_print
#define puts snake_silent_print
#define fputs snake_silent_print
#define fflush snake_silent_print
#undef putchar
#define putchar snake_silent_print
