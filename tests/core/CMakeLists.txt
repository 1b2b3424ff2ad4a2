snake_add_test(meter_test SOURCES meter_test.cpp LIBRARIES snake_core)
