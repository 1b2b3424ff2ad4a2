snake_add_test(tracked_test SOURCES tracked_test.cpp LIBRARIES snake_core)
