# Runs once every target exists.

# Sets RESULT to the targets of FOLDER and the folders inside it, without the fetched libraries'.
function(snake_list_targets folder result)
  get_property(found DIRECTORY "${folder}" PROPERTY BUILDSYSTEM_TARGETS)
  get_property(folders DIRECTORY "${folder}" PROPERTY SUBDIRECTORIES)
  get_property(fetched GLOBAL PROPERTY SNAKE_FETCHED_FOLDERS)
  list(REMOVE_ITEM folders ${fetched})
  foreach(inner IN LISTS folders)
    snake_list_targets("${inner}" more)
    list(APPEND found ${more})
  endforeach()
  set(${result} ${found} PARENT_SCOPE)
endfunction()

# ./run reads which programs this build can make. A student's game may hold the name of a program
# that was left out for want of a library, so it is not listed.
snake_list_targets("${PROJECT_SOURCE_DIR}" programs)
list(FILTER programs INCLUDE REGEX "^snake-")
list(REMOVE_ITEM programs ${SNAKE_STUDENT_GAMES})
list(JOIN programs "\n" programs)
file(WRITE "${PROJECT_BINARY_DIR}/CMakeFiles/programs.txt" "${programs}\n")

# Building this does nothing but bring the build's own files up to date.
add_custom_target(snake_configured)
