// The C library hides part of where it has got to in a command line. When another rank has used it
// since, that is brought back by starting afresh and repeating this rank's earlier calls.

#include <getopt.h>

#include <algorithm>
#include <utility>

#include "sim/mpi/host/original.h"
#include "sim/mpi/library/process.h"

namespace mpesim::mpi {
namespace {

/// `next` calls the library's function on a command line.
template <class Next>
int next_option(int argc, char* const* argv, const Next& next) {
  static const Process* last_user = nullptr;
  if (Process::current() == nullptr) return next(argc, argv);
  LibcState::Options& own = Process::current()->libc.options;
  if (own.list != argv || std::ssize(own.words) != argc) own = {argv, {argv, argv + argc}};

  if (std::exchange(last_user, Process::current()) != Process::current()) {
    const int wanted = std::exchange(optind, 0);
    const int reports = std::exchange(opterr, 0);
    next(1, argv);
    // It reorders the words as it goes.
    if (!own.starts.empty()) std::ranges::copy(own.words, const_cast<char**>(argv));
    for (const int start : own.starts) {
      optind = start;
      next(argc, argv);
    }
    optind = wanted;
    opterr = reports;
  }
  own.starts.push_back(optind);
  return next(argc, argv);
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the library's are reserved.
extern "C" {

int getopt(int argc, char* const* argv, const char* letters) noexcept {
  return next_option(argc, argv, [&](int count, char* const* words) {
    return original<::getopt>("getopt")(count, words, letters);
  });
}

int __posix_getopt(int argc, char* const* argv, const char* letters) noexcept {
  return next_option(argc, argv, [&](int count, char* const* words) {
    return original<__posix_getopt>("__posix_getopt")(count, words, letters);
  });
}

int getopt_long(int argc, char* const* argv, const char* letters, const option* names,
                int* index) noexcept {
  return next_option(argc, argv, [&](int count, char* const* words) {
    return original<::getopt_long>("getopt_long")(count, words, letters, names, index);
  });
}

int getopt_long_only(int argc, char* const* argv, const char* letters, const option* names,
                     int* index) noexcept {
  return next_option(argc, argv, [&](int count, char* const* words) {
    return original<::getopt_long_only>("getopt_long_only")(count, words, letters, names, index);
  });
}

}  // extern "C"
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

}  // namespace mpesim::mpi
