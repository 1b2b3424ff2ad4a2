# What goes into a kit. .ci/kit builds one and runs it.
if(TARGET snake-course)
  snake_add_test(kit_test SOURCES kit_test.cpp LIBRARIES snake_support DEPENDS snake-course)
  target_compile_definitions(kit_test PRIVATE SNAKE_CMAKE="${CMAKE_COMMAND}")
endif()
