#pragma once

#include <stdexcept>

namespace mpesim {

/// The user asked for something that cannot be run. The message says where, and what would do.
struct BadInput : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace mpesim
