// The ranks share the standard streams, so none may close one or change its buffer for the others.

#include <unistd.h>

#include <cstdio>
#include <ios>

#include "sim/mpi/host/original.h"
#include "sim/mpi/library/process.h"

namespace mpesim::mpi {
namespace {

/// The variable that names it, if it is a standard stream that the ranks still share.
std::FILE** shared_stream(std::FILE* stream) {
  if (Process::in_own_code() == nullptr || stream == nullptr) return nullptr;
  if (stream == Process::no_input()) return &stdin;
  if (fileno(stream) > STDERR_FILENO) return nullptr;
  return stream == stdout ? &stdout : stream == stderr ? &stderr : nullptr;
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the library's are reserved.
extern "C" {

std::FILE* freopen(const char* path, const char* mode, std::FILE* stream) {
  std::FILE** const variable = shared_stream(stream);
  if (variable == nullptr) return original<::freopen>("freopen")(path, mode, stream);
  if (path == nullptr) return stream;
  std::FILE* const own = std::fopen(path, mode);
  return own != nullptr ? *variable = own : nullptr;
}

int fclose(std::FILE* stream) {
  if (shared_stream(stream) == nullptr) return original<::fclose>("fclose")(stream);
  return freopen("/dev/null", "r+", stream) != nullptr ? 0 : EOF;
}

std::FILE* freopen64(const char* path, const char* mode, std::FILE* stream) {
  return freopen(path, mode, stream);
}

int setvbuf(std::FILE* stream, char* buffer, int mode, std::size_t size) noexcept {
  if (shared_stream(stream) != nullptr) return 0;
  return original<::setvbuf>("setvbuf")(stream, buffer, mode, size);
}

void setbuf(std::FILE* stream, char* buffer) noexcept {
  setvbuf(stream, buffer, buffer != nullptr ? _IOFBF : _IONBF, BUFSIZ);
}

}  // extern "C"
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

}  // namespace mpesim::mpi

bool std::ios_base::sync_with_stdio(bool /*is_wanted*/) { return true; }
