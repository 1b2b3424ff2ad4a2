# What a lecturer hands out or installs. .ci/kit builds a kit and runs it.
if(NOT TARGET snake-course)
  return()
endif()
snake_add_test(kit_test SLOW SOURCES gradescope_test.cpp installed_test.cpp kit_test.cpp sandboxed_test.cpp
               LIBRARIES snake_support nlohmann_json::nlohmann_json DEPENDS snake-course)
target_compile_definitions(kit_test PRIVATE SNAKE_CMAKE="${CMAKE_COMMAND}")

# It builds a second copy of the project, on every core that it finds.
file(CONFIGURE OUTPUT slow_test.cmake CONTENT
     "set_tests_properties(Gradescope.MarksASubmissionAndKeepsHiddenGamesHidden
                           PROPERTIES TIMEOUT 1200 PROCESSORS 2)")
set_property(DIRECTORY APPEND
             PROPERTY TEST_INCLUDE_FILES "${CMAKE_CURRENT_BINARY_DIR}/slow_test.cmake")
