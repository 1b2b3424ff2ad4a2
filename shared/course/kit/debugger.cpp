// What a kit's programs do differently in a debugger. Each of them has this source, also because
// Xcode makes no program from object files alone.
#include "course/kit/debugger.hpp"

#ifdef _WIN32
#include <crtdbg.h>
#include <windows.h>

#include <cstdlib>

bool snake::is_being_debugged() { return IsDebuggerPresent() != 0; }

namespace {

// On Windows a failed assertion opens a dialog, and the program then seems to hang. This makes it
// print and end, as on other systems. In a debugger the dialog stays, since it leads to the line.
struct NoDialogs {
  NoDialogs() {
    if (snake::is_being_debugged()) {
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

#elif defined(__APPLE__)
#include <sys/sysctl.h>
#include <unistd.h>

#include <array>

bool snake::is_being_debugged() {
  std::array<int, 4> name{CTL_KERN, KERN_PROC, KERN_PROC_PID, getpid()};
  kinfo_proc process{};
  size_t size = sizeof process;
  sysctl(name.data(), 4, &process, &size, nullptr, 0);
  return (process.kp_proc.p_flag & P_TRACED) != 0;
}

#else
#include <fstream>
#include <string>

bool snake::is_being_debugged() {
  std::ifstream status("/proc/self/status");
  std::string word;
  while (status >> word && word != "TracerPid:") {
  }
  return status >> word && word != "0";
}
#endif
