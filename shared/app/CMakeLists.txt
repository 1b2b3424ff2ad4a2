snake_add_module(app
  SOURCES game_saver.cpp headless.cpp modes.cpp options.cpp program.cpp scores.cpp
  PUBLIC snake_tui
  PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
set_property(SOURCE options.cpp PROPERTY COMPILE_DEFINITIONS SNAKE_VERSION="${PROJECT_VERSION}")

add_library(snake_game_main OBJECT game_main.cpp)
target_link_libraries(snake_game_main PUBLIC snake_app PRIVATE snake_warnings)

add_library(snake_race_main OBJECT lineup.cpp race_main.cpp trial_run.cpp write_page.cpp)
target_link_libraries(snake_race_main PUBLIC snake_app snake_page PRIVATE snake_warnings)

# snake_add_game(TARGET VARIANT [EXCLUDE_FROM_ALL])
function(snake_add_game target variant)
  add_executable(${target} ${ARGN})
  target_link_libraries(${target} PRIVATE snake_game_main ${variant}_counted)
endfunction()

# snake_add_race(TARGET [GUEST]): a race with a guest variant is outside the default build.
function(snake_add_race target)
  add_executable(${target})
  target_link_libraries(${target} PRIVATE snake_race_main)
  snake_link_racers(${target} ${ARGN})
  if(ARGN)
    set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endfunction()
