snake_add_test(support_test SOURCES support_test.cpp LIBRARIES snake_letters)
