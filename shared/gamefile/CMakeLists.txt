snake_add_module(gamefile
  SOURCES entries.cpp expect.cpp levels.cpp parse.cpp picture.cpp read.cpp text.cpp values.cpp write.cpp
  PUBLIC snake_game snake_support)
