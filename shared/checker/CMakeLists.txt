# The checker starts POSIX processes, and brings its own sanitizers to a student's file.
if(NOT UNIX OR SNAKE_SANITIZE)
  return()
endif()

add_library(snake_runner OBJECT runner/main.cpp runner/measure.cpp)
add_library(snake_runner_hooks OBJECT runner/sanitized.cpp)
foreach(target snake_runner snake_runner_hooks)
  target_link_libraries(${target} PRIVATE snake_conformance snake_warnings)
endforeach()

# The checker calls the compiler itself, so a student's file is never a part of this build.
separate_arguments(own_flags UNIX_COMMAND "${CMAKE_CXX_FLAGS} ${CMAKE_EXE_LINKER_FLAGS}")
set(compile "${CMAKE_CXX_COMPILER}" ${own_flags} -std=c++20 -Wall -Wextra -Wno-unused-parameter
            "-I${PROJECT_SOURCE_DIR}/shared")
if(APPLE AND CMAKE_OSX_SYSROOT)
  list(APPEND compile -isysroot "${CMAKE_OSX_SYSROOT}")
endif()
list(APPEND compile "$<IF:$<CXX_COMPILER_ID:GNU>,-fmax-errors=3,-ferror-limit=3>")
set(checking -O0 -g1 -DSNAKE_COUNTED -D_GLIBCXX_ASSERTIONS)
set(measuring -O2)
set(heap_hooks "")
set(link "$<JOIN:$<TARGET_OBJECTS:snake_runner>,\n>")
foreach(library snake_conformance snake_gamefile snake_game snake_support snake_core)
  list(APPEND link "$<TARGET_FILE:${library}>")
endforeach()
get_target_property(fmt_type fmt::fmt TYPE)
if(NOT fmt_type STREQUAL INTERFACE_LIBRARY)
  list(APPEND link "$<TARGET_LINKER_FILE:fmt::fmt>" -Xlinker -rpath -Xlinker
                   "$<TARGET_FILE_DIR:fmt::fmt>")
endif()

include(CheckCXXSourceCompiles)
set(CMAKE_REQUIRED_FLAGS -fsanitize=address,undefined)
set(CMAKE_REQUIRED_QUIET ON)
check_cxx_source_compiles("int main() {}" SNAKE_HAS_SANITIZERS)
if(SNAKE_HAS_SANITIZERS)
  # Older sanitizers cannot start if a new Linux kernel loads the program at a random address.
  list(APPEND checking -fsanitize=address,undefined -fno-sanitize-recover=all
                       "$<$<PLATFORM_ID:Linux>:-no-pie>")
  set(heap_hooks "$<TARGET_OBJECTS:snake_runner_hooks>")
endif()

foreach(words compile checking measuring link)
  list(JOIN ${words} "\n" ${words})
endforeach()
file(READ toolchain.hpp.in toolchain)
string(CONFIGURE "${toolchain}" toolchain @ONLY)
file(GENERATE OUTPUT "$<CONFIG>/toolchain.hpp" CONTENT "${toolchain}" TARGET snake_runner
     CONDITION $<COMPILE_LANGUAGE:CXX>)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS toolchain.hpp.in)

find_package(Threads REQUIRED)
add_executable(snake-check
  check.cpp cost.cpp exercise.cpp ../course/grade.cpp ../course/gradescope.cpp
  ../course/main.cpp report.cpp submission.cpp system.cpp task.cpp)
target_include_directories(snake-check PRIVATE "${PROJECT_SOURCE_DIR}/shared" "${CMAKE_CURRENT_BINARY_DIR}/$<CONFIG>")
target_compile_definitions(snake-check PRIVATE SNAKE_VERSION="${PROJECT_VERSION}"
                                               SNAKE_BUILD_DIR="${PROJECT_BINARY_DIR}")
target_link_libraries(snake-check PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json snake_support
                                          Threads::Threads snake_warnings)
# It spends its time waiting for other programs, and a student waits for it to compile.
target_compile_options(snake-check PRIVATE -O0)
add_dependencies(snake-check snake_runner snake_runner_hooks snake_conformance)
