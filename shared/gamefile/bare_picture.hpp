// A picture with no 'board:' above it, as beginners type it and other Snake games save it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "gamefile/warnings.hpp"

namespace snake {

struct BarePicture {
  // The file with 'board:' put in and any lines for another game made into comments. Every line
  // keeps its number.
  std::string as_game_file;

  Warning if_read;    // for a game that is made from as_game_file
  Warning if_unread;  // for a game that is made from the file as it stands
};

// Nothing if the file has a `board` key, or no lines that look like a picture.
std::optional<BarePicture> find_bare_picture(std::string_view text);

}  // namespace snake
