// Things in a valid game file that are probably not what its author meant.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "gamefile/gamefile.hpp"

namespace snake {

struct Warning {
  int line;
  std::string cause;
};

// "FILE:LINE: warning: cause".
std::string format_warning(std::string_view file, const Warning& warning);

// For a line that is read as a title.
void warn_if_meant_as_a_key(std::string_view text, int line, std::vector<Warning>& warnings);

// A heading into the neck, or a winning length that is reached already. A line is 0 if the file
// lacks that key.
void warn_about_start(const GameFile& file, int heading_line, int win_length_line,
                      std::vector<Warning>& warnings);

// Food that can land in a sealed room or a dead end. `line_of` gives a cell's line in the picture.
void warn_about_traps(const GameFile& file, const std::function<int(Cell)>& line_of,
                      std::vector<Warning>& warnings);

}  // namespace snake
