#pragma once

#include <deque>
#include <optional>
#include <stdexcept>
#include <vector>

#include "models/core/verdict.h"
#include "models/rtl/pins.h"
#include "models/workload/workload.h"

namespace mpesim {

/// The core and the memory of one node of the RTL. It runs the same task as a SystemC core, and
/// drives the engine's command port.
class RtlCore final : public Processor {
 public:
  /// A Bcast that this node has posted as its root.
  struct Announced {
    std::uint32_t sequence;
    Bytes size;
  };

  RtlCore(rtl::Pins& pins, NodeId node, int slots, Workload& workload, bool has_data);

  ByteSpan memory() { return memory_; }

  /// Takes this cycle's completions and posts what they make ready. Says whether any work is going
  /// on that needs no other node.
  bool step(Cycles cycle);

  Cycles now() const override { return now_; }
  void post(const Operation& operation) override;
  void compute(OperationId id, Cycles length) override;
  void wake_at(Cycles /*cycle*/) override { throw std::logic_error("an RTL core has no timer"); }

  const std::vector<Announced>& announced() const { return announced_; }  ///< In this cycle.
  bool overflowed() const { return overflowed_; }
  bool finished() const { return task_->finished() && !outside_; }
  NodeUsage usage() const;
  void list_waits(std::vector<Wait>& waits) const;

 private:
  struct Computation {
    OperationId id;
    Cycles length;
    Cycles end;
  };

  bool collect_transfers();
  bool collect_computation();

  rtl::Pins& pins_;
  NodeId node_;
  std::vector<unsigned char> memory_;
  std::unique_ptr<Task> task_;
  std::vector<std::optional<Operation>> slots_;
  std::deque<Computation> computations_;
  std::vector<Announced> announced_;
  std::uint32_t bcasts_ = 0;
  Cycles now_;
  Cycles done_;
  Cycles computing_;
  bool outside_ = false;
  bool overflowed_ = false;
};

}  // namespace mpesim
