#include "sim/system/child.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "sim/system/interrupts.h"

namespace mpesim {
namespace {

/// Never returns or unwinds: the rest of the stack, and every buffered file, is the parent's.
[[noreturn]] void live_as_child(int socket, const std::function<void(Connection&)>& body) {
  end_with_parent();
  exit_on_interrupt();
  try {
    Connection parent(socket);
    body(parent);
    _exit(EXIT_SUCCESS);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "mpesim: %s\n", error.what());
    _exit(EXIT_FAILURE);
  }
}

}  // namespace

void end_with_parent() {
#ifdef __linux__
  prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
}

Connection::Connection(int socket) : reader_(fdopen(socket, "r")) {
  fcntl(socket, F_SETFD, FD_CLOEXEC);
}

void Connection::send(std::string line) const {
  line += '\n';
  for (std::string_view left = line; !left.empty();) {
    const ssize_t sent = ::send(socket(), left.data(), left.size(), MSG_NOSIGNAL);
    if (sent < 0) return;
    left.remove_prefix(sent);
  }
}

void Connection::end_sending() const { shutdown(socket(), SHUT_WR); }

std::optional<std::string> Connection::receive() {
  char* buffer = nullptr;
  std::size_t capacity = 0;
  const ssize_t length = getline(&buffer, &capacity, reader_.get());
  const std::unique_ptr<char, decltype(&std::free)> owner(buffer, &std::free);
  check_interrupt();
  if (length <= 0 || buffer[length - 1] != '\n') return std::nullopt;
  return std::string(buffer, length - 1);
}

Child::Child(const std::function<void(Connection&)>& body) {
  std::array<int, 2> sockets{};
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, sockets.data()) != 0)
    throw_errno("cannot start a process");
  std::fflush(nullptr);  // Or an MPI program that flushes its own files would write ours again.
  pid_ = fork();
  if (pid_ < 0) throw_errno("cannot start a process");
  close(sockets[pid_ == 0 ? 0 : 1]);
  if (pid_ == 0) live_as_child(sockets[1], body);
  connection_.emplace(sockets[0]);
}

Child::~Child() {
  if (pid_ == 0) return;
  kill(pid_, SIGKILL);
  wait();
}

int Child::wait() {
  int status = 0;
  const pid_t pid = std::exchange(pid_, 0);
  while (waitpid(pid, &status, 0) < 0 && errno == EINTR) continue;
  return WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status);
}

std::string describe_end(int status) {
  if (status >= 0) return fmt::format("ended with status {}", status);
  return fmt::format("was ended by signal {} ({}){}", -status, strsignal(-status),
                     status == -SIGKILL ? ", as happens when the system runs out of memory" : "");
}

}  // namespace mpesim
