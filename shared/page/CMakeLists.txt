# snake_embed(TARGET FUNCTION [GROUP NAME PATH]...) defines a function of embedded.hpp.
function(snake_embed target function)
  set(files ${ARGN})
  list(FILTER files INCLUDE REGEX "/")
  set(output "${CMAKE_CURRENT_BINARY_DIR}/${target}-embedded.cpp")
  set(script "${PROJECT_SOURCE_DIR}/.cmake/Embed.cmake")
  add_custom_command(OUTPUT "${output}" DEPENDS ${files} "${script}" VERBATIM
                     COMMAND "${CMAKE_COMMAND}" -E env EMBED_AS=${function}
                             "${CMAKE_COMMAND}" -P "${script}" "${output}" ${ARGN})
  target_sources(${target} PRIVATE "${output}")
  set_property(SOURCE "${output}" PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

# snake_link_racers(TARGET [GUEST]) links the counted variants, and their source for the page.
# Without a guest, it links every combination of body, check and food.
function(snake_link_racers target)
  set(files core snake.cpp "${PROJECT_SOURCE_DIR}/shared/core/snake.cpp")
  foreach(name IN LISTS SNAKE_VARIANTS ARGN)
    get_property(source GLOBAL PROPERTY SNAKE_SOURCE_OF_${name})
    get_filename_component(shown_name ${name} NAME_WE)
    set(group racer)
    if(name IN_LIST ARGN)
      set(group guest)
    endif()
    list(APPEND files ${group} ${shown_name} "${source}")
    target_link_libraries(${target} PRIVATE ${name}_counted)
  endforeach()
  if(NOT ARGN)
    foreach(name ring-scan.cpp with_grid.hpp with_index.hpp with_shuffle.hpp)
      list(APPEND files choice ${name} "${PROJECT_SOURCE_DIR}/variants/choices/${name}")
    endforeach()
    target_link_libraries(${target} PRIVATE choices_counted)
  endif()
  snake_embed(${target} embedded_files ${files})
endfunction()

# The page itself, which a trace needs without the rest.
snake_add_module(page_html SOURCES frame.cpp html.cpp PRIVATE snake_support)
snake_glob(names web *.html *.css *.js)
list(REMOVE_ITEM names main.js)
set(files "")
foreach(name IN LISTS names ITEMS main.js)
  get_filename_component(extension ${name} LAST_EXT)
  list(APPEND files ${extension} ${name} "${CMAKE_CURRENT_SOURCE_DIR}/web/${name}")
endforeach()
foreach(name document.css document.js)
  list(APPEND files document ${name} "${CMAKE_CURRENT_SOURCE_DIR}/document/${name}")
endforeach()
snake_embed(snake_page_html web_files ${files})

snake_add_module(page
  SOURCES excerpt.cpp lane_json.cpp race_data.cpp
  PUBLIC snake_replay snake_page_html
  PRIVATE nlohmann_json::nlohmann_json)
# Optimising the JSON library takes longer than it would ever save, except in live play.
if(NOT EMSCRIPTEN AND NOT MSVC)
  target_compile_options(snake_page PRIVATE -O1)
endif()

add_subdirectory(document EXCLUDE_FROM_ALL)
