#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "sim/config/config.h"
#include "sim/run/result.h"
#include "sim/run/structure.h"
#include "sim/system/child.h"

namespace mpesim {

struct RunOptions {
  int jobs = 1;
  Names plugin_files;
  bool progress = true;
  bool annexes = false;
  std::optional<double> timeout;  ///< Seconds of the host's time, for each point.
  std::optional<Bytes> memory;    ///< For all workers together. By default, what the host has.
  bool explaining = false;
  std::optional<Path> trace;  ///< The folder for the events of a point that is being explained.
};

/// A point of the sweep, or that point's baseline.
struct Errand {
  std::uint64_t index = 0;
  bool baseline = false;
};

/// A forked process that elaborates one platform, and then runs batch after batch on it.
class Worker {
 public:
  struct Report {
    std::vector<Result> results;  ///< For the first errands of the batch.
    bool retired = false;
  };

  Worker(const Config& config, const RunOptions& options, const Structure& structure);

  const Structure& structure() const { return structure_; }
  int socket() { return process_.connection().socket(); }

  void begin(std::span<const Errand> batch);

  /// Waits for the batch. Nothing, if the process has died; `post_mortem` then says how.
  std::optional<Report> collect();
  Result post_mortem();

 private:
  Structure structure_;
  Child process_;
};

}  // namespace mpesim
