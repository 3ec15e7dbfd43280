#pragma once

#include <fmt/core.h>

#include <string>
#include <utility>

#include "sim/mpi/include/mpi.h"

namespace mpesim::mpi {

/// A mistake in a call. The communicator's error handler decides what comes of it.
struct Error {
  int error_class;
  std::string why;
};

template <class... Values>
[[noreturn]] void refuse(int error_class, fmt::format_string<Values...> why, Values&&... values) {
  throw Error{error_class, fmt::format(why, std::forward<Values>(values)...)};
}

/// A count or a length, which is returned.
template <class Number>
Number not_negative(Number count, const char* what = "count") {
  if (count < 0) refuse(MPI_ERR_COUNT, "its {} is {}, and must not be negative", what, count);
  return count;
}

}  // namespace mpesim::mpi
