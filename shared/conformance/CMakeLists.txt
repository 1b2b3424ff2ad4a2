# The suite knows nothing of GoogleTest, because the checker runs it too.
snake_add_module(conformance
  SOURCES failure.cpp games.cpp model.cpp referee.cpp shrink.cpp suite.cpp
  PUBLIC snake_gamefile)

# The cases are compiled in, since a confined or an installed program cannot read this folder.
snake_glob(files "${CMAKE_CURRENT_SOURCE_DIR}/cases" *.snake)
set(cases "")
foreach(file IN LISTS files)
  file(READ cases/${file} text)
  string(APPEND cases "{\"${file}\", R\"case(${text})case\"},\n")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS cases/${file})
endforeach()
file(CONFIGURE OUTPUT conformance_cases.hpp @ONLY
     CONTENT "constexpr struct { const char* name; const char* text; } kCases[] = {\n@cases@};\n")
target_include_directories(snake_conformance SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
