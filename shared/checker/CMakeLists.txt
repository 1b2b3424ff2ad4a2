# The checker starts POSIX processes, and brings its own sanitizers to a student's file.
if(NOT UNIX OR SNAKE_SANITIZE)
  return()
endif()

# What a student's code is linked with. Its main() is in the library.
snake_add_module(runner
  SOURCES protocol.cpp runner/isolation.cpp runner/main.cpp runner/measure_heap.cpp
          runner/measure_time.cpp runner/tests.cpp runner/touring_snake.cpp runner/watched_snake.cpp
  PUBLIC snake_conformance)
target_compile_options(snake_runner PRIVATE -O1)
add_library(snake_runner_hooks OBJECT runner/sanitized.cpp)
target_link_libraries(snake_runner_hooks PRIVATE snake_conformance snake_warnings)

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
set(runner "$<TARGET_FILE:snake_runner>")

# The objects of core/ are named one by one. From a library, Apple's linker would take the counting
# operator new too, which the sanitized program must not have.
set(core_objects "$<TARGET_OBJECTS:snake_core>")
set(plain_heap "$<FILTER:${core_objects},INCLUDE,new_delete\\.cpp>")
set(checking_heap "${plain_heap}")
set(libraries "$<JOIN:$<FILTER:${core_objects},EXCLUDE,new_delete\\.cpp>,\n>")
foreach(library snake_conformance snake_gamefile snake_game snake_support)
  list(APPEND libraries "$<TARGET_FILE:${library}>")
endforeach()
list(APPEND libraries -pthread)
get_target_property(fmt_type fmt::fmt TYPE)
if(NOT fmt_type STREQUAL INTERFACE_LIBRARY)
  list(APPEND libraries "$<TARGET_LINKER_FILE:fmt::fmt>" -Xlinker -rpath -Xlinker
                        "$<TARGET_FILE_DIR:fmt::fmt>")
endif()

include(CheckCXXSourceCompiles)
set(CMAKE_REQUIRED_QUIET ON)

# libc++ checks an index only when asked to, and the way to ask has changed twice.
if(CMAKE_CXX_COMPILER_ID MATCHES Clang)
  foreach(version 18 15 4)
    check_cxx_source_compiles("#include <version>
      static_assert(_LIBCPP_VERSION >= ${version}0000 || (${version} == 4 && _LIBCPP_VERSION));
      int main() {}" SNAKE_HAS_LIBCXX_${version})
  endforeach()
  if(SNAKE_HAS_LIBCXX_18)
    list(APPEND checking -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE)
  elseif(SNAKE_HAS_LIBCXX_15)
    list(APPEND checking -D_LIBCPP_ENABLE_ASSERTIONS=1)
  elseif(SNAKE_HAS_LIBCXX_4)
    list(APPEND checking -D_LIBCPP_DEBUG=0)
  endif()
endif()

set(CMAKE_REQUIRED_FLAGS -fsanitize=address,undefined)
check_cxx_source_compiles("int main() {}" SNAKE_HAS_SANITIZERS)
if(SNAKE_HAS_SANITIZERS)
  list(APPEND checking -fsanitize=address,undefined -fno-sanitize-recover=all)
  # Older sanitizers cannot start if a new Linux kernel loads the program at a random address.
  list(APPEND libraries "$<$<PLATFORM_ID:Linux>:-no-pie>")
  set(checking_heap "$<TARGET_OBJECTS:snake_runner_hooks>")
endif()

foreach(words compile checking measuring libraries)
  list(JOIN ${words} "\n" ${words})
endforeach()
file(READ toolchain.hpp.in toolchain)
string(CONFIGURE "${toolchain}" toolchain @ONLY)
file(GENERATE OUTPUT "$<CONFIG>/toolchain.hpp" CONTENT "${toolchain}" TARGET snake_runner
     CONDITION $<COMPILE_LANGUAGE:CXX>)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS toolchain.hpp.in)

find_package(Threads REQUIRED)
snake_add_module(checker
  SOURCES check.cpp compile.cpp cost.cpp marks.cpp protocol.cpp report.cpp runner_process.cpp
          source_text.cpp stages.cpp structure.cpp submission.cpp system.cpp
          explain/compile_errors.cpp explain/fault.cpp explain/sanitizer_report.cpp
  PUBLIC snake_conformance Threads::Threads
  PRIVATE nlohmann_json::nlohmann_json)
target_include_directories(snake_checker PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/$<CONFIG>")
# It spends its time waiting for other programs, and a student waits for it to compile.
target_compile_options(snake_checker PRIVATE -O0)

# A program that builds a student's code depends on this.
add_custom_target(snake_runner_parts)
add_dependencies(snake_runner_parts snake_runner snake_runner_hooks snake_conformance snake_gamefile
                 snake_game snake_support snake_core)
