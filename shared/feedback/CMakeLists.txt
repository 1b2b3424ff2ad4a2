snake_add_module(feedback
  SOURCES compile_errors.cpp costs.cpp faults.cpp formats.cpp report.cpp words.cpp
  PUBLIC snake_marking snake_submission snake_conformance
  PRIVATE nlohmann_json::nlohmann_json)
snake_compile_quickly(snake_feedback)
