#pragma once

#include <chrono>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "sim/sweep/worker.h"

namespace mpesim {

/// Shares runs among workers. The parent never elaborates, so it can fork a worker for any
/// structure at any time, and one that dies costs only the point that killed it.
class Pool {
 public:
  using Future = std::shared_ptr<const std::optional<Result>>;

  Pool(const Experiment& experiment, RunOptions options);

  /// It is filled in by some later call to `work`.
  Future submit(RunId id, const Structure& structure);

  /// Keeps every worker busy until one reports, or a moment has passed.
  void work();

 private:
  using Clock = std::chrono::steady_clock;

  struct QueuedRun {
    RunId id;
    std::shared_ptr<std::optional<Result>> result;
    bool alone = false;  // It was in a batch that killed its worker.
  };

  /// The place of one worker, which may be empty.
  struct Slot {
    std::unique_ptr<Worker> worker;
    std::vector<QueuedRun> batch;
    std::size_t batch_size = 1;
    Clock::time_point since;
  };

  bool make_room(const Structure& structure);
  void assign(Slot& slot);
  void collect(Slot& slot);

  const Experiment& experiment_;
  RunOptions options_;
  Bytes memory_;
  Clock::time_point began_ = Clock::now();
  std::vector<Slot> slots_;
  std::map<Structure, std::deque<QueuedRun>> queues_;  // None is empty.
};

}  // namespace mpesim
