// What the Win32 terminal needs of the process, beyond process.hpp.
#pragma once

#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>

#include <string_view>

namespace console::win32 {

// Writes UTF-8 to a console as UTF-16, so the console's code page neither matters nor changes.
bool write_console(HANDLE console, std::string_view text);

// Also catches crashes. `restore` is called just before the program dies, perhaps on another
// thread.
void restore_before_dying(void (*restore)());

// Signalled by a stop request, so that a wait cannot miss one.
HANDLE stop_event();

}  // namespace console::win32
