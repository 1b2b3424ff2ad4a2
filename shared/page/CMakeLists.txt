snake_add_module(page
  SOURCES excerpt.cpp race_page.cpp
  PUBLIC snake_replay
  PRIVATE nlohmann_json::nlohmann_json)
