snake_add_module(class
  SOURCES ../zip.cpp adjustments.cpp class_marks.cpp download.cpp grade.cpp gradebook.cpp
          summary.cpp upload_name.cpp
  PUBLIC snake_exercise
  PRIVATE LibArchive::LibArchive)
target_compile_options(snake_class PRIVATE -O0)
