#pragma once

namespace snake {

// Whether a debugger has started this program, or has attached itself to it.
bool is_being_debugged();

}  // namespace snake
