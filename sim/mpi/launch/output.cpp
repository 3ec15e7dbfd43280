#include "sim/mpi/launch/output.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>

namespace mpesim::mpi {

ProgramStreams::ProgramStreams(std::optional<int> output) : errors_(dup(STDERR_FILENO)) {
  if (!output) {
    kept_.reset(std::tmpfile());
    if (!kept_) throw_errno("cannot make a file for the program's output");
    output = fileno(kept_.get());
    dup2(*output, STDERR_FILENO);
    dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
  }
  dup2(*output, STDOUT_FILENO);
  // So that its two streams keep their order, and little is lost if it is killed.
  std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
}

ProgramStreams::~ProgramStreams() {
  std::fflush(nullptr);
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) dup2(errors_, stream);
}

std::string ProgramStreams::kept() const {
  constexpr off_t most = 64 << 20;
  if (!kept_) return {};
  std::fflush(nullptr);
  const off_t size = lseek(fileno(kept_.get()), 0, SEEK_END);
  std::string text(std::min(size, most), '\0');
  if (pread(fileno(kept_.get()), text.data(), text.size(), 0) < 0)
    throw_errno("cannot read the program's output");
  return size > most ? text + "\n[mpesim keeps only the first 64 MiB]\n" : text;
}

}  // namespace mpesim::mpi
