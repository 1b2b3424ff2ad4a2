snake_add_module(replay
  SOURCES combination.cpp food_log.cpp lane.cpp memory_picture.cpp node_labels.cpp probe.cpp
          timeline.cpp
  PUBLIC snake_gamefile)
