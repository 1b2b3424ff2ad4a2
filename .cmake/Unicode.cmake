# snake::unicode is headers alone: utfcpp, and a table that is made from utf8proc.
# Debian installs no CMake package for utf8proc, and utfcpp's differs from version to version.

if(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
  message(FATAL_ERROR "A cross-build needs -DSNAKE_HEADERS; see docs/platforms.md")
endif()

find_path(SNAKE_UTFCPP_HEADERS utf8/checked.h PATH_SUFFIXES utf8cpp)
set(utfcpp_headers "${SNAKE_UTFCPP_HEADERS}")
if(NOT utfcpp_headers)
  # Its own CMakeLists.txt would add its headers to our packages, so that is not read.
  snake_fetch(utfcpp SOURCE_SUBDIR source
    URL https://github.com/nemtrif/utfcpp/archive/refs/tags/v4.0.6.tar.gz
    SHA256 6920a6a5d6a04b9a89b2a89af7132f8acefd46e0c2a7b190350539e9213816c0)
  FetchContent_GetProperties(utfcpp SOURCE_DIR folder)
  set(utfcpp_headers "${folder}/source")
endif()

find_path(SNAKE_UTF8PROC_HEADERS utf8proc.h)
find_library(SNAKE_UTF8PROC utf8proc)
if(SNAKE_UTF8PROC_HEADERS AND SNAKE_UTF8PROC)
  add_library(utf8proc UNKNOWN IMPORTED)
  set_target_properties(utf8proc PROPERTIES IMPORTED_LOCATION "${SNAKE_UTF8PROC}"
                        INTERFACE_INCLUDE_DIRECTORIES "${SNAKE_UTF8PROC_HEADERS}")
else()
  set(UTF8PROC_INSTALL OFF CACHE BOOL "")
  snake_fetch(utf8proc
    URL https://github.com/JuliaStrings/utf8proc/archive/refs/tags/v2.11.3.tar.gz
    SHA256 abfed50b6d4da51345713661370290f4f4747263ee73dc90356299dfc7990c78)
endif()

set(tables "${PROJECT_BINARY_DIR}/tables")
file(MAKE_DIRECTORY "${tables}/utf8proc_tables")
add_executable(list_widths "${CMAKE_CURRENT_LIST_DIR}/list_widths.cpp")
target_link_libraries(list_widths PRIVATE utf8proc snake_warnings)
set_target_properties(list_widths PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${tables}")
add_custom_command(OUTPUT "${tables}/utf8proc_tables/widths.inc" VERBATIM
                   COMMAND list_widths "${tables}/utf8proc_tables/widths.inc" DEPENDS list_widths)
add_custom_target(snake_widths DEPENDS "${tables}/utf8proc_tables/widths.inc")

add_library(snake::unicode INTERFACE IMPORTED)
target_include_directories(snake::unicode INTERFACE "${utfcpp_headers}" "${tables}")
add_dependencies(snake::unicode snake_widths)
