snake_add_module(game
  SOURCES autopilot.cpp circuit.cpp food.cpp game.cpp move_list.cpp pathfinder.cpp rules.cpp
          setup.cpp
  PUBLIC snake_core fmt::fmt)
