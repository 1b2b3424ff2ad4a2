# snake_add_browser_test(NAME FILE)
#
# A file of node:test tests that uses browser.mjs. Like the other tests, it finds the checkout and
# the programs through SNAKE_SOURCE_DIR and SNAKE_BIN_DIR, here in its environment.
function(snake_add_browser_test name file)
  add_test(NAME ${name}
           COMMAND sh "${PROJECT_SOURCE_DIR}/tests/browser/run.sh" "${CMAKE_CURRENT_SOURCE_DIR}/${file}")
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600 LABELS browser
    ENVIRONMENT "SNAKE_SOURCE_DIR=${PROJECT_SOURCE_DIR};SNAKE_BIN_DIR=${PROJECT_BINARY_DIR}/bin")
  # The sanitizers would see nothing of a page, and the run would take as long again.
  if(SNAKE_SANITIZE)
    set_tests_properties(${name} PROPERTIES DISABLED ON)
  endif()
endfunction()
