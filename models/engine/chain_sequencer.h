#pragma once

#include <optional>
#include <span>
#include <vector>

#include "models/core/deadlock.h"
#include "models/engine/in_link.h"

namespace mpesim {

/// Carries out the Bcast or barrier at the head of the issue queue. It looks this node up in the
/// physical/logical table, and so becomes the Send, a Fwd or the Recv of the chain.
class ChainSequencer {
 public:
  class Owner {
   public:
    /// The sequencer waits for `port_idle`.
    virtual void review_port() = 0;

    /// The burst has given the receive port back.
    virtual void release_port() = 0;

    /// `was` is `barrier` if the plan had no chain.
    virtual void chain_done(Opcode was) = 0;

   protected:
    ~Owner() = default;
  };

  ChainSequencer(Wiring& wiring, Initiator& status, Target& data, OutLink& out, Owner& owner);

  /// Has the status register sampled, if this node is the root. Called when the job is accepted.
  void announce(const Operation& operation, std::uint64_t sequence);

  /// The ordering logic. It runs at the root, on the latched status, for all the members' engines.
  void plan(const LatchedStatus& status) const;

  void begin(const Job& job, std::uint64_t sequence);
  void port_idle();
  void on_control(const Control& message);
  Reply on_packet(Payload& packet) { return in_.accept(packet); }

  /// Posted receives are served until the burst starts.
  bool holds_port() const { return in_.flowing() || (burst_started_ && in_.is_open()); }

  /// A request from a node that has finished this Bcast can outrun the burst, and shows that it
  /// has started.
  void note_request(const Control& request);
  std::optional<std::uint32_t> last_finished() const { return last_finished_; }

  void list_waits(std::vector<Wait>& waits) const;
  void reset();

 private:
  enum class State : std::uint8_t { idle, reading, waiting_for_port, starting, blocked, working };

  StatusCall call_for(StatusCall::Kind kind, const Operation& operation,
                      std::uint64_t sequence) const;
  void call_status(const StatusCall& call);
  void on_status(const Payload& payload);
  void take_role(const Plan& plan);
  void start();
  void take_steps();
  void take_message(bool arrived, Activity activity, NodeId peer, Cycles length);
  void close_link();

  Wiring& wiring_;
  Initiator& status_;
  OutLink& out_;
  Owner& owner_;
  InLink in_;

  std::vector<std::uint32_t> requests_;  // By the number of their Bcast, which may be a later one.
  bool has_ready_ = false;
  bool burst_started_ = false;
  std::optional<std::uint32_t> last_finished_;

  State state_ = State::idle;
  Job job_;
  StatusCall call_;
  bool has_chain_ = false;
  std::optional<NodeId> previous_;
  std::optional<NodeId> next_;
  Steps body_{};
  std::span<const Step> steps_left_;
  int open_links_ = 0;
  Cycles waiting_since_;
};

}  // namespace mpesim
