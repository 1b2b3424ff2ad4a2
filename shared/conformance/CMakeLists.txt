# The suite knows nothing of GoogleTest, because the checker runs it too.
snake_add_module(conformance
  SOURCES failure.cpp games.cpp model.cpp referee.cpp shrink.cpp suite.cpp
  PUBLIC snake_gamefile)
target_compile_definitions(snake_conformance PRIVATE
                           SNAKE_CASES_DIR="${CMAKE_CURRENT_SOURCE_DIR}/cases")
