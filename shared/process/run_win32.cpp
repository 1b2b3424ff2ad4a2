// For a student's kit. Of the limits it keeps the clock, the memory and the output's size, and it
// cannot confine.
#include <fmt/format.h>

#include <csignal>
#include <cwchar>

#include "process/run.hpp"

#define WIN32_LEAN_AND_MEAN
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>

namespace snake {
namespace {

HANDLE open_for_child(const fs::path& path, DWORD access, DWORD how) {
  SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
  return CreateFileW(path.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                     &inherited, how, FILE_ATTRIBUTE_NORMAL, nullptr);
}

// Backslashes are special only in front of a quote.
std::wstring command_line(const std::vector<std::string>& words) {
  std::string line;
  for (const std::string& word : words) {
    std::size_t backslashes = 0;
    line += '"';
    for (const char sign : word) {
      line += std::string(sign == '"' ? backslashes + 1 : 0, '\\') + sign;
      backslashes = sign == '\\' ? backslashes + 1 : 0;
    }
    line += std::string(backslashes, '\\') + "\" ";
  }
  return to_path(line).wstring();
}

std::wstring environment_block(const std::vector<std::string>& settings) {
  std::wstring block;
  for (const std::string& setting : settings) {
    block += to_path(setting).wstring() + L'\0';
  }
  wchar_t* inherited = GetEnvironmentStringsW();
  for (const wchar_t* next = inherited; *next != 0; next += std::wcslen(next) + 1) {
    block += std::wstring(next) + L'\0';
  }
  FreeEnvironmentStringsW(inherited);
  return block;
}

// How the C library hands its descriptors to a child.
#pragma pack(push, 1)
struct Descriptors {
  int count = kFactsDescriptor + 1;
  char are_open[kFactsDescriptor + 1] = {1, 1, 1, 1};
  HANDLE input, output, errors, facts;
};
#pragma pack(pop)

}  // namespace

std::string machine_troubles() { return ""; }
void catch_interrupts() {}
bool was_interrupted() { return false; }
void require_sandbox(const std::vector<fs::path>& /*secrets*/) {
  throw MachineFault("Windows has no sandbox");
}

Ending run_program(const Command& command) {
  fs::create_directories(command.folder);
  const ScratchFolder captured;
  const fs::path output = captured.path() / "output";
  Descriptors files;
  files.input = open_for_child("NUL", GENERIC_READ, OPEN_EXISTING);
  files.output = files.errors = open_for_child(output, GENERIC_WRITE, CREATE_ALWAYS);
  files.facts = open_for_child(captured.path() / "facts", GENERIC_WRITE, CREATE_ALWAYS);
  STARTUPINFOW start{};
  start.cb = sizeof start;
  start.cbReserved2 = sizeof files;
  start.lpReserved2 = reinterpret_cast<BYTE*>(&files);
  PROCESS_INFORMATION child{};
  SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);  // so a crash opens no dialog
  const bool started =
      !command.confinement &&
      CreateProcessW(nullptr, command_line(command.words).data(), nullptr, nullptr, TRUE,
                     CREATE_UNICODE_ENVIRONMENT, environment_block(command.environment).data(),
                     command.folder.c_str(), &start, &child) != 0;
  for (HANDLE file : {+files.input, +files.output, +files.facts}) {
    CloseHandle(file);
  }
  if (!started) {
    throw MachineFault(fmt::format("cannot start {}", command.words.front()));
  }
  Ending ending;
  // The child ends when the job is closed, also if this program is killed.
  HANDLE job = CreateJobObjectW(nullptr, nullptr);
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION rules{};
  rules.ProcessMemoryLimit = static_cast<SIZE_T>(command.limits.memory_bytes);
  rules.BasicLimitInformation.LimitFlags =
      JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
      (rules.ProcessMemoryLimit == 0 ? 0 : JOB_OBJECT_LIMIT_PROCESS_MEMORY);
  SetInformationJobObject(job, JobObjectExtendedLimitInformation, &rules, sizeof rules);
  AssignProcessToJobObject(job, child.hProcess);
  for (int ticks = 0; WaitForSingleObject(child.hProcess, 100) == WAIT_TIMEOUT; ++ticks) {
    const bool is_late = ticks > 10 * command.limits.seconds;
    if (is_late || fs::file_size(output) > 256 * kMebibyte) {
      ending.exceeded = is_late ? Exceeded::clock : Exceeded::disk;
      TerminateProcess(child.hProcess, 1);
    }
  }
  DWORD status = 0;
  GetExitCodeProcess(child.hProcess, &status);
  CloseHandle(child.hProcess);
  CloseHandle(child.hThread);
  CloseHandle(job);
  // abort() ends with 3, and a crash with the code of its exception.
  ending.signal = status == 3 ? SIGABRT : status >> 28U == 0xC ? SIGSEGV : 0;
  ending.status = ending.signal == 0 ? static_cast<int>(status) : 0;
  ending.output = read_file_or_empty(output);
  if (const std::size_t most = command.limits.output_bytes; ending.output.size() > most) {
    ending.output.erase(most / 2, ending.output.size() - most);
  }
  ending.facts = read_file_or_empty(captured.path() / "facts");
  return ending;
}

}  // namespace snake
