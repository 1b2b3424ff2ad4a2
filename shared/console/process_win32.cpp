#include "console/process_win32.hpp"

#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "console/process.hpp"

namespace console {
namespace {

constexpr DWORD kPatienceMs = 2000;
constexpr DWORD kMsToSave = 30000;

// Handlers can reach nothing but globals.
std::atomic<bool> stop_was_requested = false;
std::atomic<bool> is_saving = false;
std::atomic<void (*)()> restore_terminal = nullptr;
HANDLE stop_signal = nullptr;

void restore() {
  if (auto* const function = restore_terminal.load()) {
    function();
  }
}

// Gives the program time to save its work and end by itself.
void wait_for_program() {
  SetEvent(stop_signal);
  Sleep(kPatienceMs);
  if (is_saving) {
    Sleep(kMsToSave - kPatienceMs);
  }
  restore();
}

DWORD WINAPI end_after_waiting(void* /*unused*/) {
  wait_for_program();
  ExitProcess(STATUS_CONTROL_C_EXIT);
}

// Windows runs one handler at a time, so after Ctrl-C another thread must do the waiting, or a
// second Ctrl-C would not be heard. After a closed window, returning ends the program at once.
BOOL WINAPI on_stop(DWORD kind) {
  const bool asked_before = stop_was_requested.exchange(true);
  if (kind != CTRL_C_EVENT && kind != CTRL_BREAK_EVENT) {
    wait_for_program();
    return FALSE;
  }
  if (!asked_before &&
      CreateThread(nullptr, 0, end_after_waiting, nullptr, 0, nullptr) != nullptr) {
    return TRUE;
  }
  restore();
  return FALSE;
}

LONG WINAPI on_crash(EXCEPTION_POINTERS* /*exception*/) {
  restore();
  return EXCEPTION_CONTINUE_SEARCH;
}

void on_abort(int /*signal*/) { restore(); }

std::string to_utf8(std::wstring_view wide) {
  std::string text(3 * wide.size(), '\0');
  const int length = WideCharToMultiByte(CP_UTF8, 0, wide.data(), static_cast<int>(wide.size()),
                                         text.data(), static_cast<int>(text.size()), {}, {});
  text.resize(static_cast<std::size_t>(length));
  return text;
}

}  // namespace

// main() gets its arguments in the legacy code page, which has lost most scripts.
std::vector<std::string> arguments(int /*argc*/, char** /*argv*/) {
  int count = 0;
  wchar_t** const words = CommandLineToArgvW(GetCommandLineW(), &count);
  std::vector<std::string> result;
  for (int i = 1; i < count; ++i) {
    result.push_back(to_utf8(words[i]));
  }
  LocalFree(words);
  return result;
}

void print_error(std::string_view line) {
  if (!win32::write_console(GetStdHandle(STD_ERROR_HANDLE), std::string(line) + "\r\n")) {
    std::fwrite(line.data(), 1, line.size(), stderr);  // a file or a pipe gets UTF-8
    std::fputc('\n', stderr);
  }
}

void catch_stop_requests() {
  if (stop_signal == nullptr) {
    stop_signal = CreateEventW(nullptr, TRUE, FALSE, nullptr);
    SetConsoleCtrlHandler(on_stop, TRUE);
  }
}

bool stop_requested() {
  if (!stop_was_requested) {
    return false;
  }
  begin_saving();
  return true;
}

void begin_saving() { is_saving = true; }

void obey_stop_request() {
  if (stop_requested()) {
    std::fflush(nullptr);
    ExitProcess(CONTROL_C_EXIT);
  }
}

namespace win32 {

bool write_console(HANDLE console, std::string_view text) {
  std::wstring wide(text.size(), L'\0');
  const int size = static_cast<int>(text.size());
  const int length = MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size);
  for (std::wstring_view rest(wide.data(), static_cast<std::size_t>(length)); !rest.empty();) {
    DWORD written = 0;
    if (!WriteConsoleW(console, rest.data(), static_cast<DWORD>(rest.size()), &written, nullptr)) {
      return false;
    }
    rest.remove_prefix(written);
  }
  return true;
}

void restore_before_dying(void (*restore)()) {
  catch_stop_requests();
  restore_terminal = restore;
  SetUnhandledExceptionFilter(on_crash);
  std::signal(SIGABRT, on_abort);
  std::atexit(restore);
}

HANDLE stop_event() { return stop_signal; }

}  // namespace win32
}  // namespace console
