if(NOT TARGET snake-trace)
  return()
endif()

snake_add_test(tracer_test SLOW
               SOURCES command_test.cpp faults_test.cpp steps_test.cpp structures_test.cpp
               LIBRARIES snake_support nlohmann_json::nlohmann_json
               DEPENDS snake-trace)
target_compile_definitions(tracer_test PRIVATE
                           SNAKE_HAS_SANITIZERS=$<BOOL:${SNAKE_HAS_SANITIZERS}>)
