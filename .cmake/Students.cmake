# What a student builds. It is all outside the default build, which a broken file must not stop.

function(snake_add_student_programs name)
  snake_add_game(snake-${name} ${name} EXCLUDE_FROM_ALL)
  snake_add_race(snake-${name}.race ${name})
  if(COMMAND snake_add_report)
    snake_add_report(snake-${name}.report ${name})
  endif()
endfunction()

snake_add_student_programs(starter)

# A folder that was made by hand may have a name that ./run new refuses. It is passed over.
set(students "${PROJECT_SOURCE_DIR}/variants/students")
file(GLOB files CONFIGURE_DEPENDS RELATIVE "${students}" "${students}/*/snake.cpp")
list(FILTER files INCLUDE REGEX "^[a-z][a-z0-9_-]*/snake.cpp$")
foreach(file IN LISTS files)
  get_filename_component(name "${file}" DIRECTORY)
  if(EXISTS "${students}/${file}" AND NOT TARGET snake-${name} AND NOT TARGET ${name}_plain)
    snake_add_variant(${name} "${students}/${file}" EXCLUDE_FROM_ALL)
    set_property(SOURCE "${students}/${file}"
                 PROPERTY COMPILE_OPTIONS $<IF:$<CXX_COMPILER_ID:MSVC>,/WX-,-Wno-error>)
    snake_add_student_programs(${name})
  endif()
endforeach()
