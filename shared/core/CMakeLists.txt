snake_add_module(core
  SOURCES heap.cpp meter.cpp new_delete.cpp snake.cpp variant.cpp)
