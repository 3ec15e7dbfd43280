#include "sim/system/console.h"

#include <cerrno>
#include <cstdio>

#include "sim/system/files.h"

namespace mpesim {
namespace {

bool outlives_reader = false;

void check_written(bool is_written) {
  if (!is_written && !(outlives_reader && errno == EPIPE)) throw_errno("cannot write");
}

}  // namespace

void show(std::string_view text) {
  check_written(std::fwrite(text.data(), 1, text.size(), stdout) == text.size());
}

void flush_results() { check_written(std::fflush(stdout) == 0); }

void outlive_reader() { outlives_reader = true; }

void tell(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

void warn(std::string_view text) { tell("mpesim: warning: {}\n", text); }

}  // namespace mpesim
