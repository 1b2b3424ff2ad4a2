snake_add_test(tracked_test SOURCES tracked_test.cpp LIBRARIES snake_core)

snake_add_variant(printing "${CMAKE_CURRENT_SOURCE_DIR}/variants/printing.cpp" EXCLUDE_FROM_ALL)
snake_add_game(test-printing printing)
snake_add_test(prints_test SOURCES prints_test.cpp ../terminal/pty.cpp
               LIBRARIES fmt::fmt DEPENDS test-printing)
