# From a download to the gradebook, with marks that the tests give. Nothing is compiled here.
if(NOT TARGET snake_class)
  return()
endif()

snake_add_test(class_test
  SOURCES download_test.cpp gradebook_test.cpp join_test.cpp property_test.cpp review_test.cpp
  LIBRARIES snake_class)

add_executable(class_bench EXCLUDE_FROM_ALL class_bench.cpp)
target_compile_definitions(class_bench PRIVATE SNAKE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(class_bench PRIVATE snake_class snake_process snake_warnings)
