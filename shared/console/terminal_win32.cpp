#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdlib>

#include "console/process.hpp"
#include "console/process_win32.hpp"
#include "console/terminal.hpp"

namespace console {
namespace {

// Globals, because the handlers of Ctrl-C and of a crash restore them too.
DWORD normal_input_modes = 0;
DWORD normal_output_modes = 0;
CONSOLE_CURSOR_INFO normal_cursor{};
bool needs_pieces = false;
std::atomic<bool> full_screen = false;

HANDLE input() { return GetStdHandle(STD_INPUT_HANDLE); }
HANDLE output() { return GetStdHandle(STD_OUTPUT_HANDLE); }

// Wine's console accepts virtual-terminal mode, but only passes escapes on to a Unix terminal.
bool counts_escapes_as_text() {
  CONSOLE_SCREEN_BUFFER_INFO info{};
  return win32::write_console(output(), "\r\0337") && GetConsoleScreenBufferInfo(output(), &info) &&
         info.dwCursorPosition.X != 0;
}

// Such a console would break a long frame into lines. So it gets short pieces, each at the start
// of its line, which carry the real cursor from one to the next with ESC 7 and ESC 8.
bool write_in_pieces(std::string_view bytes) {
  constexpr std::size_t kPieceBytes = 32;
  while (!bytes.empty()) {
    std::size_t cut = std::min(bytes.size(), kPieceBytes);
    if (const std::size_t escape = bytes.rfind('\x1b', cut); escape > 0 && escape != bytes.npos) {
      cut = escape;
    }
    while (cut < bytes.size() && (bytes[cut] & 0xc0) == 0x80) {
      --cut;  // to the start of a character
    }
    if (!win32::write_console(output(), fmt::format("\r\0338{}\0337", bytes.substr(0, cut)))) {
      return false;
    }
    bytes.remove_prefix(cut);
  }
  return win32::write_console(output(), "\r");
}

bool write_all(std::string_view bytes) {
  return needs_pieces ? write_in_pieces(bytes) : win32::write_console(output(), bytes);
}

void leave_full_screen() {
  if (full_screen.exchange(false)) {
    write_all(kLeaveFullScreen);
    SetConsoleCursorInfo(output(), &normal_cursor);
    FlushConsoleInputBuffer(input());  // keys meant for this program must not reach the shell
    SetConsoleMode(input(), normal_input_modes);
    SetConsoleMode(output(), normal_output_modes);
  }
}

std::optional<Key> key_of(const KEY_EVENT_RECORD& event) {
  // AltGr, with which some keyboards type signs, arrives as Ctrl and Alt together.
  const bool alt = (event.dwControlKeyState & (LEFT_ALT_PRESSED | RIGHT_ALT_PRESSED)) != 0;
  const bool ctrl = (event.dwControlKeyState & (LEFT_CTRL_PRESSED | RIGHT_CTRL_PRESSED)) != 0;
  if (!event.bKeyDown || (alt && !ctrl)) {
    return std::nullopt;
  }
  switch (event.wVirtualKeyCode) {
    case VK_UP:
      return Key{Key::Code::up};
    case VK_DOWN:
      return Key{Key::Code::down};
    case VK_LEFT:
      return Key{Key::Code::left};
    case VK_RIGHT:
      return Key{Key::Code::right};
    case VK_PRIOR:
      return Key{Key::Code::page_up};
    case VK_NEXT:
      return Key{Key::Code::page_down};
    case VK_ESCAPE:
      return Key{Key::Code::escape};
    default:
      const wchar_t typed = event.uChar.UnicodeChar;
      if (typed == 0 || typed >= 0x80) {
        return std::nullopt;
      }
      return Key{Key::Code::character, static_cast<char>(typed)};
  }
}

// Nothing for a key's release, the mouse and a change of focus.
std::optional<Event> read_event() {
  INPUT_RECORD record{};
  DWORD count = 0;
  if (!ReadConsoleInputW(input(), &record, 1, &count)) {
    return Event{Event::Kind::stop};
  }
  if (record.EventType == WINDOW_BUFFER_SIZE_EVENT) {
    return Event{Event::Kind::resized};
  }
  if (record.EventType == KEY_EVENT) {
    if (const std::optional<Key> key = key_of(record.Event.KeyEvent)) {
      return Event{Event::Kind::key, *key};
    }
  }
  return std::nullopt;
}

DWORD milliseconds_until(std::optional<Clock::time_point> deadline) {
  if (!deadline) {
    return INFINITE;
  }
  const auto left = std::chrono::ceil<std::chrono::milliseconds>(*deadline - Clock::now());
  return static_cast<DWORD>(std::max<std::int64_t>(left.count(), 0));
}

}  // namespace

struct Terminal::Backend {
  bool closed = false;
};

Terminal::Terminal() : backend_(std::make_unique<Backend>()) {
  if (!GetConsoleMode(input(), &normal_input_modes)) {
    throw NoTerminal("standard input is not a console");
  }
  if (!GetConsoleMode(output(), &normal_output_modes)) {
    throw NoTerminal("standard output is not a console");
  }
  win32::restore_before_dying(leave_full_screen);
  if (!SetConsoleMode(output(), normal_output_modes | ENABLE_PROCESSED_OUTPUT |
                                    ENABLE_VIRTUAL_TERMINAL_PROCESSING)) {
    throw NoTerminal(
        "this console refuses virtual-terminal output, which needs Windows 10 or later with "
        "'Use legacy console' switched off");
  }
  needs_pieces = counts_escapes_as_text();
  GetConsoleCursorInfo(output(), &normal_cursor);
  full_screen = true;
  const CONSOLE_CURSOR_INFO hidden{normal_cursor.dwSize, FALSE};
  SetConsoleCursorInfo(output(), &hidden);
  // Ctrl-C still stops the program. Quick Edit is off, since a click would freeze the game.
  SetConsoleMode(input(), ENABLE_PROCESSED_INPUT | ENABLE_WINDOW_INPUT | ENABLE_EXTENDED_FLAGS);
  write(kEnterFullScreen);
}

Terminal::~Terminal() { leave_full_screen(); }

Size Terminal::size() const {
  CONSOLE_SCREEN_BUFFER_INFO info{};
  if (!GetConsoleScreenBufferInfo(output(), &info)) {
    return {80, 24};
  }
  return {info.srWindow.Right - info.srWindow.Left + 1,
          info.srWindow.Bottom - info.srWindow.Top + 1};
}

Abilities Terminal::abilities() const {
  const char* no_color = std::getenv("NO_COLOR");
  const auto is_east_asian = [](UINT page) {
    return page == 932 || page == 936 || page == 949 || page == 950;
  };
  return {.color = no_color == nullptr || *no_color == '\0',
          .unicode = true,
          .narrow_symbols = !is_east_asian(GetConsoleOutputCP()) && !is_east_asian(GetOEMCP())};
}

void Terminal::write(std::string_view bytes) {
  if (full_screen && !bytes.empty() && !write_all(bytes)) {
    backend_->closed = true;
  }
}

Event Terminal::wait(std::optional<Clock::time_point> deadline) {
  const std::array<HANDLE, 2> handles{win32::stop_event(), input()};
  while (!backend_->closed && !stop_requested()) {
    const DWORD woken = WaitForMultipleObjects(static_cast<DWORD>(handles.size()), handles.data(),
                                               FALSE, milliseconds_until(deadline));
    backend_->closed = woken == WAIT_FAILED;
    if (woken == WAIT_OBJECT_0 + 1) {
      if (const std::optional<Event> event = read_event()) {
        return *event;
      }
    } else if (woken == WAIT_TIMEOUT && deadline && Clock::now() >= *deadline) {
      return {Event::Kind::deadline};
    }
  }
  return {Event::Kind::stop};
}

}  // namespace console
