#pragma once

#include <optional>
#include <string>

#include "sim/system/files.h"

namespace mpesim::mpi {

/// While it lasts, this process's standard streams are the program's.
class ProgramStreams {
 public:
  /// Without a descriptor for its standard output, the program reads nothing and all that it prints
  /// is kept.
  explicit ProgramStreams(std::optional<int> output);
  ProgramStreams(const ProgramStreams&) = delete;
  ProgramStreams& operator=(const ProgramStreams&) = delete;
  ~ProgramStreams();

  std::string kept() const;

 private:
  File kept_;
  int errors_;
};

}  // namespace mpesim::mpi
