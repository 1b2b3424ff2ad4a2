snake_add_module(support
  SOURCES csv.cpp error.cpp files.cpp outputs.cpp text.cpp
  PUBLIC fmt::fmt)
