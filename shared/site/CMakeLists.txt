# The site has two builds. Emscripten's makes the game, and this system's makes the pages.

add_library(snake_engine OBJECT EXCLUDE_FROM_ALL engine.cpp guest.cpp)
target_link_libraries(snake_engine
  PRIVATE snake_app snake_page nlohmann_json::nlohmann_json snake_warnings)

if(EMSCRIPTEN)
  target_link_libraries(snake-race PRIVATE snake_engine)
  # A higher -O would call wasm-opt, which is too old in conda-forge's package.
  target_link_options(snake-race PRIVATE
    -O1 -sMODULARIZE -sEXPORT_NAME=loadEngine -sINVOKE_RUN=0
    -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB
    -sEXPORTED_FUNCTIONS=_main,_snake_choices,_snake_start,_snake_press,_snake_tick,_snake_progress,_snake_recording
    -sEXPORTED_RUNTIME_METHODS=callMain,ccall,ENV,FS)
  return()
endif()

if(NOT (TARGET snake_markdown AND TARGET snake_process))
  return()
endif()

snake_add_module(site
  SOURCES articles.cpp blocks.cpp commands.cpp course.cpp folder.cpp html.cpp public_files.cpp
          search.cpp
  PUBLIC snake_markdown snake_page_html snake_support
  PRIVATE snake_replay nlohmann_json::nlohmann_json)

add_executable(snake-site main.cpp)
target_compile_definitions(snake-site PRIVATE SNAKE_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                              SNAKE_BUILD_DIR="${PROJECT_BINARY_DIR}")
target_link_libraries(snake-site PRIVATE snake_site snake_process CLI11::CLI11 snake_warnings)
foreach(target snake_site snake-site)
  target_compile_options(${target} PRIVATE -O0)  # its time goes into other programs
  set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
endforeach()
