#pragma once

#include <memory>

#include "models/core/fifo.h"
#include "models/workload/group_call.h"
#include "models/workload/schedule_runner.h"

namespace mpesim {

/// One node's part in its outstanding calls. They finish in order, so they share one buffer. The
/// engine keeps atomic chains in order itself; any other call holds later ones back until it is
/// done.
class CallQueue {
 public:
  class Owner {
   public:
    virtual void call_finished(std::uint32_t place) = 0;

   protected:
    ~Owner() = default;
  };

  /// Every operation that a queue posts has this id, less the queue's number.
  static constexpr OperationId id = UINT64_MAX;
  static std::uint32_t number_in(OperationId posted) { return id - posted; }

  CallQueue(NodeId node, ByteSpan memory, Bytes base) : node_(node), memory_(memory), base_(base) {}

  /// Makes it one of `owner`'s queues. Otherwise its number is 0.
  void serve(Owner& owner, std::uint32_t number) {
    owner_ = &owner;
    number_ = number;
  }

  /// `context` is the same for all members of the call, and is not 0. `place` is for the owner.
  void add(GroupCall& call, std::uint32_t context, std::uint32_t place = 0) {
    unposted_.push({&call, context, place});
  }

  void advance(Processor& core);
  void completed(const Operation& operation);
  bool empty() const { return unposted_.empty() && posted_.empty(); }
  std::size_t size() const { return unposted_.size() + posted_.size(); }

  /// Of the call that is under way.
  std::uint32_t oldest_place() const { return posted_.front().place; }

 private:
  struct Entry {
    GroupCall* call;
    std::uint32_t context;
    std::uint32_t place;
  };

  ByteSpan buffer_of(const GroupCall& call) const;
  void load_oldest();
  void run_schedule();
  void finish_oldest();

  NodeId node_;
  std::uint32_t number_ = 0;
  Owner* owner_ = nullptr;
  ByteSpan memory_;
  Bytes base_;
  Fifo<Entry> unposted_;
  Fifo<Entry> posted_;
  std::unique_ptr<ScheduleRunner> runner_;
  bool buffer_used_ = false;
};

}  // namespace mpesim
