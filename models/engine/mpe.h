#pragma once

#include <map>
#include <optional>
#include <vector>

#include "models/core/fifo.h"
#include "models/engine/chain_sequencer.h"
#include "models/engine/memory_port.h"
#include "models/engine/receiver.h"
#include "models/protocol/sockets.h"

namespace mpesim {

/// A message passing engine. Its core sends `commands` a read whose data is an OperationDescriptor.
/// That is accepted at once, and answered with the operation as it completed. Receives are served
/// in any order; all else waits in the issue queue.
class Mpe final : public sc_core::sc_module, Receiver::Owner, ChainSequencer::Owner {
 public:
  Mpe(const sc_core::sc_module_name& name, Context& context, NodeId node);

  TargetSocket commands;
  MemoryPort memory;
  InitiatorSocket control_out;
  TargetSocket control_in;
  InitiatorSocket data_out;
  TargetSocket data_in;
  InitiatorSocket status_out;
  TargetSocket status_in;

  void reset();

  NodeId node() const { return wiring_.node(); }
  const PortUsage& transmit_usage() const { return wiring_.transmit_usage; }
  const PortUsage& receive_usage() const { return wiring_.receive_usage; }

  /// Adds what this engine is stuck on, once nothing more can happen.
  void list_waits(std::vector<Wait>& waits) const;

 private:
  struct Queued {
    Job job;
    std::uint64_t sequence = 0;  // Of a Bcast or barrier, among its group's.
  };

  /// How far the operation at the head of the issue queue has come.
  struct Head {
    int open_links = 0;
    std::optional<Cycles> requested;      // While it waits for a ready.
    std::optional<Cycles> outside_since;  // While an outside transfer has the ports.
  };

  Reply on_command(Payload& command);
  Reply on_control(const Payload& payload);
  Reply on_status(Payload& payload) const;
  Bytes remaining() const;
  bool is_valid(const Operation& operation) const;

  Job& head() { return issue_queue_.front().job; }
  void start_head();
  void request(NodeId peer, Control message);
  void on_ready(NodeId peer);
  void close_link();
  void finish_head();
  void finish(const Job& job);

  bool claims_port() override;
  void port_idle() override { chain_.port_idle(); }
  void pass_request_on(const Control& message) override;
  void received(const Job& job) override;
  void review_port() override { receiver_.arbitrate_soon(); }
  void release_port() override { receiver_.release_port(); }
  void chain_done(Opcode was) override;

  Wiring wiring_;
  OutLink out_;
  Receiver receiver_;
  ChainSequencer chain_;

  Fifo<Queued> issue_queue_;
  Bytes queued_;  // Of all in it but Bcasts.
  Head head_;
  std::map<const Group*, std::uint64_t> bcasts_posted_;
};

}  // namespace mpesim
