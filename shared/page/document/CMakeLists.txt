snake_add_module(document
  SOURCES document.cpp html.cpp numbers.cpp plain.cpp svg.cpp
  PRIVATE snake_page_html snake_support)
# Optimising it would take longer than it would ever save.
target_compile_options(snake_document PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
