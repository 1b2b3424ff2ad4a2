include(GoogleTest)

# snake_add_test(NAME SOURCES ... LIBRARIES ... [DEPENDS ...] [SLOW])
#
# A GoogleTest program. It finds the checkout through SNAKE_SOURCE_DIR and the programs through
# SNAKE_BIN_DIR; DEPENDS names the programs that it runs. `./run test --quick` leaves out SLOW ones.
function(snake_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg SLOW "" "SOURCES;LIBRARIES;DEPENDS")
  add_executable(${name} ${arg_SOURCES})
  target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}")
  target_compile_definitions(${name} PRIVATE SNAKE_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                             SNAKE_BIN_DIR="${PROJECT_BINARY_DIR}/bin")
  target_link_libraries(${name} PRIVATE ${arg_LIBRARIES} GTest::gmock_main snake_warnings)
  # Optimising GoogleTest's macros takes far longer than it saves.
  target_compile_options(${name} PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
  if(arg_DEPENDS)
    add_dependencies(${name} ${arg_DEPENDS})
  endif()
  set(label quick)
  if(arg_SLOW)
    set(label slow)
  endif()
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
                       PROPERTIES TIMEOUT 300 LABELS ${label})
endfunction()

snake_glob(suites . */CMakeLists.txt)
foreach(suite IN LISTS suites)
  get_filename_component(folder "${suite}" DIRECTORY)
  add_subdirectory("${folder}")
endforeach()
