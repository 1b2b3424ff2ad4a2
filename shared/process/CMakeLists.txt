# A game or a kit confines nothing, so it builds without libseccomp. Confinement is then refused.
if(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT SNAKE_KIT)
  find_path(SECCOMP_HEADERS seccomp.h PATH_SUFFIXES libseccomp)
  find_library(SECCOMP seccomp)
endif()

find_package(Threads REQUIRED)
snake_add_module(process SOURCES portable.cpp PUBLIC snake_support Threads::Threads)
if(WIN32)
  target_sources(snake_process PRIVATE run_win32.cpp)
  return()
endif()
target_sources(snake_process PRIVATE machine.cpp run.cpp sandbox.cpp)
target_compile_options(snake_process PRIVATE -Og)

# What a confined compiler or program needs, besides the usual bin, include and lib folders.
set(paths ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES} ${CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES}
          /dev/random /dev/urandom /dev/zero /etc/localtime)
if(APPLE)
  list(APPEND paths ${CMAKE_OSX_SYSROOT} /Applications/Xcode.app /Library/Apple
       /Library/Developer/CommandLineTools /Library/Preferences/com.apple.dt.Xcode.plist
       /System/Library /System/Volumes/Preboot/Cryptexes /private/var/db/dyld /private/var/select
       /opt/homebrew/Cellar /usr/local/Cellar)
else()
  list(APPEND paths /etc/ld.so.cache /etc/ld.so.conf /etc/ld.so.conf.d /etc/debian_version
       /etc/lsb-release)
endif()
if(SECCOMP_HEADERS AND SECCOMP)
  target_sources(snake_process PRIVATE sandbox_linux.cpp)
  target_include_directories(snake_process SYSTEM PRIVATE "${SECCOMP_HEADERS}")
  target_link_libraries(snake_process PRIVATE "${SECCOMP}")
else()
  target_sources(snake_process PRIVATE sandbox_macos.cpp)
endif()
list(JOIN paths : paths)
target_compile_definitions(snake_process PRIVATE SNAKE_COMPILER="${CMAKE_CXX_COMPILER}"
                                                 SNAKE_SYSTEM_PATHS="${paths}")
