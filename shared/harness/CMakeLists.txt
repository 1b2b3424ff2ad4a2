snake_add_module(protocol SOURCES protocol.cpp)

# What a student's code is linked with. Its main() is in the library.
snake_add_module(harness
  SOURCES main.cpp measure_layout.cpp measure_memory.cpp measure_work.cpp prints.cpp probes.cpp
          tests.cpp walk.cpp watch.cpp watched_snake.cpp
  PUBLIC snake_conformance snake_protocol)

set(parts unsanitized)
if(SNAKE_HAS_SANITIZERS)
  list(APPEND parts sanitized)
endif()
if(SNAKE_CAN_COUNT)
  list(APPEND parts counting)
endif()
foreach(part IN LISTS parts)
  add_library(snake_harness_${part} OBJECT ${part}.cpp)
  target_link_libraries(snake_harness_${part} PRIVATE snake_conformance snake_warnings)
endforeach()
if(NOT MSVC)
  target_compile_options(snake_protocol PRIVATE -Og)
  target_compile_options(snake_harness PRIVATE -O1)
endif()
if(SNAKE_CAN_COUNT)
  target_compile_options(snake_harness_counting PRIVATE -O2 -fno-builtin)
endif()

if(SNAKE_KIT OR SNAKE_SANITIZE OR EMSCRIPTEN OR NOT UNIX)
  return()
endif()

# snake_prelink(NAME OBJECT...) joins objects, and what they need of the libraries, as
# build/harness/NAME.o. A student's code is then linked with that one file, which is quick.
function(snake_prelink name)
  set(libraries snake_harness snake_protocol snake_conformance snake_gamefile snake_game snake_support)
  get_target_property(fmt_type fmt::fmt TYPE)
  if(fmt_type STREQUAL STATIC_LIBRARY)
    list(APPEND libraries fmt::fmt)
  endif()
  list(TRANSFORM libraries REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE files)
  set(output "${PROJECT_BINARY_DIR}/harness/${name}.o")
  set(main $<IF:$<PLATFORM_ID:Darwin>,_main,main>)
  add_custom_command(OUTPUT "${output}" DEPENDS ${ARGN} ${libraries} VERBATIM COMMAND_EXPAND_LISTS
                     COMMAND "${CMAKE_LINKER}" -r -u ${main} -o "${output}" ${ARGN} ${files})
  add_custom_target(snake_${name}_library DEPENDS "${output}")
  add_dependencies(snake_${name}_library ${libraries} snake_core)
endfunction()

# A program that builds a student's code depends on this.
add_custom_target(snake_harness_files)
list(TRANSFORM parts PREPEND snake_harness_)
snake_glob(core_headers "${PROJECT_SOURCE_DIR}/shared/core" *.hpp)
list(TRANSFORM core_headers PREPEND "${PROJECT_SOURCE_DIR}/shared/core/")
set(builds checking)
if(SNAKE_CAN_COUNT)
  list(APPEND builds measuring)
endif()
foreach(build IN LISTS builds)
  snake_harness_objects(${build} objects)
  snake_prelink(${build} ${objects})
  add_dependencies(snake_${build}_library ${parts})

  # core/variant.hpp is compiled once, which saves half of the time of each student's compile.
  string(TOUPPER ${build} upper)
  set(header "${PROJECT_BINARY_DIR}/harness/${build}.hpp")
  file(CONFIGURE OUTPUT "${header}" CONTENT "#include <core/variant.hpp>\n")
  add_custom_command(OUTPUT "${header}.gch" DEPENDS ${core_headers} "${CMAKE_CXX_COMPILER}" VERBATIM
                     COMMAND ${SNAKE_COMPILER_WORDS} ${SNAKE_MARKING_FLAGS} ${SNAKE_${upper}_FLAGS} -w
                             -I "${PROJECT_SOURCE_DIR}/shared" -x c++-header "${header}" -o "${header}.gch")
  add_custom_target(snake_${build}_header DEPENDS "${header}.gch")
  add_dependencies(snake_harness_files snake_${build}_library snake_${build}_header)
endforeach()
