# What a student builds. It is all outside the default build, which a broken file must not stop.

function(snake_add_student_programs name)
  snake_add_game(snake-${name} ${name} EXCLUDE_FROM_ALL)
  snake_add_race(snake-${name}.race ${name})
  if(SNAKE_BENCHMARKS)
    snake_add_bench(snake-${name}.bench ${name})
    snake_add_report(snake-${name}.report ${name})
  endif()
endfunction()

function(snake_add_students_variant name source)
  snake_add_variant(${name} "${source}" EXCLUDE_FROM_ALL)
  set_property(SOURCE "${source}" PROPERTY COMPILE_OPTIONS
               $<IF:$<CXX_COMPILER_ID:MSVC>,/WX-,-Wno-error> -UNDEBUG)
  foreach(build plain counted)
    snake_use_recipe(${name}_${build})
  endforeach()
  # The race's page shows the code, and so needs it as UTF-8.
  if(TARGET snake-recipe)
    set(copy "${PROJECT_BINARY_DIR}/students/${name}")
    add_custom_command(OUTPUT "${copy}/snake.cpp" DEPENDS "${source}" snake-recipe VERBATIM
                       COMMAND snake-recipe --copy "${source}" "${copy}")
    set_property(GLOBAL PROPERTY SNAKE_SOURCE_OF_${name} "${copy}/snake.cpp")
  endif()
endfunction()

snake_add_student_programs(starter)

# A folder that was made by hand may have a name that ./run new refuses. It is passed over.
set(students "${PROJECT_SOURCE_DIR}/variants/students")
snake_glob(files "${students}" */snake.cpp)
list(FILTER files INCLUDE REGEX "^[a-z][a-z0-9_-]*/snake.cpp$")
foreach(file IN LISTS files)
  get_filename_component(name "${file}" DIRECTORY)
  if(EXISTS "${students}/${file}" AND NOT TARGET snake-${name} AND NOT TARGET ${name}_plain)
    snake_add_students_variant(${name} "${students}/${file}")
    snake_add_student_programs(${name})
    list(APPEND SNAKE_STUDENT_GAMES snake-${name})
  endif()
endforeach()
