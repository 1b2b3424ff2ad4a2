snake_add_test(gamefile_test SOURCES gamefile_test.cpp warnings_test.cpp
               LIBRARIES snake_gamefile DEPENDS snake-array snake-ring)
