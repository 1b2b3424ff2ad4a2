// The screens and counts that the docs show, made by running the variants.
#pragma once

#include <string>

namespace snake {

// The Markdown that belongs under a page's `<!-- figure: RECIPE -->` line. The recipe is `race`,
// for the race's screen, `lists`, for list_figures.hpp, or one of those in lesson_figures.hpp and
// structure_figures.hpp.
std::string make_figure(const std::string& recipe);

// The README's picture of the memory view, as SVG.
std::string make_screenshot();

}  // namespace snake
