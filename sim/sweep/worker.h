#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "sim/experiment/experiment.h"
#include "sim/system/child.h"

namespace mpesim {

struct RunOptions {
  int jobs = 1;
  Names plugin_files;
  bool progress = true;
  bool warnings = true;

  std::optional<double> timeout;  ///< Seconds of the host's time, for each point.
  std::optional<Bytes> memory;    ///< For all workers together. By default, what the host has.
  RunSettings each_run;           ///< A worker adds its own files and plugins.
};

/// A forked process that elaborates one platform, and then runs batch after batch on it.
class Worker {
 public:
  struct Report {
    std::vector<Result> results;  ///< For the first runs of the batch.
    bool retired = false;
  };

  Worker(const Experiment& experiment, const RunOptions& options, const Structure& structure);

  const Structure& structure() const { return structure_; }
  int socket() { return process_.connection().socket(); }

  void begin(std::span<const RunId> batch);

  /// Waits for the batch. Nothing, if the process has died; `post_mortem` then says how.
  std::optional<Report> collect();
  Result post_mortem();

 private:
  Structure structure_;
  Child process_;
};

}  // namespace mpesim
