snake_add_module(gamefile
  SOURCES bare_picture.cpp entries.cpp expect.cpp keys.cpp levels.cpp parse.cpp picture.cpp read.cpp
          text.cpp values.cpp warnings.cpp write.cpp
  PUBLIC snake_game snake_support)
