if(NOT UNIX)
  return()
endif()

find_package(Threads REQUIRED)
snake_add_module(process
  SOURCES machine.cpp run.cpp sandbox.cpp
  PUBLIC snake_support Threads::Threads)
target_compile_options(snake_process PRIVATE -Og)

# What a confined compiler or program needs, besides the usual bin, include and lib folders.
set(paths ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES} ${CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES}
          /dev/random /dev/urandom /dev/zero /etc/localtime)
if(APPLE OR SNAKE_KIT)  # a kit confines nothing, so it need not ask for libseccomp
  target_sources(snake_process PRIVATE sandbox_macos.cpp)
  list(APPEND paths ${CMAKE_OSX_SYSROOT} /Applications/Xcode.app /Library/Apple
       /Library/Developer/CommandLineTools /Library/Preferences/com.apple.dt.Xcode.plist
       /System/Library /System/Volumes/Preboot/Cryptexes /private/var/db/dyld /private/var/select
       /opt/homebrew/Cellar /usr/local/Cellar)
else()
  target_sources(snake_process PRIVATE sandbox_linux.cpp)
  target_link_libraries(snake_process PRIVATE seccomp)
  list(APPEND paths /etc/ld.so.cache /etc/ld.so.conf /etc/ld.so.conf.d /etc/debian_version
       /etc/lsb-release)
endif()
list(JOIN paths : paths)
target_compile_definitions(snake_process PRIVATE SNAKE_COMPILER="${CMAKE_CXX_COMPILER}"
                                                 SNAKE_SYSTEM_PATHS="${paths}")
