# Apart from the other tests, because .ci/windows builds this one program for Windows too.
snake_add_variant(stuck.test "${CMAKE_CURRENT_LIST_DIR}/stuck.cpp")
snake_add_game(stuck_game stuck.test)
