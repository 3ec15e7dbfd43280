#pragma once

#include <span>

#include "models/workload/call_queue.h"
#include "models/workload/cursor.h"
#include "models/workload/point_to_point.h"

namespace mpesim {

/// One of a script's calls, joined to those of the other nodes.
struct BoundCall {
  GroupCall* call;
  std::uint32_t context;
};

/// Runs a script's instructions one after another.
class ScriptTask final : public Task {
 public:
  ScriptTask(const Script& script, std::span<const BoundCall> calls,
             const PointToPoint& point_to_point, CallQueue call_queue)
      : calls_(calls),
        cursor_(script, point_to_point.node()),
        point_to_point_(point_to_point),
        call_queue_(std::move(call_queue)) {}

  void advance(Processor& core) override;
  void completed(const Operation& operation) override;
  bool finished() const override { return cursor_.at_end() && idle(); }

 private:
  /// What the instruction before the cursor waits for.
  enum class Awaiting : std::uint8_t { nothing, itself, calls, everything };

  bool idle() const { return outstanding_ == 0 && call_queue_.empty(); }
  bool blocked() const;
  Awaiting start(Processor& core, const Instruction& instruction, OperationId id);

  std::span<const BoundCall> calls_;
  Cursor cursor_;
  PointToPoint point_to_point_;
  CallQueue call_queue_;
  std::uint64_t outstanding_ = 0;
  Awaiting awaiting_ = Awaiting::nothing;
};

}  // namespace mpesim
