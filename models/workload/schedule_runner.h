#pragma once

#include <cstddef>

#include "models/collective/problem.h"
#include "models/collective/schedule.h"
#include "models/workload/workload.h"

namespace mpesim {

/// Posts one rank's schedule, each entry when what it depends on is done.
class ScheduleRunner {
 public:
  /// Where the schedule runs. Every operation gets this `id` and `context`.
  struct Place {
    const Order* order = nullptr;
    ByteSpan memory;
    Bytes base;  ///< The address of the schedule's byte 0.
    OperationId id = 0;
    std::uint32_t context = 0;
    const Problem* problem = nullptr;  ///< How to combine; without one, bytes add up in no time.
  };

  ScheduleRunner(Schedule schedule, const Place& place)
      : schedule_(std::move(schedule)), place_(place) {}

  void advance(Processor& core);
  void completed(const Operation& operation);
  bool finished() const { return next_ == schedule_.entries().size() && sending_ == 0; }

 private:
  void post(Processor& core, Opcode code, const Schedule::Entry& entry) const;
  void run_locally(const Schedule::Entry& entry) const;
  Cycles length_of(const Schedule::Entry& local_step) const;

  Schedule schedule_;
  Place place_;
  std::size_t next_ = 0;  // The first entry not yet passed: a posted receive, or a local step.
  std::size_t sending_ = 0;
  bool under_way_ = false;  // Whether that entry has started.
};

}  // namespace mpesim
