// The screens and counts that the docs show, made by running the variants.
#pragma once

#include <string>

namespace snake {

// The Markdown that belongs under a page's `<!-- figure: RECIPE -->` line:
//   trace VARIANT EXAMPLE MOVE   the memory view after that move, and what each call cost
//   costs VARIANT                what each operation costs at three lengths
//   race                         the race's screen
std::string make_figure(const std::string& recipe);

// The README's picture of the memory view, as SVG.
std::string make_screenshot();

}  // namespace snake
