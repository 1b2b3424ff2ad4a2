# For kits and the site. ./run installs cmark-gfm when it first needs one of them.
find_path(CMARK_GFM_HEADERS cmark-gfm-core-extensions.h)
find_library(CMARK_GFM cmark-gfm)
find_library(CMARK_GFM_EXTENSIONS cmark-gfm-extensions)
if(CMARK_GFM_HEADERS AND CMARK_GFM AND CMARK_GFM_EXTENSIONS)
  snake_add_module(markdown
    SOURCES markdown.cpp
    PRIVATE snake_support "${CMARK_GFM_EXTENSIONS}" "${CMARK_GFM}")
  target_include_directories(snake_markdown SYSTEM PRIVATE "${CMARK_GFM_HEADERS}")
  target_compile_options(snake_markdown PRIVATE -O0)
endif()
