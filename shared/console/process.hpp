// The program's arguments, its errors, and the ways in which it is asked to stop.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace console {

// The arguments after the program's name, as UTF-8 on every platform.
std::vector<std::string> arguments(int argc, char** argv);

// Writes a line of UTF-8 to standard error. It never throws, since the terminal may have gone.
void print_error(std::string_view line);

// From now on Ctrl-C, a closed terminal and the other fatal signals that can wait only set a flag,
// so that the program can save its work. A program that does not look at the flag within two
// seconds is ended all the same. So is one that takes half a minute to save, and any program at a
// second Ctrl-C or SIGTERM.
void catch_stop_requests();

bool stop_requested();

// Says that the program is saving its last work, so it need not look at the flag any more.
void begin_saving();

// If a stop was requested, ends the program as the request would have, so that a shell sees it.
void obey_stop_request();

}  // namespace console
