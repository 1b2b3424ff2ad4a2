snake_add_module(tui
  SOURCES board_view.cpp frame.cpp look.cpp memory_view.cpp play.cpp prints.cpp race_view.cpp session.cpp
  PUBLIC snake_replay snake_console)
