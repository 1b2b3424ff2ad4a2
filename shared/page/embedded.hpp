#pragma once

#include <span>
#include <string_view>

namespace snake {

// A file that is built into a program (see .cmake/Embed.cmake), so that an installed copy needs
// none beside it and shows the very source that it was compiled from.
struct EmbeddedFile {
  std::string_view
      group;  // "core", "racer", "choice", "guest", "document", or a web file's extension
  std::string_view name;
  std::string_view text;
};

// The racers are in the order in which they are shown.
std::span<const EmbeddedFile> embedded_files();

// The files of web/, with main.js last, and then those of document/.
std::span<const EmbeddedFile> web_files();

// The text of one of them, by its name.
std::string_view web_file(std::string_view name);

}  // namespace snake
