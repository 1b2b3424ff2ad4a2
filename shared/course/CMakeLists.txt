snake_add_module(command SOURCES check_one.cpp command.cpp
  PUBLIC snake_checker snake_feedback snake_exercise)
snake_compile_quickly(snake_command)

function(snake_add_course_program target)
  add_executable(${target} ${ARGN})
  target_link_libraries(${target} PRIVATE snake_command CLI11::CLI11 snake_warnings)
  target_compile_definitions(${target} PRIVATE SNAKE_VERSION="${PROJECT_VERSION}")
  target_compile_options(${target} PRIVATE -O0)
  add_dependencies(${target} snake_harness_files)
endfunction()

# Make would compile a program's own source only after all of its libraries, on one core.
add_library(snake_check_main OBJECT check_main.cpp)
target_link_libraries(snake_check_main PRIVATE snake_command CLI11::CLI11 snake_warnings)
target_compile_definitions(snake_check_main PRIVATE SNAKE_VERSION="${PROJECT_VERSION}")
target_compile_options(snake_check_main PRIVATE -Og)
snake_add_course_program(snake-check $<TARGET_OBJECTS:snake_check_main>)

# Only a lecturer's commands need libarchive, and ./run installs it for them. Homebrew keeps its
# copy off the usual paths.
if(APPLE)
  list(APPEND CMAKE_PREFIX_PATH /opt/homebrew/opt/libarchive /usr/local/opt/libarchive)
endif()
find_package(LibArchive QUIET)
if(LibArchive_FOUND AND TARGET snake_markdown)
  add_subdirectory(class)
  snake_add_course_program(snake-course course_main.cpp)
  target_link_libraries(snake-course PRIVATE snake_class)
  include(packing.cmake)
endif()
