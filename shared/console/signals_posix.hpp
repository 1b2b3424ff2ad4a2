// What the POSIX terminal needs of the signal handlers, beyond process.hpp.
#pragma once

namespace console::signals {

// Also catches Ctrl-Z, `fg`, resizes and crashes. `restore` is called inside a handler just before
// the program dies, so it must be async-signal-safe.
void catch_terminal_signals(void (*restore)());
void release_terminal_signals();

// A pipe that becomes readable when a signal arrives, so that select() cannot miss one.
int wake_up_pipe();
void drain_wake_up_pipe();

// Whether this one of SIGTSTP, SIGCONT and SIGWINCH has arrived since it was last taken.
bool take(int signal);

// Stops the program as Ctrl-Z would have, and returns when it is continued.
void suspend();

}  // namespace console::signals
