#pragma once

#include <cstdint>
#include <memory>

#include "models/protocol/backlog.h"
#include "models/protocol/blocking_calls.h"
#include "models/protocol/callback.h"
#include "models/protocol/event_queue.h"
#include "models/protocol/payload.h"

namespace mpesim {

/// What a target's owner makes of a new request.
enum class Reply : std::uint8_t {
  held,      ///< It will call `end_request`, and then `respond`.
  accepted,  ///< The request has ended. It will call `respond`.
  completed,
};

/// The target's half of the TLM-2.0 base protocol on one hop. It keeps the response exclusion rule
/// and takes every legal reply.
class Target {
 public:
  /// It may run inside the initiator's call, so it must leave this hop alone until it has returned.
  using Handler = Callback<Reply(Payload&)>;

  explicit Target(EventQueue& queue) : queue_(&queue) {}

  void connect(tlm::tlm_bw_transport_if<>& initiator) { initiator_ = &initiator; }
  void on_request(const Handler& handler) { handler_ = handler; }

  void end_request(Payload& payload);

  /// Sends the response, once those before it have ended. It is OK unless the owner set an error.
  void respond(Payload& payload);

  tlm::tlm_sync_enum forward(Payload& payload, tlm::tlm_phase& phase, sc_core::sc_time& delay);

  /// Serves a `b_transport`: the calling thread waits for the response. Such requests take turns
  /// with one another, but do not wait for the end of one that the initiator began by phases.
  void transport(Payload& payload, sc_core::sc_time& delay);

  void reset();

 private:
  void deliver_late(Payload& payload);
  void begin_response(Payload& payload);
  void response_ends(const sc_core::sc_time& delay);

  EventQueue* queue_;
  tlm::tlm_bw_transport_if<>* initiator_ = nullptr;
  Handler handler_;
  Payload* responding_ = nullptr;
  Backlog waiting_;
  std::unique_ptr<BlockingCalls> blocking_;
};

}  // namespace mpesim
