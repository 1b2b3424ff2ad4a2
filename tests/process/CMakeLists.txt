# Does what its arguments say, so that the tests can see what a confined program may do.
add_executable(process_visitor visitor.cpp)
target_link_libraries(process_visitor PRIVATE snake_warnings)

snake_add_test(process_tests SOURCES run_test.cpp sandbox_test.cpp LIBRARIES snake_process
               DEPENDS process_visitor)
target_compile_definitions(process_tests PRIVATE SNAKE_VISITOR="$<TARGET_FILE:process_visitor>"
                                                 SNAKE_COMPILER="${CMAKE_CXX_COMPILER}")
