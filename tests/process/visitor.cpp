// `visitor ACTION [TARGET]` ends with 0 if the action worked, and with 1 if it was refused.
#include <arpa/inet.h>
#include <fcntl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <functional>
#include <map>
#include <string>
#include <vector>

namespace {

bool connect_to_loopback(int port) {
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_port = htons(static_cast<std::uint16_t>(port));
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  const int end = socket(AF_INET, SOCK_STREAM, 0);
  return end >= 0 && connect(end, reinterpret_cast<sockaddr*>(&address), sizeof address) == 0;
}

// The child tries to leave the process group, and then holds the pipe open while it lives.
bool leave_a_child(const char* named_pipe) {
  std::array<int, 2> ready{};
  if (open(named_pipe, O_WRONLY) < 0 || pipe(ready.data()) != 0) {
    return false;
  }
  const pid_t child = fork();
  if (child == 0) {
    setsid();
    setpgid(0, 0);
    close(ready[1]);
    _exit(static_cast<int>(sleep(40)));
  }
  close(ready[1]);
  char byte = 0;
  return child > 0 && read(ready[0], &byte, 1) == 0;
}

bool write_files(int count, std::size_t size) {
  for (int i = 0; i < count; ++i) {
    std::ofstream(std::to_string(i)) << std::string(size, 'x');
  }
  return true;
}

}  // namespace

int main(int count, char** words) {
  const char* target = words[count - 1];
  const std::map<std::string, std::function<bool()>> actions{
      {"read", [&] { return open(target, O_RDONLY) >= 0; }},
      {"append", [&] { return open(target, O_WRONLY | O_APPEND) >= 0; }},
      {"create",
       [&] { return open((target + std::string(".new")).c_str(), O_WRONLY | O_CREAT, 0600) >= 0; }},
      {"truncate", [&] { return truncate(target, 0) == 0; }},
      {"open-truncating", [&] { return open(target, O_RDONLY | O_TRUNC) >= 0; }},
      {"chmod", [&] { return chmod(target, 0700) == 0; }},
      {"touch", [&] { return utimes(target, nullptr) == 0; }},
      {"link", [&] { return link(target, "linked") == 0; }},
      {"rename", [&] { return rename(target, "moved") == 0; }},
      {"remove", [&] { return unlink(target) == 0; }},
      {"connect", [&] { return connect_to_loopback(std::atoi(target)); }},
      {"signal-parent", [&] { return kill(getppid(), 0) == 0; }},
      {"abort", [&]() -> bool { std::abort(); }},
      {"fork", [&] { return fork() >= 0; }},
      {"leave-a-child", [&] { return leave_a_child(target); }},
      {"empty-files", [&] { return write_files(200, 0); }},
      {"large-files", [&] { return write_files(8, 1U << 20U); }},
      {"hold-memory", [&] {
         const std::vector<char> memory(std::size_t{128} << 20U, 'x');
         return write(STDOUT_FILENO, memory.data(), 1) == 1 && sleep(60) == 0;
       }}};
  return actions.at(words[1])() ? 0 : 1;
}
