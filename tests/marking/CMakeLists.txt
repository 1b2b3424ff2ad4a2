# These compile no student's code, so they take milliseconds.
if(TARGET snake_marking)
  snake_add_test(marking_test SOURCES exercise_test.cpp marks_test.cpp
                 LIBRARIES snake_marking snake_exercise)
endif()
