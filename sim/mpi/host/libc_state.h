#pragma once

#include <getopt.h>

#include <array>
#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <utility>
#include <vector>

namespace mpesim::mpi {

/// What the C library keeps once for a process, and each rank needs for itself.
struct LibcState {
  /// Those that a program reads and writes by name.
  struct Variables {
    static Variables read() {
      return {errno, optind, opterr, optopt, optarg, stdin, stdout, stderr};
    }

    void write() const {
      errno = error;
      optind = next_argument;
      opterr = reports_options;
      optopt = bad_option;
      optarg = option_value;
      stdin = input;
      stdout = output;
      stderr = errors;
    }

    int error;
    int next_argument;
    int reports_options;
    int bad_option;
    char* option_value;
    std::FILE* input;
    std::FILE* output;
    std::FILE* errors;
  };

  /// The command line that `getopt` was first given, and `optind` before each call since.
  struct Options {
    char* const* list = nullptr;
    std::vector<char*> words;
    std::vector<int> starts;
  };

  LibcState() { initstate_r(1, reinterpret_cast<char*>(table.data()), sizeof(table), &random); }
  LibcState(const LibcState&) = delete;
  LibcState& operator=(const LibcState&) = delete;

  Variables variables = Variables::read();
  std::array<std::int32_t, 32> table{};  // As large as the library's own, for the same numbers.
  random_data random{};
  drand48_data rand48{};
  char* token = nullptr;
  Options options;
  std::vector<std::pair<void (*)(void*), void*>> exit_handlers;
};

}  // namespace mpesim::mpi
