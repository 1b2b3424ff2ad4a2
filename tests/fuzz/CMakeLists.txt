# With SNAKE_FUZZ these are libFuzzer programs, which .ci/extra runs.
# Otherwise they are there for clang-tidy.
function(snake_add_fuzzer name library)
  if(SNAKE_FUZZ)
    add_executable(${name} ${name}.cpp)
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(${name} OBJECT EXCLUDE_FROM_ALL ${name}.cpp)
  endif()
  target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}")
  target_link_libraries(${name} PRIVATE ${library} snake_warnings)
endfunction()

snake_add_fuzzer(fuzz_gamefile snake_gamefile)
snake_add_fuzzer(fuzz_keys snake_console)
