snake_add_module(exercise
  SOURCES exercise.cpp exercise_json.cpp
  PUBLIC snake_submission snake_gamefile
  PRIVATE nlohmann_json::nlohmann_json)
snake_compile_quickly(snake_exercise)
