# The *.mjs tests here need a built site, and so Emscripten. .ci/site runs them.
if(TARGET snake_site)
  snake_add_test(site_test SOURCES site_test.cpp LIBRARIES snake_site)
endif()
