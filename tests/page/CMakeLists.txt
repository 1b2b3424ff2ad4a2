snake_add_test(tracked_test SOURCES tracked_test.cpp LIBRARIES snake_core)

snake_add_variant(printing "${CMAKE_CURRENT_SOURCE_DIR}/variants/printing.cpp" EXCLUDE_FROM_ALL)
snake_add_game(test-printing printing)
snake_add_test(prints_test SOURCES prints_test.cpp ../terminal/pty.cpp
               LIBRARIES fmt::fmt DEPENDS test-printing)

snake_add_variant(tail-first "${CMAKE_CURRENT_SOURCE_DIR}/variants/tail_first.cpp" EXCLUDE_FROM_ALL)
snake_add_race(test-race tail-first)
snake_add_test(counted_views_test SOURCES counted_views_test.cpp
               LIBRARIES snake_page snake_tui nlohmann_json::nlohmann_json DEPENDS test-race)
snake_link_racers(counted_views_test tail-first)

snake_add_browser_test(race_page race_page_test.mjs)
if(TARGET snake-trace)
  snake_add_browser_test(trace_page trace_page_test.mjs)
endif()
