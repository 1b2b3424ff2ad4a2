# The project's own answers go into the program without their names, comments and layout.
add_executable(snake-normal-form normal_form_main.cpp normal_form.cpp)
target_include_directories(snake-normal-form PRIVATE "${PROJECT_SOURCE_DIR}/shared")
target_link_libraries(snake-normal-form PRIVATE snake_warnings)
set(patterns ${SNAKE_VARIANTS})
list(TRANSFORM patterns REPLACE ".+" "variants/\\0/snake.cpp")
snake_glob(answers "${PROJECT_SOURCE_DIR}" RECURSE ${patterns} "tests/grader/answers/*"
           "variants/choices/ring-scan.cpp" "bench/baselines/*pp")
list(FILTER answers EXCLUDE REGEX "/(baseline|bare)\\.hpp$") # neither is an answer
list(TRANSFORM answers PREPEND "${PROJECT_SOURCE_DIR}/" OUTPUT_VARIABLE answer_paths)
set(published "${CMAKE_CURRENT_BINARY_DIR}/published_answers.cpp")
add_custom_command(OUTPUT "${published}" COMMAND snake-normal-form "${published}" ${answers}
                   DEPENDS snake-normal-form ${answer_paths}
                   WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" VERBATIM)

# tests/class/class_bench.cpp replaces checking.cpp, which must therefore be an object of its own.
set_property(SOURCE "${published}" checking.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)

snake_add_module(class
  SOURCES ../zip.cpp adjustments.cpp checking.cpp class_marks.cpp download.cpp grade.cpp
          gradebook.cpp join.cpp normal_form.cpp outputs.cpp review_page.cpp roster.cpp
          similarity.cpp summary.cpp upload_name.cpp "${published}"
  PUBLIC snake_command
  PRIVATE LibArchive::LibArchive snake_letters snake_page_html snake_process)
snake_embed(snake_class review_style .css review.css "${CMAKE_CURRENT_SOURCE_DIR}/review.css")
target_compile_options(snake_class PRIVATE -O0)
