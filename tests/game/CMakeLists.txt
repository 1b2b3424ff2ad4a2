snake_add_test(game_test SOURCES autopilot_test.cpp food_list_test.cpp levels_test.cpp
                                 planner_test.cpp
               LIBRARIES snake_gamefile array_plain ring_plain)
