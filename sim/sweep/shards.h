#pragma once

#include <fstream>
#include <vector>

#include "sim/results/folder/manifest.h"
#include "sim/sweep/point_source.h"

namespace mpesim {

/// The points of a sweep, from the results folders of all its shards.
class Shards final : public PointSource {
 public:
  /// Throws BadInput unless they are every shard of one sweep, once each.
  explicit Shards(const Names& folders);

  const Path& first_folder() const { return folders_.front(); }
  const Json& first_run() const { return run_; }

  void request(std::uint64_t /*index*/) override { ++requested_; }
  std::vector<FinishedPoint> collect() override;

 private:
  FinishedPoint read_next();

  Json run_;
  std::vector<Path> folders_;  // In order.
  Shard open_{.number = 0};
  std::ifstream file_;
  std::uint64_t requested_ = 0;
  std::uint64_t read_ = 0;
};

}  // namespace mpesim
