if(WIN32)
  set(back_end process_win32.cpp terminal_win32.cpp)
else()
  set(back_end signals_posix.cpp terminal_posix.cpp)
endif()
snake_add_module(console
  SOURCES canvas.cpp keys.cpp screen.cpp ${back_end}
  PUBLIC snake_support)
