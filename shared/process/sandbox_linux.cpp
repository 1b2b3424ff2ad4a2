// Landlock decides which files a program may open, and seccomp which system calls it may make.
#include <fcntl.h>
#include <grp.h>
#include <linux/capability.h>
#include <linux/filter.h>
#include <linux/landlock.h>
#include <linux/seccomp.h>
#include <seccomp.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/sysinfo.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <span>
#include <sstream>

#include "process/cell.hpp"

namespace snake {
namespace {

// Any other call fails as if the kernel lacked it. So there are no sockets, no change to a file's
// mode, owner or times, and no way out of the process group, which is killed as a whole.
constexpr const char* kCallsForAll =
    "read readv pread64 write writev pwrite64 lseek _llseek close dup dup2 dup3 pipe pipe2 poll "
    "ppoll select pselect6 ftruncate fsync stat lstat fstat stat64 lstat64 fstat64 fstatat64 "
    "newfstatat statx statfs fstatfs access faccessat faccessat2 readlink readlinkat getdents64 "
    "getcwd chdir umask brk mmap mmap2 munmap mremap mprotect madvise mincore msync futex "
    "rt_sigaction rt_sigprocmask rt_sigreturn sigreturn sigaltstack restart_syscall alarm "
    "setitimer pause nanosleep clock_nanosleep clock_gettime clock_gettime64 clock_getres "
    "gettimeofday time times getrusage getrandom getpid getppid gettid getuid geteuid getgid "
    "getegid getrlimit ugetrlimit setrlimit uname sysinfo sched_yield sched_getaffinity "
    "arch_prctl set_tls set_thread_area set_tid_address set_robust_list rseq personality execve "
    "exit exit_group";
constexpr const char* kCallsForTools =
    "fork vfork clone wait4 waitid unlink unlinkat rename renameat renameat2";

// Stands for the program's own process id, which is known only after fork().
constexpr std::uint32_t kOwnId = 0x7e57ab1e;

std::string compile_filter(bool starts_programs) {
  scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ERRNO(ENOSYS));
  const auto allow = [&](const std::string& names, std::vector<scmp_arg_cmp> conditions = {}) {
    std::istringstream words(names);
    for (std::string name; words >> name;) {  // a call that this processor lacks is skipped
      seccomp_rule_add_array(filter, SCMP_ACT_ALLOW, seccomp_syscall_resolve_name(name.c_str()),
                             static_cast<unsigned>(conditions.size()), conditions.data());
    }
  };
  allow(kCallsForAll);
  allow(starts_programs ? kCallsForTools : "");
  allow("kill tkill tgkill", {{0, SCMP_CMP_EQ, kOwnId, 0}});
  allow("prlimit64", {{0, SCMP_CMP_EQ, 0, 0}});
  // Not F_SETOWN, which sends signals.
  for (const unsigned request : {F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL}) {
    allow("fcntl fcntl64", {{1, SCMP_CMP_EQ, request, 0}});
  }
  // Before Linux 6.2, Landlock lets O_RDONLY with O_TRUNC empty a file. A file with no name would
  // escape the count of the disk.
  constexpr unsigned kWatched = O_ACCMODE | O_TRUNC | (O_TMPFILE & ~O_DIRECTORY);
  for (const unsigned flags : {O_RDONLY, O_WRONLY, O_RDWR, O_WRONLY | O_TRUNC, O_RDWR | O_TRUNC}) {
    allow("open", {{1, SCMP_CMP_MASKED_EQ, kWatched, flags}});
    allow("openat", {{2, SCMP_CMP_MASKED_EQ, kWatched, flags}});
  }
  const int file = memfd_create("filter", MFD_CLOEXEC);
  seccomp_export_bpf(filter, file);
  seccomp_release(filter);
  std::string code(BPF_MAXINSNS * sizeof(sock_filter), '\0');
  code.resize(
      static_cast<std::size_t>(std::max<ssize_t>(0, pread(file, code.data(), code.size(), 0))));
  close(file);
  return code;  // the kernel refuses an empty one
}

bool restrict_calls(std::string& filter) {
  const std::span code(reinterpret_cast<sock_filter*>(filter.data()),
                       filter.size() / sizeof(sock_filter));
  for (sock_filter& instruction : code) {
    if (instruction.k == kOwnId) {
      instruction.k = static_cast<std::uint32_t>(getpid());
    }
  }
  const sock_fprog program{static_cast<unsigned short>(code.size()), code.data()};
  return prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0;
}

// Only the rights of Landlock's first version are used, so every kernel behaves alike.
bool restrict_files(const Confinement& rules) {
  constexpr std::uint64_t kReadFile = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_EXECUTE;
  constexpr std::uint64_t kRead = kReadFile | LANDLOCK_ACCESS_FS_READ_DIR;
  constexpr std::uint64_t kWrite =
      LANDLOCK_ACCESS_FS_WRITE_FILE | LANDLOCK_ACCESS_FS_MAKE_REG | LANDLOCK_ACCESS_FS_REMOVE_FILE;
  landlock_ruleset_attr everything{};
  everything.handled_access_fs = 2 * LANDLOCK_ACCESS_FS_MAKE_SYM - 1;
  const long ruleset = syscall(SYS_landlock_create_ruleset, &everything, sizeof everything, 0);
  if (ruleset < 0) {
    return false;
  }
  const auto allow = [&](const char* path, std::uint64_t rights, int flags = O_CLOEXEC) {
    const landlock_path_beneath_attr rule{rights, open(path, O_PATH | flags)};
    return syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0) == 0;
  };
  for (const fs::path& path : rules.readable) {
    if (!allow(path.c_str(), kRead)) {
      allow(path.c_str(), kReadFile);  // it is not a folder
    }
  }
  for (const fs::path& path : rules.writable) {
    allow(path.c_str(), kRead | kWrite);
  }
  allow("/dev/null", kReadFile | LANDLOCK_ACCESS_FS_WRITE_FILE);
  // For the sanitizers. It stays open, or else the kernel could forget the folder and its rule.
  allow("/proc/self", kRead, 0);
  return syscall(SYS_landlock_restrict_self, ruleset, 0) == 0;
}

// Root keeps only its way past files' modes, as it may be grading in another user's folder.
bool drop_capabilities() {
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  std::array<__user_cap_data_struct, 2> sets{};
  syscall(SYS_capget, &header, sets.data());
  const std::uint32_t kept = sets[0].permitted & (1U << CAP_DAC_OVERRIDE);
  sets = {{{kept, kept, 0}, {}}};
  return syscall(SYS_capset, &header, sets.data()) == 0;
}

bool become(const User& user, const std::vector<fs::path>& own_folders) {
  return std::all_of(
             own_folders.begin(), own_folders.end(),
             [&](const fs::path& path) { return chown(path.c_str(), user.id, user.group) == 0; }) &&
         setgroups(0, nullptr) == 0 && setgid(user.group) == 0 && setuid(user.id) == 0;
}

}  // namespace

void Cell::prepare() {
  static const std::array filters{compile_filter(false), compile_filter(true)};
  filter_ = filters.at(rules_.starts_programs ? 1 : 0);
}

std::vector<std::string> Cell::wrap(std::vector<std::string> words) const { return words; }

const char* Cell::enter() {
  // The limit counts all of the user's processes, so it starts from how many there are now.
  struct sysinfo machine = {};
  sysinfo(&machine);
  const rlimit processes{machine.procs + rlim_t{512}, machine.procs + rlim_t{512}};
  setrlimit(RLIMIT_NPROC, &processes);
  if (user_ && !become(*user_, rules_.writable)) {
    return "changing the user";
  }
  if (!drop_capabilities() || prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0) {
    return "dropping privileges";
  }
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  // For a separate user the files' own modes can stand in for Landlock, which gVisor lacks.
  if (!restrict_files(rules_) && !user_) {
    return "Landlock";
  }
  return restrict_calls(filter_) ? nullptr : "seccomp";
}

}  // namespace snake
