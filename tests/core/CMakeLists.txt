snake_add_test(meter_test SOURCES meter_test.cpp LIBRARIES snake_core)

snake_add_test(registration_test SOURCES registration_test.cpp LIBRARIES snake_core fmt::fmt)
target_compile_definitions(registration_test PRIVATE SNAKE_COMPILER="${CMAKE_CXX_COMPILER}")
