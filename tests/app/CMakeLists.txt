set(counted ${SNAKE_VARIANTS} starter)
list(TRANSFORM counted APPEND _counted)

snake_add_test(app_test
               SOURCES saving_test.cpp screen_test.cpp session_test.cpp timeline_test.cpp views_test.cpp
               LIBRARIES snake_app ${counted} ring_plain)

snake_add_test(programs_test SOURCES programs_test.cpp
               LIBRARIES fmt::fmt nlohmann_json::nlohmann_json
               DEPENDS snake-array snake-singly snake-doubly snake-ring snake-race)
