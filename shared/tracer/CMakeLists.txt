# The tracer builds a student's file as the checker does, so it exists only where the checker does.
if(NOT TARGET snake-check)
  return()
endif()

add_library(snake_trace_driver OBJECT driver/heap_log.cpp driver/main.cpp driver/watched_snake.cpp)
target_link_libraries(snake_trace_driver PRIVATE snake_conformance snake_warnings)
target_compile_definitions(snake_trace_driver PRIVATE
                           SNAKE_HAS_SANITIZERS=$<BOOL:${SNAKE_HAS_SANITIZERS}>)
# Without symbols, a debugger's `step` passes over the driver.
target_compile_options(snake_trace_driver PRIVATE -O1 -g0)
set(driver_objects "$<JOIN:$<TARGET_OBJECTS:snake_trace_driver>,\n>")

set(flags -g2 -fno-omit-frame-pointer)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # See __cyg_profile_func_enter in driver/watched_snake.hpp.
  list(APPEND flags -finstrument-functions -finstrument-functions-exclude-file-list=/include/,/core/)
else()
  list(APPEND flags -fstandalone-debug)
endif()
# A known byte in each local shows that it has not been set.
include(CheckCXXCompilerFlag)
set(CMAKE_REQUIRED_QUIET ON)
check_cxx_compiler_flag(-ftrivial-auto-var-init=pattern SNAKE_CAN_FILL_LOCALS)
if(SNAKE_CAN_FILL_LOCALS)
  list(APPEND flags -ftrivial-auto-var-init=pattern)
endif()
list(JOIN flags "\n" flags)

file(READ trace_toolchain.hpp.in toolchain)
string(CONFIGURE "${toolchain}" toolchain @ONLY)
file(GENERATE OUTPUT "$<CONFIG>/trace_toolchain.hpp" CONTENT "${toolchain}"
     CONDITION $<COMPILE_LANGUAGE:CXX>)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS trace_toolchain.hpp.in)

add_executable(snake-trace debug.cpp debugger.cpp main.cpp replay.cpp trace.cpp)
target_include_directories(snake-trace PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/$<CONFIG>")
target_link_libraries(snake-trace PRIVATE snake_checker snake_gamefile snake_page_html CLI11::CLI11
                                          nlohmann_json::nlohmann_json snake_warnings)
# It spends its time waiting for other programs, and a student waits for it to compile.
target_compile_options(snake-trace PRIVATE -O0)
add_dependencies(snake-trace snake_trace_driver snake_runner_parts snake-check)
