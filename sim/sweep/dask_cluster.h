#pragma once

#include <memory>
#include <optional>
#include <string>

#include "sim/results/folder/manifest.h"
#include "sim/sweep/point_source.h"
#include "sim/sweep/worker.h"
#include "sim/system/files.h"

namespace mpesim {

/// Has a Dask cluster simulate points. plots/mpesim/helpers/dask_link.py is the other half.
class DaskCluster final : public PointSource {
 public:
  /// `address` is a scheduler's; or fd://N, a socket on which Python's `mpesim.run` is listening.
  DaskCluster(const Experiment& experiment, const RunOptions& options, Manifest manifest,
              const std::string& address);

  void request(std::uint64_t index) override { requested_.push_back(index); }
  std::vector<FinishedPoint> collect() override;

 private:
  void pack(Manifest& manifest) const;
  Json exchange(const Json& message);

  const Config& config_;
  TemporaryFolder bundle_;
  std::unique_ptr<Child> dispatcher_;
  std::optional<Connection> inherited_;
  Json requested_ = Json::array();
};

}  // namespace mpesim
