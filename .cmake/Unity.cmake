# Compiles each target's sources as one file, so that the standard library and the other headers
# are read once per target and not once per source. That halves the wait for a first game.
#
# The sources of one target therefore share their anonymous namespaces, and must not use a name
# twice. To keep a source apart, set its property SKIP_UNITY_BUILD_INCLUSION.

function(snake_use_unity_build target)
  get_target_property(type ${target} TYPE)
  get_target_property(folder ${target} SOURCE_DIR)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "^[^$]*\\.cpp$")
  get_property(chosen TARGET ${target} PROPERTY UNITY_BUILD SET)
  # Each source of an OBJECT library may be a program's main() or a variant of its own.
  if(chosen OR NOT type MATCHES "STATIC_LIBRARY|EXECUTABLE" OR NOT sources MATCHES ";")
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

  # Editors and clang-tidy need a command for each source in compile_commands.json. They get it
  # from a second target, which is never built.
  set(merged "")
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${folder}" NORMALIZE)
    set(apart "")
    foreach(property SKIP_UNITY_BUILD_INCLUSION COMPILE_OPTIONS COMPILE_DEFINITIONS)
      get_property(value SOURCE "${source}" TARGET_DIRECTORY ${target} PROPERTY ${property})
      string(APPEND apart "${value}")
    endforeach()
    if(apart STREQUAL "" AND EXISTS "${source}")
      list(APPEND merged "${source}")
    endif()
  endforeach()
  if(merged AND CMAKE_EXPORT_COMPILE_COMMANDS AND CMAKE_GENERATOR MATCHES "Makefiles|Ninja")
    add_library(${target}.sources OBJECT EXCLUDE_FROM_ALL ${merged})
    foreach(property INCLUDE_DIRECTORIES COMPILE_DEFINITIONS COMPILE_OPTIONS)
      set_property(TARGET ${target}.sources
                   PROPERTY ${property} "$<TARGET_PROPERTY:${target},${property}>")
    endforeach()
  endif()
endfunction()

option(SNAKE_UNITY "Compile each target's sources as one file" ON)
if(SNAKE_UNITY)
  snake_list_targets("${PROJECT_SOURCE_DIR}" targets)
  foreach(target IN LISTS targets)
    snake_use_unity_build(${target})
  endforeach()
endif()
