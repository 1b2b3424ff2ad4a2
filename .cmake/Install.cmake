# `cmake --install`, and the packages that `./run package` makes with CPack.
include(GNUInstallDirs)

set(programs ${SNAKE_VARIANTS} race)
if(SNAKE_BENCHMARKS)
  list(APPEND programs bench report)
endif()
list(TRANSFORM programs PREPEND snake-)

add_custom_target(snake-programs)
add_dependencies(snake-programs ${programs})

# Libraries from outside the system's folders, such as conda's, are still found after installing.
set_target_properties(${programs} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS ${programs})

# The checker, the tracer and the lecturer's program find these files beside their own bin/, laid
# out as in a checkout. tests/ has the answers, and stays out.
if(TARGET snake-course AND (SNAKE_TESTS OR SNAKE_BENCHMARKS))
  set(tools snake-check snake-trace snake-course)
  add_dependencies(snake-programs ${tools})
  set_target_properties(${tools} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON EXCLUDE_FROM_ALL OFF)
  install(TARGETS ${tools})
  list(APPEND programs ${tools})

  set(data share/snake-suite)
  get_property(inputs GLOBAL PROPERTY SNAKE_BUILD_INPUTS)
  snake_glob(pages "${PROJECT_SOURCE_DIR}" docs/*.md docs/*.png docs/*.svg)
  foreach(path IN LISTS inputs pages ITEMS .devcontainer docs/examples docs/exercises variants/README.md)
    cmake_path(GET path PARENT_PATH parent)
    if(IS_DIRECTORY "${PROJECT_SOURCE_DIR}/${path}")
      install(DIRECTORY "${path}" DESTINATION "${data}/${parent}"
              REGEX "/(answer\\.cpp|hidden|__pycache__|node_modules)$" EXCLUDE)
    else()
      install(FILES "${path}" DESTINATION "${data}/${parent}" OPTIONAL)
    endif()
  endforeach()
  install(DIRECTORY "${PROJECT_BINARY_DIR}/harness" DESTINATION "${data}" PATTERN *.gch EXCLUDE)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "g++, libfmt-dev, gdb, similarity-tester")
endif()

install(DIRECTORY docs/examples DESTINATION "${CMAKE_INSTALL_DATADIR}/snake-suite")
install(FILES LICENSE DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/snake-suite" RENAME copyright)

# One manual page serves every program.
install(FILES docs/snake-suite.6 DESTINATION "${CMAKE_INSTALL_MANDIR}/man6")
file(WRITE "${PROJECT_BINARY_DIR}/CMakeFiles/alias.6" ".so man6/snake-suite.6\n")
foreach(program IN LISTS programs)
  install(FILES "${PROJECT_BINARY_DIR}/CMakeFiles/alias.6"
          DESTINATION "${CMAKE_INSTALL_MANDIR}/man6" RENAME ${program}.6)
endforeach()

set(CPACK_PACKAGE_NAME snake-suite)
set(CPACK_PACKAGE_VENDOR "The Snake teaching suite contributors")
set(CPACK_PACKAGE_CONTACT "${CPACK_PACKAGE_VENDOR}")
set(CPACK_PACKAGE_DESCRIPTION
    "Four terminal games that differ only in how they store the snake, a race\n"
    "between them, benchmarks with a report, and programs that check, trace and\n"
    "grade a student's own version.")
string(JOIN "" CPACK_PACKAGE_DESCRIPTION ${CPACK_PACKAGE_DESCRIPTION})
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)

find_program(SNAKE_DPKG dpkg)
if(WIN32)
  set(CPACK_GENERATOR ZIP)
elseif(SNAKE_DPKG)
  set(CPACK_GENERATOR DEB TGZ)
else()
  set(CPACK_GENERATOR TGZ)
endif()
include(CPack)
