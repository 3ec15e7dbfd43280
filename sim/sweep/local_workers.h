#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "sim/sweep/point_source.h"
#include "sim/sweep/pool.h"

namespace mpesim {

/// Simulates points, with their baselines, on this machine.
class LocalWorkers final : public PointSource {
 public:
  LocalWorkers(const Experiment& experiment, const RunOptions& options)
      : experiment_(experiment), pool_(experiment, options) {}

  void request(std::uint64_t index) override { pending_.push_back(submit(index)); }
  std::vector<FinishedPoint> collect() override;

  /// Runs one point to its end. The options must have asked for explanations.
  Json explain(std::uint64_t index);

 private:
  struct PendingPoint {
    std::uint64_t index = 0;
    Pool::Future own;
    Pool::Future baseline;  // Null if the point has none.

    bool done() const { return *own && (!baseline || *baseline); }
    PointResults results() const { return {index, **own, baseline ? &**baseline : nullptr}; }
  };

  PendingPoint submit(std::uint64_t index);
  Pool::Future start(RunId id, const Overrides& overrides);
  Pool::Future share(RunId id, const Overrides& overrides);

  const Experiment& experiment_;
  Pool pool_;
  std::vector<PendingPoint> pending_;
  std::unordered_map<std::string, Pool::Future> recent_;  // By their signatures.
};

}  // namespace mpesim
