// Windows' way to wait for a key. Here there is nobody to press one.
#pragma once

inline int _getch() { return 0; }
inline int getch() { return 0; }
