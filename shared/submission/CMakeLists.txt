# The recipe calls the compiler itself, so a student's file need not be a part of this build.
separate_arguments(own_flags UNIX_COMMAND "${CMAKE_CXX_FLAGS} ${CMAKE_EXE_LINKER_FLAGS}")
set(SNAKE_COMPILER_WORDS "${CMAKE_CXX_COMPILER}" ${own_flags} -std=c++20 -Wall -Wextra
                         -Wno-unused-parameter)
if(APPLE AND CMAKE_OSX_SYSROOT)
  list(APPEND SNAKE_COMPILER_WORDS -isysroot "${CMAKE_OSX_SYSROOT}")
endif()
set(SNAKE_COMPILER_WORDS "${SNAKE_COMPILER_WORDS}" PARENT_SCOPE)

set(libraries -pthread ${SNAKE_HARNESS_LINK_FLAGS})
get_target_property(fmt_type fmt::fmt TYPE)
if(NOT fmt_type MATCHES "INTERFACE_LIBRARY|STATIC_LIBRARY")
  list(APPEND libraries "$<TARGET_FILE:fmt::fmt>" -Xlinker -rpath -Xlinker "$<TARGET_FILE_DIR:fmt::fmt>")
endif()

# With clang, CMake prefers LLVM's tools. Its linker lacks a flag that the recipe needs, and its
# objcopy makes a system call that the sandbox forbids.
set(linker "${CMAKE_LINKER}")
set(objcopy "${CMAKE_OBJCOPY}")
if(CMAKE_SYSTEM_NAME STREQUAL Linux AND CMAKE_CXX_COMPILER_ID MATCHES Clang)
  find_program(SNAKE_GNU_LINKER NAMES ld.bfd ld)
  find_program(SNAKE_GNU_OBJCOPY objcopy)
  set(linker "${SNAKE_GNU_LINKER}")
  set(objcopy "${SNAKE_GNU_OBJCOPY}")
endif()

file(READ toolchain.hpp.in toolchain)
string(CONFIGURE "${toolchain}" toolchain @ONLY)
file(GENERATE OUTPUT "$<CONFIG>/toolchain.hpp" CONTENT "${toolchain}" CONDITION $<COMPILE_LANGUAGE:CXX>)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS toolchain.hpp.in)

snake_add_module(submission SOURCES places.cpp recipe.cpp submission.cpp PUBLIC snake_process)
target_include_directories(snake_submission PUBLIC "${CMAKE_CURRENT_BINARY_DIR}/$<CONFIG>")
snake_compile_quickly(snake_submission)

if(UNIX)
  add_executable(snake-recipe recipe_main.cpp)
  target_link_libraries(snake-recipe PRIVATE snake_submission snake_warnings)
  set_property(TARGET snake-recipe PROPERTY RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/recipe>")
  snake_compile_quickly(snake-recipe)
endif()
