snake_add_module(tui
  SOURCES board_view.cpp cost_plots.cpp end_screen.cpp frame.cpp level_menu.cpp look.cpp
          memory_view.cpp messages.cpp play.cpp prints.cpp race_view.cpp session.cpp
  PUBLIC snake_replay snake_console)
