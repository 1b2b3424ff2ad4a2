snake_add_module(support
  SOURCES csv.cpp error.cpp files.cpp outputs.cpp text.cpp utf8.cpp
  PUBLIC fmt::fmt
  PRIVATE snake::unicode)

if(TARGET utf8proc)
  snake_add_module(letters SOURCES letters.cpp PUBLIC snake_support PRIVATE utf8proc)
  set_target_properties(snake_letters PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
