// Takes the place of sanitized.cpp where there is no AddressSanitizer.
#include "harness/watch.hpp"

const snake::grader::Sanitizer& snake::grader::sanitizer() {
  static constexpr Sanitizer kNoHooks{};
  return kNoHooks;
}
