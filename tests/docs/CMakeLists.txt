set(counted ${SNAKE_VARIANTS})
list(TRANSFORM counted APPEND _counted)
snake_add_test(docs_test SOURCES docs_test.cpp figures.cpp lesson_figures.cpp list_figures.cpp
                                 structure_figures.cpp
               LIBRARIES snake_app snake_document choices_counted ${counted}
               DEPENDS snake-array snake-singly snake-doubly snake-ring snake-race)
set_property(SOURCE list_figures.cpp structure_figures.cpp PROPERTY COMPILE_DEFINITIONS SNAKE_COUNTED)
