#pragma once

#include <sys/types.h>

#include <functional>
#include <optional>
#include <string>

#include "sim/system/files.h"

namespace mpesim {

/// One end of a connection that carries lines of text. The two ends take turns.
class Connection {
 public:
  explicit Connection(int socket);

  int socket() const { return fileno(reader_.get()); }

  /// If the other end has gone, the next `receive` shows it.
  void send(std::string line) const;
  void end_sending() const;

  /// Nothing, once the other end has gone.
  std::optional<std::string> receive();

 private:
  File reader_;
};

/// Has this process killed when its parent ends. Only Linux can do so.
void end_with_parent();

/// A forked process, which does not outlive this object.
class Child {
 public:
  explicit Child(const std::function<void(Connection& parent)>& body);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  Connection& connection() { return *connection_; }

  /// Waits for the end. Returns the exit status, or minus the number of the signal that ended it.
  int wait();

 private:
  pid_t pid_ = 0;
  std::optional<Connection> connection_;
};

/// Such as "was ended by signal 9 (Killed)", for what `Child::wait` returned.
std::string describe_end(int status);

}  // namespace mpesim
