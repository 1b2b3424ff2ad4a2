#pragma once

#include <string>

#include "console/canvas.hpp"

namespace console {

// What a terminal can show.
struct Abilities {
  bool color = true;
  bool unicode = true;

  // Whether symbols and box lines are one column wide. East Asian terminals make them two.
  bool narrow_symbols = true;
};

// Remembers what a terminal shows, so that a new frame costs only what changed.
class Screen {
 public:
  explicit Screen(Abilities abilities = {}) : abilities_(abilities) {}

  // The bytes that turn the last frame into this one; none if they are the same. Only the first
  // frame, one of another size, and one after forget() clear the terminal.
  std::string update(Canvas frame);

  // Call when something else may have drawn on the terminal.
  void forget() { known_ = false; }

 private:
  void write_style(std::string& bytes, Style style);

  Abilities abilities_;
  Canvas shown_;
  Style style_;
  bool known_ = false;
};

}  // namespace console
