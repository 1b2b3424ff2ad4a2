# From a download to the gradebook, with marks that the tests give. Nothing is compiled here.
if(TARGET snake_class)
  snake_add_test(class_test
    SOURCES download_test.cpp gradebook_test.cpp join_test.cpp property_test.cpp review_test.cpp
    LIBRARIES snake_class)
endif()
