#pragma once

#include <link.h>

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "models/core/pattern.h"

namespace mpesim::mpi {

/// The user's program, which this library is linked into. Its constructors have not run.
class Executable {
 public:
  using Main = int (*)(int argc, char** argv, char** environment);

  explicit Executable(Main main);

  /// Where its global, static and thread-local variables lie, with C++'s streams and exceptions.
  const std::vector<ByteSpan>& globals() const { return globals_; }
  bool is_global(const void* address) const;
  bool contains(const void* address) const;

  /// Runs its constructors, and then `main`.
  int start(int argc, char** argv) const;
  void run_destructors() const;

  /// Such as " at stencil.c:12", for each address of code. Empty if it was built without -g.
  std::vector<std::string> lines_of(std::span<const void* const> addresses) const;
  std::string line_of(const void* address) const { return lines_of({&address, 1}).front(); }

 private:
  void add_library_variables();
  template <class Function>
  std::span<const Function> functions(ElfW(Sxword) array, ElfW(Sxword) size) const;

  Main main_;
  std::uintptr_t base_ = 0;
  std::span<const ElfW(Phdr)> segments_;
  std::vector<ByteSpan> globals_;
};

}  // namespace mpesim::mpi
