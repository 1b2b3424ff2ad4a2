snake_add_module(game
  SOURCES autopilot.cpp board_map.cpp circuit.cpp food.cpp food_list.cpp game.cpp move_list.cpp
          opening.cpp pathfinder.cpp planner/cycle.cpp planner/planner.cpp planner/search.cpp
          rules.cpp setup.cpp traps.cpp
  PUBLIC snake_core fmt::fmt)
