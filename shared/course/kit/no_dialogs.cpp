// On Windows a failed assertion opens a dialog, and the program then seems to hang. This makes it
// print and end, as on other systems. In a debugger the dialog stays, since it leads to the line.
//
// Every program of a kit has this source: Xcode makes no program from object files alone.
#ifdef _WIN32
#include <crtdbg.h>
#include <windows.h>

#include <cstdlib>

namespace {

struct NoDialogs {
  NoDialogs() {
    if (IsDebuggerPresent() != 0) {
      return;
    }
    _set_error_mode(_OUT_TO_STDERR);
#ifdef _MSC_VER
    _set_abort_behavior(0, _WRITE_ABORT_MSG | _CALL_REPORTFAULT);
    _CrtSetReportMode(_CRT_ASSERT, _CRTDBG_MODE_FILE);
    _CrtSetReportFile(_CRT_ASSERT, _CRTDBG_FILE_STDERR);
    _CrtSetReportMode(_CRT_ERROR, _CRTDBG_MODE_FILE);
    _CrtSetReportFile(_CRT_ERROR, _CRTDBG_FILE_STDERR);
#endif
  }
} no_dialogs;

}  // namespace
#endif
