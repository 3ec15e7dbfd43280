#pragma once

#include <map>
#include <optional>
#include <string>

#include "sim/experiment/run.h"
#include "sim/system/child.h"

namespace mpesim::mpi {

/// Settles `auto` by trials, as for any other workload. A program's calls are known only while its
/// machine is running, so the trials are made by a copy of the process from before that.
class Tuner {
 public:
  explicit Tuner(Run& run);

  Call tuned(Call call);

 private:
  const Machine& machine_;
  std::optional<Child> copy_;
  std::map<std::string, Json> answers_;
};

}  // namespace mpesim::mpi
