# Tells ./run which programs this build can make, in build/CMakeFiles/programs.txt.

function(snake_list_programs folder)
  get_property(targets DIRECTORY "${folder}" PROPERTY BUILDSYSTEM_TARGETS)
  list(FILTER targets INCLUDE REGEX "^snake-")
  # A student's game may hold the name of a program that was left out for want of a library.
  list(REMOVE_ITEM targets ${SNAKE_STUDENT_GAMES})
  foreach(target IN LISTS targets)
    file(APPEND "${PROJECT_BINARY_DIR}/CMakeFiles/programs.txt" "${target}\n")
  endforeach()
  get_property(folders DIRECTORY "${folder}" PROPERTY SUBDIRECTORIES)
  foreach(inner IN LISTS folders)
    snake_list_programs("${inner}")
  endforeach()
endfunction()

file(WRITE "${PROJECT_BINARY_DIR}/CMakeFiles/programs.txt" "")
snake_list_programs("${PROJECT_SOURCE_DIR}")

# Building this does nothing but bring the build's own files up to date.
add_custom_target(snake_configured)
