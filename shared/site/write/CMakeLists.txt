# Write has two WebAssembly parts, which have a C++ library each:
#   checker/   the checker, the marking and the feedback, as one program. It needs exceptions.
#   runtime/   with the harness, what the page's compiler links a student's code with. For Play and
#              See it, showing/ is added.
set(shared "${PROJECT_SOURCE_DIR}/shared")
snake_glob(runtime "${CMAKE_CURRENT_SOURCE_DIR}" runtime/*.cpp)
snake_glob(showing "${CMAKE_CURRENT_SOURCE_DIR}" showing/*.cpp)

if(NOT EMSCRIPTEN)
  # Never built. Editors and clang-tidy get their commands from it.
  add_library(snake_write.sources OBJECT EXCLUDE_FROM_ALL checker/entry.cpp checker/processes.cpp
              ${runtime} ${showing})
  target_link_libraries(snake_write.sources PRIVATE snake_gamefile nlohmann_json::nlohmann_json snake_warnings)
  if(TARGET snake-site AND TARGET snake_exercise)
    snake_add_module(write SOURCES site.cpp PUBLIC snake_site snake_exercise PRIVATE nlohmann_json::nlohmann_json)
    snake_compile_quickly(snake_write)
    set_target_properties(snake_write PROPERTIES EXCLUDE_FROM_ALL ON)
    target_link_libraries(snake-site PRIVATE snake_write)
  endif()
  return()
endif()

function(snake_compile_quickly target)
  target_compile_options(${target} PRIVATE -O0)  # its time goes into the student's code
endfunction()

snake_add_module(process SOURCES checker/processes.cpp PUBLIC snake_support)
snake_compile_quickly(snake_process)
foreach(folder conformance submission harness marking feedback checker exercise)
  add_subdirectory("${shared}/${folder}" ${folder} EXCLUDE_FROM_ALL)
endforeach()
snake_compile_quickly(snake_conformance)

add_executable(snake_write_checker EXCLUDE_FROM_ALL checker/entry.cpp
               "${PROJECT_SOURCE_DIR}/variants/starter/snake.cpp")
set_target_properties(snake_write_checker PROPERTIES UNITY_BUILD OFF)
snake_compile_quickly(snake_write_checker)
target_link_libraries(snake_write_checker
  PRIVATE snake_checker snake_exercise snake_feedback nlohmann_json::nlohmann_json snake_warnings)
set_target_properties(snake_write_checker PROPERTIES
  OUTPUT_NAME checker SUFFIX .mjs RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/write")
target_link_options(snake_write_checker PRIVATE
  -O1 --no-entry -sENVIRONMENT=worker -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=2MB
  -sEXPORTED_FUNCTIONS=_snake_ask,_free -sEXPORTED_RUNTIME_METHODS=ccall,FS,UTF8ToString,stringToNewUTF8)

# Emscripten's own clang compiles the harness against the library of the page's compiler, which
# tools/pack.mjs unpacks. The page's compiler could do it too, but takes several times as long.
set(out "${PROJECT_BINARY_DIR}/write")
set(sysroot "${out}/usr")
execute_process(COMMAND "${EMSCRIPTEN_ROOT_PATH}/em-config" LLVM_ROOT OUTPUT_VARIABLE llvm
                OUTPUT_STRIP_TRAILING_WHITESPACE)
set(objects "")

# snake_compile_for_students(NAME FLAGS SOURCE...) compiles the sources as one file, to NAME.o.
function(snake_compile_for_students name flags)
  list(TRANSFORM ARGN REPLACE ".+" "#include \"\\0\"\n" OUTPUT_VARIABLE lines)
  string(CONCAT lines ${lines})
  file(CONFIGURE OUTPUT "${out}/${name}.cxx" CONTENT "${lines}" @ONLY)
  add_custom_command(OUTPUT "${out}/objects/${name}.o" VERBATIM COMMAND_EXPAND_LISTS
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${out}/objects"
    COMMAND ${CMAKE_CXX_COMPILER_LAUNCHER} "${llvm}/clang++" --target=wasm32-wasip1 -std=c++20 ${flags}
            -fignore-exceptions -nostdlibinc -isystem "${sysroot}/include/c++/v1"
            -isystem "${sysroot}/include/wasm32-wasip1" -isystem "${SNAKE_HEADERS}" -I "${shared}"
            -isystem "${CMAKE_CURRENT_BINARY_DIR}/conformance" -DNDEBUG -D_WASI_EMULATED_SIGNAL
            -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_NONE -DFMT_HEADER_ONLY
            -MD -MF "${out}/${name}.d" -c "${out}/${name}.cxx" -o "${out}/objects/${name}.o"
    DEPENDS "${out}/${name}.cxx" "${CMAKE_CURRENT_SOURCE_DIR}/package-lock.json" DEPFILE "${out}/${name}.d")
  set(objects ${objects} "${out}/objects/${name}.o" PARENT_SCOPE)
endfunction()

foreach(module core support game gamefile conformance protocol harness)
  get_target_property(folder snake_${module} SOURCE_DIR)
  get_target_property(sources snake_${module} SOURCES)
  list(REMOVE_ITEM sources new_delete.cpp)
  list(TRANSFORM sources PREPEND "${folder}/")
  set(level -O1)
  if(module MATCHES "support|protocol")
    set(level -O0)
  endif()
  snake_compile_for_students(${module} ${level} ${sources})
endforeach()
list(TRANSFORM runtime PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/")
snake_compile_for_students(runtime -O2 ${runtime})
list(TRANSFORM showing PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/")
snake_compile_for_students(showing -O1 ${showing})
snake_compile_for_students(counting "-O2;-fno-builtin" "${shared}/harness/counting.cpp")
add_custom_target(snake_write_harness DEPENDS ${objects})
