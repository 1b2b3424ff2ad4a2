snake_add_module(marking SOURCES costs.cpp marks.cpp PUBLIC snake_protocol)
snake_compile_quickly(snake_marking)
