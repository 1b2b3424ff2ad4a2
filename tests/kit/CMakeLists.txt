# What goes into a kit. .ci/kit builds one and runs it.
if(TARGET snake-course)
  snake_add_test(kit_test SOURCES kit_test.cpp LIBRARIES snake_support DEPENDS snake-course)
  target_compile_definitions(kit_test PRIVATE SNAKE_CMAKE="${CMAKE_COMMAND}")
endif()

# Only a kit compiles this file. It is here for the linter.
add_library(snake_kit_check OBJECT EXCLUDE_FROM_ALL "${PROJECT_SOURCE_DIR}/shared/course/kit/check.cpp")
target_link_libraries(snake_kit_check PRIVATE snake_conformance snake_warnings)
target_compile_definitions(snake_kit_check PRIVATE KIT_STAGES="move" KIT_SUITE_DIR="." KIT_BUILD_DIR=".")
