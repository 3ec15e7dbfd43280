#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "sim/experiment/experiment.h"

namespace mpesim {

/// The machines of one process. SystemC elaborates once, so add them all before the first run.
class Runner {
 public:
  /// With `traces`, a run on it can keep the events of its traffic too.
  void add(const Structure& structure, bool traces);
  bool can_run(const Point& point) const { return backend_for(point) != nullptr; }

  /// Whatever goes wrong in it ends the run as `crashed`.
  Result run(const Experiment& experiment, RunId id, const RunSettings& settings);
  /// Whether further runs need a new process.
  bool is_spent() const { return is_spent_; }

 private:
  Backend* backend_for(const Point& point) const;

  std::vector<std::pair<Structure, std::unique_ptr<Backend>>> backends_;
  bool is_spent_ = false;
};

}  // namespace mpesim
