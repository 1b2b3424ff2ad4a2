snake_add_module(checker
  SOURCES check.cpp evidence.cpp examine.cpp measures.cpp runner.cpp sanitizer_report.cpp stages.cpp
  PUBLIC snake_marking snake_submission snake_conformance)
snake_compile_quickly(snake_checker)
