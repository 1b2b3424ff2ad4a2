add_library(snake_trace_driver OBJECT driver/heap_log.cpp driver/main.cpp driver/watched_snake.cpp)
target_link_libraries(snake_trace_driver PRIVATE snake_conformance snake_warnings)
target_compile_definitions(snake_trace_driver PRIVATE
                           SNAKE_HAS_SANITIZERS=$<BOOL:${SNAKE_HAS_SANITIZERS}>)
# Without symbols, a debugger's `step` passes over the driver.
target_compile_options(snake_trace_driver PRIVATE -O1 -g0)
snake_prelink(tracing $<TARGET_OBJECTS:snake_trace_driver>
              "$<FILTER:$<TARGET_OBJECTS:snake_core>,EXCLUDE,new_delete\\.cpp>")
add_dependencies(snake_tracing_library snake_trace_driver)

set(flags -g2 -fno-omit-frame-pointer)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # See __cyg_profile_func_enter in driver/watched_snake.hpp.
  list(APPEND flags -finstrument-functions -finstrument-functions-exclude-file-list=/include/,/core/)
  # The recipe makes the variant's symbols local, and objcopy cannot do that to a unique one.
  list(APPEND flags -fno-gnu-unique)
else()
  list(APPEND flags -fstandalone-debug)
endif()

# As for the checker, core/variant.hpp is compiled only once.
set(header "${PROJECT_BINARY_DIR}/harness/tracing.hpp")
file(CONFIGURE OUTPUT "${header}" CONTENT "#include <core/variant.hpp>\n")
snake_glob(core_headers "${PROJECT_SOURCE_DIR}/shared/core" *.hpp)
list(TRANSFORM core_headers PREPEND "${PROJECT_SOURCE_DIR}/shared/core/")
add_custom_command(OUTPUT "${header}.gch" DEPENDS ${core_headers} "${CMAKE_CXX_COMPILER}" VERBATIM
                   COMMAND ${SNAKE_COMPILER_WORDS} ${SNAKE_MARKING_FLAGS} ${SNAKE_SANITIZER_FLAGS} ${flags} -w
                           -I "${PROJECT_SOURCE_DIR}/shared" -x c++-header "${header}" -o "${header}.gch")
add_custom_target(snake_tracing_header DEPENDS "${header}.gch")

add_executable(snake-trace debug.cpp debugger.cpp main.cpp replay.cpp trace.cpp)
string(JOIN " " flags ${flags})
target_compile_definitions(snake-trace PRIVATE SNAKE_TRACING_FLAGS="${flags}")
target_link_libraries(snake-trace PRIVATE snake_checker snake_feedback snake_page_html CLI11::CLI11
                                          nlohmann_json::nlohmann_json snake_warnings)
# It spends its time waiting for other programs, and a student waits for it to compile.
target_compile_options(snake-trace PRIVATE -O0)
add_dependencies(snake-trace snake_tracing_library snake_tracing_header snake-check)
