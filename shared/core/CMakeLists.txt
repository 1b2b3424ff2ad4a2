snake_add_module(core
  SOURCES heap.cpp meter.cpp new_delete.cpp snake.cpp variant.cpp)
# A program that brings its own operator new must be able to leave this one out of its link.
set_property(SOURCE new_delete.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
