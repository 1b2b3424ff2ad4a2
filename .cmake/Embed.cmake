# Writes the C++ file that defines embedded_files() of shared/page/embedded.hpp:
#   cmake -P Embed.cmake OUTPUT GROUP NAME PATH [GROUP NAME PATH]...
# EMBED_AS in the environment gives that function another name.
set(function embedded_files)
if(DEFINED ENV{EMBED_AS})
  set(function "$ENV{EMBED_AS}")
endif()
set(arrays "")
set(entries "")
math(EXPR last "${CMAKE_ARGC} - 3")
foreach(group RANGE 4 ${last} 3)
  math(EXPR name "${group} + 1")
  math(EXPR path "${group} + 2")
  file(READ "${CMAKE_ARGV${path}}" hex HEX)
  string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${hex}")
  string(APPEND arrays "const char kFile${group}[] = {${bytes}0};\n")
  string(APPEND entries
         "{\"${CMAKE_ARGV${group}}\", \"${CMAKE_ARGV${name}}\", kFile${group}},\n")
endforeach()
file(WRITE "${CMAKE_ARGV3}" "#include \"page/embedded.hpp\"
namespace snake {
${arrays}const EmbeddedFile kFiles[] = {
${entries}};
std::span<const EmbeddedFile> ${function}() { return kFiles; }
}
")
