// The library runs in a process that the kernel forbids to touch a file or to start a process.

#ifdef __linux__

#include <gmock/gmock.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <csignal>
#include <cstddef>
#include <cstdio>
#include <vector>

#include "sim/api/simulator.h"

namespace mpesim {
namespace {

constexpr int passed = 42;

/// From now on, `penalty` meets any call that names a file or makes a process.
void confine(std::uint32_t penalty) {
  std::vector<sock_filter> rules{BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr))};
  for (const std::uint32_t call : {
           SYS_openat,
           SYS_newfstatat,
           SYS_statx,
           SYS_faccessat,
           SYS_readlinkat,
           SYS_mkdirat,
           SYS_getcwd,
           SYS_clone,
           SYS_clone3,
           SYS_execve,
#ifdef SYS_open
           SYS_open,
           SYS_stat,
           SYS_lstat,
           SYS_access,
           SYS_readlink,
           SYS_mkdir,
           SYS_fork,
           SYS_vfork,
#endif
       }) {
    rules.push_back(BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 1));
    rules.push_back(BPF_STMT(BPF_RET | BPF_K, penalty));
  }
  rules.push_back(BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW));
  const sock_fprog filter{static_cast<unsigned short>(rules.size()), rules.data()};
  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 ||
      prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) != 0) {
    _exit(EXIT_FAILURE);
  }
}

/// All that it prints goes to standard error, which the tests match.
[[noreturn]] void run_confined(std::uint32_t penalty, const std::vector<Request>& requests) {
  dup2(STDERR_FILENO, STDOUT_FILENO);
  confine(penalty);
  Simulator simulator(8);
  bool all_ran = true;
  for (const Request& request : requests) {
    const Results results = simulator.run(request);
    all_ran = all_ran && !results.rows.empty() && results.failures.empty() &&
              simulator.explain(request).files.at("events.csv").size() > 100;
  }
  std::fflush(stdout);
  _exit(all_ran ? passed : EXIT_FAILURE);
}

TEST(Isolation, TheLibraryNeitherOpensForksPrintsNorExits) {
  const std::vector<Request> requests{
      {.config = "{nodes: 8, random_busy: {count: 2}, broadcast: {size: 64}, power: {chip: i7}}",
       .sweeps = {"bus.topology=crossbar,shared,torus", "seed=1,2"}},
      {"{nodes: 4, collective: {operation: allreduce, size: 64}}"},
      {"program: {goal: a.goal}",
       {{"a.goal", "num_ranks 2 rank 0 { send 8b to 1 } rank 1 { recv 8b from 0 }"}}},
      {"{nodes: 4, bus: {topology: mesh}, traffic: {warmup_cycles: 100, measure_cycles: 2000}}"},
      {"{nodes: 4, data: false, cipher: {algorithm: aes128, size: 1 KiB}}"}};
  EXPECT_EXIT(run_confined(SECCOMP_RET_KILL_PROCESS, requests), testing::ExitedWithCode(passed),
              "^$");
}

// OpenSSL looks for its own settings file, and does without.
TEST(Isolation, CiphersNeedNoFileSystem) {
  const std::vector<Request> requests{{"{nodes: 4, cipher: {algorithm: aes128, size: 1 KiB}}"},
                                      {"{nodes: 8, packets: {count: 20}}"}};
  EXPECT_EXIT(run_confined(SECCOMP_RET_ERRNO | ENOENT, requests), testing::ExitedWithCode(passed),
              "^$");
}

TEST(Isolation, TheConfinementBites) {
  const auto open_a_file = [] {
    confine(SECCOMP_RET_KILL_PROCESS);
    _exit(std::fopen("/dev/null", "r") != nullptr ? passed : EXIT_FAILURE);
  };
  EXPECT_EXIT(open_a_file(), testing::KilledBySignal(SIGSYS), "");
}

}  // namespace
}  // namespace mpesim

#endif
