#pragma once

#include <functional>
#include <queue>
#include <vector>

#include "models/core/fifo.h"
#include "models/workload/nics.h"
#include "models/workload/point_to_point.h"

namespace mpesim {

/// Runs a script's sends, receives and computations as their dependencies allow. Those that become
/// ready in one cycle start in the order listed.
class GraphTask final : public Task {
 public:
  /// Without `nics`, every message goes through NIC 0.
  GraphTask(const Script& script, const PointToPoint& point_to_point, Nics* nics = nullptr);

  void advance(Processor& core) override;
  void completed(const Operation& operation) override;
  bool finished() const override { return done_ == script_.instructions.size(); }
  void after_posts() override { nics_->after_posts(point_to_point_.node()); }
  void list_unposted(std::vector<Wait>& waits) const override;
  void explain(Wait& wait) const override {
    if (wait.id) wait.line = script_.instructions[*wait.id].line;
  }

 private:
  void post(Processor& core, std::uint32_t index);
  void queue_computation(std::uint32_t index);
  void start_computing(Processor& core, std::uint32_t index);
  void free_cpu(std::uint8_t cpu);
  void finish(std::uint32_t index);
  void release_dependents(std::uint32_t index, bool on_start);

  const Script& script_;
  PointToPoint point_to_point_;
  Nics* nics_;
  std::vector<std::uint32_t> unmet_;
  std::priority_queue<std::uint32_t, std::vector<std::uint32_t>, std::greater<>> ready_;
  std::vector<Fifo<std::uint32_t>> cpus_;  // The computations of each. The first one has it.
  Fifo<std::uint32_t> to_start_;           // Those that have just been given theirs.
  std::size_t done_ = 0;
};

}  // namespace mpesim
