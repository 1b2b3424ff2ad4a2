add_library(snake_report STATIC folder.cpp
  analysis/conclusions.cpp analysis/crossover.cpp analysis/ranking.cpp analysis/subjects.cpp
  compose/choices.cpp compose/comparison.cpp compose/costs.cpp compose/first_screen.cpp
  compose/food.cpp compose/parts.cpp compose/report.cpp compose/steps.cpp
  measure/measure.cpp measure/one_round.cpp measure/rounds.cpp
  results/read.cpp results/results.cpp results/write.cpp)
target_link_libraries(snake_report PUBLIC snake_points snake_document snake_process snake_replay
                      PRIVATE nlohmann_json::nlohmann_json snake_warnings)
# main() is in a library, so that a copy of the program with one more variant is only a link away.
add_library(snake_report_main STATIC main.cpp)
target_link_libraries(snake_report_main PRIVATE snake_report CLI11::CLI11 snake_warnings)
target_compile_definitions(snake_report_main PRIVATE SNAKE_SANITIZED=$<BOOL:${SNAKE_SANITIZE}>)
# None of it is timed, and optimising it would double the wait for a first report.
target_compile_options(snake_report PRIVATE -Og)
target_compile_options(snake_report_main PRIVATE -O0)

# snake_add_report(TARGET [EXTRA_VARIANT])
#
# The report program. With EXTRA_VARIANT, which snake_add_variant() has made, it is a copy that is
# built only on demand and accepts `--with EXTRA_VARIANT`.
function(snake_add_report target)
  get_property(linked GLOBAL PROPERTY SNAKE_MEASURED)
  add_executable(${target})
  foreach(extra IN LISTS ARGN)
    list(APPEND linked ${extra}_plain ${extra}_counted)
    set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
  endforeach()
  foreach(objects IN LISTS linked)
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:${objects}>)
  endforeach()
  target_link_libraries(${target} PRIVATE snake_report_main)
endfunction()

snake_add_report(snake-report)
