// The little of <windows.h> that a variant may have used while it was being written.
#pragma once

inline void Sleep(unsigned long /*milliseconds*/) {}
