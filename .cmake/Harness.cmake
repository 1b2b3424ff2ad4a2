# How a student's code is compiled to be marked. The checker and a kit both take it from here.
#
# It is built twice, both times without optimisation, so that what runs is what was written:
#   checking    under the sanitizers, for the tests and for memory
#   measuring   without them, to count work
include_guard(GLOBAL)
include(CheckCXXCompilerFlag)
include(CheckCXXSourceCompiles)
set(CMAKE_REQUIRED_QUIET ON)

set(SNAKE_MARKING_FLAGS -DSNAKE_COUNTED -DSNAKE_VIRTUAL_CALLS_ONLY)  # of both builds
set(SNAKE_CHECKING_FLAGS "")
set(SNAKE_MEASURING_FLAGS "")
set(SNAKE_SANITIZER_FLAGS "")  # the part of the checking flags that the tracer shares
set(SNAKE_HARNESS_LINK_FLAGS "")

if(NOT MSVC)
  list(APPEND SNAKE_MARKING_FLAGS -O0 -UNDEBUG)
  # A local that is never set then has the same value in every run.
  check_cxx_compiler_flag(-ftrivial-auto-var-init=pattern SNAKE_CAN_FILL_LOCALS)
  set(SNAKE_SANITIZER_FLAGS -D_GLIBCXX_ASSERTIONS)
  if(SNAKE_CAN_FILL_LOCALS)
    list(APPEND SNAKE_SANITIZER_FLAGS -ftrivial-auto-var-init=pattern)
  endif()

  # libc++ checks an index only when asked to, and the way to ask has changed twice.
  set(coverage -fsanitize-coverage=trace-pc)
  if(CMAKE_CXX_COMPILER_ID MATCHES Clang)
    # Without no-prune, an endless loop may go uncounted. The other flag leaves out a library.
    set(coverage -fsanitize-coverage=trace-pc,no-prune)
    set(SNAKE_MEASURING_FLAGS -fno-sanitize-link-runtime)
    foreach(version 18 15 4)
      check_cxx_source_compiles("#include <version>
        static_assert(_LIBCPP_VERSION >= ${version}0000 || (${version} == 4 && _LIBCPP_VERSION));
        int main() {}" SNAKE_HAS_LIBCXX_${version})
    endforeach()
    if(SNAKE_HAS_LIBCXX_18)
      list(APPEND SNAKE_SANITIZER_FLAGS -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE)
    elseif(SNAKE_HAS_LIBCXX_15)
      list(APPEND SNAKE_SANITIZER_FLAGS -D_LIBCPP_ENABLE_ASSERTIONS=1)
    elseif(SNAKE_HAS_LIBCXX_4)
      list(APPEND SNAKE_SANITIZER_FLAGS -D_LIBCPP_DEBUG=0)
    endif()
  endif()

  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  check_cxx_compiler_flag(${coverage} SNAKE_CAN_COUNT)
  unset(CMAKE_TRY_COMPILE_TARGET_TYPE)
  if(SNAKE_CAN_COUNT)
    list(APPEND SNAKE_CHECKING_FLAGS ${coverage})
    list(APPEND SNAKE_MEASURING_FLAGS ${coverage} -fno-builtin)
  endif()

  if(NOT WIN32)
    set(CMAKE_REQUIRED_FLAGS -fsanitize=address,undefined)
    check_cxx_source_compiles("int main() {}" SNAKE_HAS_SANITIZERS)
    unset(CMAKE_REQUIRED_FLAGS)
  endif()
  if(SNAKE_HAS_SANITIZERS)
    list(APPEND SNAKE_SANITIZER_FLAGS -fsanitize=address,undefined -fno-sanitize-recover=all)
  endif()
  list(APPEND SNAKE_CHECKING_FLAGS -g1 ${SNAKE_SANITIZER_FLAGS})
  if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    # Older sanitizers cannot start if a new Linux kernel loads the program at a random address.
    set(SNAKE_HARNESS_LINK_FLAGS -no-pie)
  endif()
endif()

# Sets RESULT to the objects that the harness needs in the build BUILD, besides snake_harness.
# Those of core/ are named one by one. From a library, Apple's linker would take the counting
# operator new too, which the sanitized program must not have.
function(snake_harness_objects build result)
  set(core "$<TARGET_OBJECTS:snake_core>")
  if(build STREQUAL checking AND SNAKE_HAS_SANITIZERS)
    set(objects "$<FILTER:${core},EXCLUDE,new_delete\\.cpp>" $<TARGET_OBJECTS:snake_harness_sanitized>)
  else()
    set(objects ${core} $<TARGET_OBJECTS:snake_harness_unsanitized>)
  endif()
  if(build STREQUAL measuring)
    list(APPEND objects $<TARGET_OBJECTS:snake_harness_counting>)
  endif()
  set(${result} ${objects} PARENT_SCOPE)
endfunction()

# snake_add_harness(TARGET checking|measuring SOURCE) lets CMake build a student's file as the checker
# does. TARGET_objects has the student's code alone.
function(snake_add_harness target build source)
  string(TOUPPER ${build} upper)
  add_library(${target}_objects OBJECT "${source}")
  target_compile_options(${target}_objects PRIVATE ${SNAKE_MARKING_FLAGS} ${SNAKE_${upper}_FLAGS})
  target_include_directories(${target}_objects PRIVATE "${PROJECT_SOURCE_DIR}/shared")
  if(NOT MSVC)
    target_compile_options(${target}_objects PRIVATE $<$<STREQUAL:${build},checking>:-g>)
    target_include_directories(${target}_objects SYSTEM PRIVATE
                               "${PROJECT_SOURCE_DIR}/shared/harness/include")
  endif()
  snake_use_recipe(${target}_objects)
  snake_harness_objects(${build} objects)
  add_executable(${target} $<TARGET_OBJECTS:${target}_objects> ${objects})
  target_link_libraries(${target} PRIVATE snake_harness)
  target_link_options(${target} PRIVATE ${SNAKE_${upper}_FLAGS} ${SNAKE_HARNESS_LINK_FLAGS})
endfunction()

# Lets CMake build the object library TARGET, a student's file, with the one recipe of
# shared/submission. Visual Studio and Xcode can run nothing in front of their compiler. There the
# file is compiled with the .cpp files of the headers beside it, and a main() gets another name.
function(snake_use_recipe target)
  if(TARGET snake-recipe AND CMAKE_GENERATOR MATCHES "Makefiles|Ninja" AND NOT CMAKE_CROSSCOMPILING)
    set_property(TARGET ${target} PROPERTY CXX_COMPILER_LAUNCHER "${PROJECT_BINARY_DIR}/recipe/snake-recipe")
    add_dependencies(${target} snake-recipe)
    return()
  endif()
  get_target_property(source ${target} SOURCES)
  get_filename_component(folder "${source}" DIRECTORY)
  snake_glob(headers "${folder}" *.h *.hpp)
  foreach(header IN LISTS headers)
    cmake_path(REPLACE_EXTENSION header .cpp)
    if(EXISTS "${folder}/${header}" AND NOT "${folder}/${header}" STREQUAL source)
      target_sources(${target} PRIVATE "${folder}/${header}")
    endif()
  endforeach()
  target_compile_definitions(${target} PRIVATE main=students_main)
  # Only a function that is called main may leave out its return statement.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:MSVC>:/wd4716>)
endfunction()

# For code that spends its time waiting for other programs, while a student waits for it to compile.
function(snake_compile_quickly target)
  target_compile_options(${target} PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
endfunction()
