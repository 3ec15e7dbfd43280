#pragma once

#include <functional>
#include <queue>
#include <vector>

#include "models/core/fifo.h"
#include "models/workload/point_to_point.h"

namespace mpesim {

/// Runs a script's sends, receives and computations as their dependencies allow. Those that become
/// ready in one cycle start in the order listed.
class GraphTask final : public Task {
 public:
  GraphTask(const Script& script, const PointToPoint& point_to_point);

  void advance(Processor& core) override;
  void completed(const Operation& operation) override;
  bool finished() const override { return done_ == script_.instructions.size(); }

 private:
  void start_computing(Processor& core, std::uint32_t index);
  void finish(std::uint32_t index);
  void release_dependents(std::uint32_t index, bool on_start);

  const Script& script_;
  PointToPoint point_to_point_;
  std::vector<std::uint32_t> unmet_;
  std::priority_queue<std::uint32_t, std::vector<std::uint32_t>, std::greater<>> ready_;
  Fifo<std::uint32_t> to_compute_;
  bool computing_ = false;
  std::size_t done_ = 0;
};

}  // namespace mpesim
