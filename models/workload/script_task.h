#pragma once

#include <span>
#include <vector>

#include "models/workload/call_queue.h"
#include "models/workload/cursor.h"
#include "models/workload/point_to_point.h"
#include "models/workload/requests.h"

namespace mpesim {

/// One of a script's calls, joined to those of the other nodes.
struct BoundCall {
  GroupCall* call;
  std::uint32_t context;
  std::uint32_t queue = 0;
};

/// Runs a script's instructions one after another.
class ScriptTask final : public Task, private CallQueue::Owner {
 public:
  ScriptTask(const Script& script, std::span<const BoundCall> calls,
             const PointToPoint& point_to_point, CallQueue call_queue);
  /// With a queue for each number that the calls have.
  ScriptTask(const Script& script, std::span<const BoundCall> calls,
             const PointToPoint& point_to_point, std::vector<CallQueue> queues);
  ScriptTask(const ScriptTask&) = delete;
  ScriptTask& operator=(const ScriptTask&) = delete;

  void advance(Processor& core) override;
  void completed(const Operation& operation) override;
  bool finished() const override { return cursor_.at_end() && outstanding_ == 0; }
  void explain(Wait& wait) const override;

 private:
  /// What the instruction before the cursor waits for.
  enum class Awaiting : std::uint8_t { nothing, itself, everything, all_listed, any_listed };

  /// Whether that is over.
  bool resume();

  /// Each returns whether doing the same again at once could make a difference.
  bool start(Processor& core, const Instruction& instruction);
  bool start_wait(const Instruction& wait);

  void call_finished(std::uint32_t place) override { finish(cursor_.instruction_at(place)); }
  void finish(const Instruction& instruction);
  bool is_waited_for(const Instruction& instruction) const;

  const Script& script() const { return cursor_.script(); }
  const Instruction& latest() const { return script().instructions[latest_]; }

  std::span<const BoundCall> calls_;
  Cursor cursor_;
  PointToPoint point_to_point_;
  std::vector<CallQueue> queues_;
  std::vector<std::uint32_t> due_;  // The queues that have had a completion, if there are several.
  Requests requests_;               // Counted only if some wait lists them.
  std::uint64_t outstanding_ = 0;
  std::uint32_t latest_ = 0;  // The place of the instruction before the cursor.
  Awaiting awaiting_ = Awaiting::nothing;
};

}  // namespace mpesim
