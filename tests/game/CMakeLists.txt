snake_add_test(game_test SOURCES autopilot_test.cpp food_list_test.cpp levels_test.cpp
                                 planner_test.cpp
               LIBRARIES snake_gamefile array_plain ring_plain)

# A hundred games on 30x30 would take minutes under the sanitizers.
target_compile_definitions(game_test PRIVATE SNAKE_LONG_GAMES=$<IF:$<BOOL:${SNAKE_SANITIZE}>,2,100>)
