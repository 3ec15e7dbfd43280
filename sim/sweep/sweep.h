#pragma once

#include <cstdint>
#include <functional>

#include "sim/results/folder/journal.h"
#include "sim/sweep/local_workers.h"

namespace mpesim {

struct Sweep {
  std::uint64_t begin = 0;
  std::uint64_t end = 0;
  bool shows_progress = true;
  Journal* journal = nullptr;  ///< Supplies what it has, and is given the rest.
  bool shows_warnings = true;
};

/// Gets every point from `source`, and gives them to `take` in order. Says on standard error why
/// points failed or are in doubt, and returns how many failed.
std::uint64_t run_sweep(const Sweep& sweep, PointSource& source,
                        const std::function<void(const FinishedPoint&)>& take);

/// Has the back ends build what the points from `first` up to `end` need.
void prepare_backends(const Experiment& experiment, std::uint64_t first, std::uint64_t end,
                      int jobs);

/// The rows, each as an object.
Json run_for_rows(const Experiment& experiment, const RunOptions& options);

/// One point in full: its row, and all that its run shows.
Json run_for_explanation(const Experiment& experiment, RunOptions options, std::uint64_t index);

}  // namespace mpesim
