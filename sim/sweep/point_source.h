#pragma once

#include <cstdint>
#include <vector>

#include "sim/results/tables/finished_point.h"

namespace mpesim {

/// Where a sweep gets its points: from local workers, a cluster, or finished shards.
class PointSource {
 public:
  virtual ~PointSource() = default;

  /// Points are asked for in rising order.
  virtual void request(std::uint64_t index) = 0;

  /// Waits a moment, and returns those that have finished since the last call, in any order.
  virtual std::vector<FinishedPoint> collect() = 0;
};

}  // namespace mpesim
