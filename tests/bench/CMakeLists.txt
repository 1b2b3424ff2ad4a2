if(SNAKE_BENCHMARKS)
  get_property(measured GLOBAL PROPERTY SNAKE_MEASURED)
  snake_add_test(bench_test SOURCES choices_test.cpp program_test.cpp
                 LIBRARIES snake_points ${measured} nlohmann_json::nlohmann_json
                 DEPENDS snake-bench snake-race)
endif()
