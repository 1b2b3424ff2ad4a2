snake_add_module(app
  SOURCES game_saver.cpp headless.cpp modes.cpp options.cpp program.cpp scores.cpp
  PUBLIC snake_tui
  PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
set_property(SOURCE options.cpp PROPERTY COMPILE_DEFINITIONS SNAKE_VERSION="${PROJECT_VERSION}")

# These run once, and optimising their libraries would double the wait before a first game.
set_property(SOURCE options.cpp scores.cpp
             PROPERTY COMPILE_OPTIONS $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)

add_library(snake_game_main OBJECT game_main.cpp)
target_link_libraries(snake_game_main PUBLIC snake_app PRIVATE snake_warnings)

add_library(snake_race_main OBJECT race_main.cpp write_page.cpp)
target_link_libraries(snake_race_main PUBLIC snake_app snake_page PRIVATE snake_warnings)

# snake_add_game(TARGET VARIANT [EXCLUDE_FROM_ALL])
function(snake_add_game target variant)
  add_executable(${target} ${ARGN})
  target_link_libraries(${target} PRIVATE snake_game_main ${variant}_counted)
endfunction()

# snake_add_race(TARGET [GUEST]): a race with a guest variant is outside the default build.
function(snake_add_race target)
  set(shared "${PROJECT_SOURCE_DIR}/shared")
  set(files "${shared}/core/snake.cpp")
  set(arguments core snake.cpp "${shared}/core/snake.cpp")
  foreach(name page.html page.css page.js memory.js)
    list(APPEND files "${shared}/page/web/${name}")
    list(APPEND arguments page ${name} "${shared}/page/web/${name}")
  endforeach()

  add_executable(${target})
  target_link_libraries(${target} PRIVATE snake_race_main)
  foreach(name IN LISTS SNAKE_VARIANTS ARGN)
    get_property(source GLOBAL PROPERTY SNAKE_SOURCE_OF_${name})
    set(group racer)
    if(name IN_LIST ARGN)
      set(group guest)
      set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()
    list(APPEND files "${source}")
    get_filename_component(shown_name ${name} NAME_WE)
    list(APPEND arguments ${group} ${shown_name} "${source}")
    target_link_libraries(${target} PRIVATE ${name}_counted)
  endforeach()

  set(embedded "${CMAKE_CURRENT_BINARY_DIR}/${target}-embedded.cpp")
  set(script "${PROJECT_SOURCE_DIR}/.cmake/Embed.cmake")
  add_custom_command(OUTPUT "${embedded}" DEPENDS ${files} "${script}" VERBATIM
                     COMMAND "${CMAKE_COMMAND}" -P "${script}" "${embedded}" ${arguments})
  target_sources(${target} PRIVATE "${embedded}")
endfunction()
