# The part of snake-course that makes kits and autograders.
target_sources(snake-course PRIVATE gradescope.cpp kit.cpp kit_sheet.cpp packing.cpp)
target_link_libraries(snake-course PRIVATE snake_markdown nlohmann_json::nlohmann_json)

# Only a kit compiles this. It is here for the linter, and to say what a kit links.
add_library(snake_kit_check OBJECT EXCLUDE_FROM_ALL kit/check.cpp kit/debugger.cpp)
target_link_libraries(snake_kit_check PRIVATE snake_checker snake_exercise snake_feedback snake_harness
                                              snake_warnings)
configure_file(kit/kit_paths.hpp.in kit/kit_paths.hpp COPYONLY)
target_include_directories(snake_kit_check PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/kit")

# A kit has the folders of shared/ whose targets its programs link, in the order of this build.
set(waiting snake_game_main snake_kit_check)
set(seen "")
set(needed "")
while(NOT waiting STREQUAL "")
  list(POP_FRONT waiting target)
  if(TARGET "${target}" AND NOT target IN_LIST seen)
    get_target_property(libraries ${target} LINK_LIBRARIES)
    get_target_property(folder ${target} SOURCE_DIR)
    list(APPEND seen ${target})
    list(APPEND waiting ${libraries})
    list(APPEND needed "${folder}")
  endif()
endwhile()
get_property(folders DIRECTORY "${PROJECT_SOURCE_DIR}/shared" PROPERTY SUBDIRECTORIES)
set(kit_folders "")
foreach(folder IN LISTS folders)
  if(folder IN_LIST needed AND NOT folder STREQUAL CMAKE_CURRENT_SOURCE_DIR)
    get_filename_component(name "${folder}" NAME)
    list(APPEND kit_folders ${name})
  endif()
endforeach()

add_custom_target(snake_kit_libraries VERBATIM
  COMMAND "${CMAKE_COMMAND}" "-DHEADERS=${PROJECT_BINARY_DIR}/headers"
          "-DFOLDER=${PROJECT_BINARY_DIR}/harness/libraries"
          -P "${CMAKE_CURRENT_SOURCE_DIR}/kit/libraries.cmake")
add_dependencies(snake_kit_libraries snake_headers)
add_dependencies(snake-course snake_kit_libraries)

# What the preset `play` reads. An autograder and the package have these, and so no answer.
set(variants ${SNAKE_VARIANTS} choices starter)
list(TRANSFORM variants PREPEND variants/)
set(inputs ${variants} variants/CMakeLists.txt CMakeLists.txt CMakePresets.json LICENSE run .cmake shared)
set_property(GLOBAL PROPERTY SNAKE_BUILD_INPUTS ${inputs})

foreach(words kit_folders variants inputs)
  list(JOIN ${words} : ${words})
endforeach()
target_compile_definitions(snake-course PRIVATE SNAKE_KIT_FOLDERS="${kit_folders}"
                           SNAKE_PUBLISHED_VARIANTS="${variants}" SNAKE_BUILD_INPUTS="${inputs}")
