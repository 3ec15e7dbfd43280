#pragma once

#include <map>
#include <utility>
#include <vector>

#include "models/core/deadlock.h"
#include "models/core/fifo.h"
#include "models/protocol/context.h"
#include "models/protocol/message.h"
#include "models/protocol/socket_array.h"

namespace mpesim {

/// The status register and the barrier. For each Bcast it reads every member's remaining bytes,
/// latches them, gives them out, and tells each engine when it may start. It knows of no order.
class StatusRegister final : public sc_core::sc_module {
 public:
  StatusRegister(const sc_core::sc_module_name& name, Context& context, int nodes);

  SocketArray engines;

  void reset();

  /// Adds the engines that are waiting here.
  void list_waits(std::vector<Wait>& waits) const;

 private:
  struct Caller {
    NodeId node;
    Payload* payload;

    OperationId id() const { return body_of<StatusCall>(*payload).id; }
  };

  struct Latch {
    NodeId first;
    StatusCall call;                 // That node's, with which all the others must agree.
    std::vector<Caller> dissenters;  // They are never answered.
    const Group* group = nullptr;
    std::vector<Bytes> remaining;
    int probed = 0;
    SpanId cause = no_span;  // Of the last probe's answer.
    bool given_out = false;
    std::vector<Caller> readers;  // Until then.
    std::vector<Caller> at_barrier;
    int arrived = 0;
  };

  Reply on_call(NodeId node, Payload& payload);
  Latch& latch_for(NodeId node, const StatusCall& call);
  void sample(Latch& latch);
  void on_probed(NodeId node, const Payload& payload);
  void give_out(const Latch& latch);
  void on_given_out();
  static void answer_read(const Latch& latch, Payload& payload);
  void answer_poll(Payload& payload) const;
  void arrive(Latch& latch, const Caller& caller, bool waits_at_barrier);
  void release(const Caller& caller);

  Context& context_;
  std::map<std::pair<std::uint32_t, std::uint64_t>, std::uint32_t> numbers_;
  std::map<std::uint32_t, Latch> latches_;
  std::uint32_t next_number_ = 0;
  Fifo<Latch*> to_give_out_;             // One at a time, in the order in which they were latched.
  std::vector<unsigned char> outgoing_;  // The first one's status.
};

}  // namespace mpesim
