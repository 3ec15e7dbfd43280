#pragma once

#include <dlfcn.h>

namespace mpesim::mpi {

/// The C library's own function, where this library has one of that name in its place.
template <auto& Function>
auto original(const char* name) {
  static const auto found = reinterpret_cast<decltype(&Function)>(dlsym(RTLD_NEXT, name));
  return found;
}

}  // namespace mpesim::mpi
