#pragma once

#include <vector>

#include "models/workload/team/hardware_threads.h"
#include "models/workload/workload.h"

namespace mpesim {

/// A workload whose cores run threads and share state, such as a queue of work. All cores are
/// stepped together, in an order that does not depend on which of them the kernel woke first.
class TeamWorkload : public Workload {
 public:
  TeamWorkload(const TeamWorkload&) = delete;
  TeamWorkload& operator=(const TeamWorkload&) = delete;

  std::unique_ptr<Task> task_for(NodeId node, ByteSpan memory) final;

 protected:
  TeamWorkload(const std::vector<CoreKind>& cores, double bus_hz, double cross_slowdown = 0)
      : threads_(cores, bus_hz, cross_slowdown), members_(cores.size()) {}

  /// In cycle 0.
  virtual void begin() = 0;

  /// At the very moment that the work ends, which may be within the cycle before this one.
  virtual void ended(const ThreadWork& work) = 0;

  /// After all the work that ends in the cycle.
  virtual void completed(NodeId /*node*/, const Operation& /*operation*/) {}

  /// Last, in any cycle in which something happened or that was asked for.
  virtual void act() = 0;

  virtual bool finished() const = 0;

  Cycles now() const { return now_; }
  Processor& core(NodeId node) const { return *members_[node.value].core; }
  ByteSpan memory(NodeId node) const { return members_[node.value].memory; }
  HardwareThreads& threads() { return threads_; }
  void act_at(Cycles cycle) const { core(NodeId{0}).wake_at(cycle); }

 private:
  class MemberTask;

  struct Member {
    Processor* core = nullptr;
    ByteSpan memory;
    Cycles computes_until;
  };

  void advance(NodeId node, Processor& core);
  void end_due_work();
  void keep_computing(NodeId node);

  HardwareThreads threads_;
  std::vector<Member> members_;
  std::size_t joined_ = 0;
  std::vector<std::pair<NodeId, Operation>> completions_;
  Cycles now_;
};

}  // namespace mpesim
