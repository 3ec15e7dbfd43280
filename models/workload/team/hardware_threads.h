#pragma once

#include <optional>
#include <queue>
#include <utility>
#include <vector>

#include "models/cipher/cores.h"
#include "models/deprecated.h"

namespace mpesim {

/// Some work for one hardware thread.
struct ThreadWork {
  NodeId node;
  double cycles = 0;  ///< Of the core's own clock, with the core to itself. May be infinite.
  int owner = 0;      ///< Any number that tells the caller what has ended.
  int program = 0;
};

/// The running threads of every core. They slow each other, and their speeds change whenever one
/// starts or ends. Time here is finer than a bus cycle, so work that follows other work starts
/// just where that ended.
class HardwareThreads {
 public:
  /// `cross_slowdown` takes the place of the core's own between threads of different programs.
  HardwareThreads(const std::vector<CoreKind>& kinds, double bus_hz, double cross_slowdown = 0);

  void start(const ThreadWork& work);

  /// Moves on to when some work ends, and returns that work; or, if none comes by `cycle`, to
  /// there.
  std::optional<ThreadWork> run_until(Cycles cycle);

  /// The bus cycle by which some of the core's work will have ended, if no more starts.
  std::optional<Cycles> next_end(NodeId node) const;

  /// The nodes on which work has started or ended since the last call.
  std::vector<NodeId>& changed() { return changed_; }

 private:
  struct Running {
    ThreadWork work;
    double left = 0;   // Core cycles, as of the core's `since`.
    double speed = 0;  // Core cycles a bus cycle.
  };

  struct Busy {
    CoreKind kind;
    std::vector<Running> running;
    double since = 0;
    std::optional<double> next_end;
    std::size_t ends_next = 0;
  };

  Busy& caught_up(NodeId node);
  void replan(NodeId node);

  using End = std::pair<double, NodeId>;

  std::vector<Busy> cores_;
  double bus_hz_;
  double cross_slowdown_;
  double now_ = 0;                                                   // In bus cycles.
  std::priority_queue<End, std::vector<End>, std::greater<>> ends_;  // Some are out of date.
  std::vector<NodeId> changed_;
};

/// The first whole cycle at or after `time`, forgiving the error of floating-point sums.
Cycles whole_cycles(double time);

}  // namespace mpesim
