#pragma once

#include "models/protocol/backlog.h"
#include "models/protocol/callback.h"
#include "models/protocol/event_queue.h"
#include "models/protocol/payload.h"

namespace mpesim {

/// The initiator's half of the TLM-2.0 base protocol on one hop. It keeps the request exclusion
/// rule and takes every legal reply. Its callbacks come from the event queue, never from `send`.
class Initiator {
 public:
  using Listener = Callback<void(Payload&)>;

  explicit Initiator(EventQueue& queue) : queue_(&queue) {}

  void connect(tlm::tlm_fw_transport_if<>& target) { target_ = &target; }

  /// Called at END_REQ, or at whatever implies it.
  void on_accepted(const Listener& listener) { accepted_ = listener; }
  void on_response(const Listener& listener) { responded_ = listener; }

  /// Gives error responses to that listener too. Otherwise one is reported to the kernel.
  void accept_errors() { accepts_errors_ = true; }

  /// Begins the request, once those sent before it have ended.
  void send(Payload& payload) {
    payload.acquire();
    if (requesting_ != nullptr) return waiting_.push(payload);
    begin(payload);
  }

  tlm::tlm_sync_enum backward(Payload& payload, tlm::tlm_phase& phase, sc_core::sc_time& delay);

  void reset();

 private:
  void begin(Payload& payload);
  void request_ends(Payload& payload, const sc_core::sc_time& delay);
  void response_comes(Payload& payload, const sc_core::sc_time& delay);
  void end_request(Payload& payload);
  void check_response(const Payload& payload) const;

  EventQueue* queue_;
  tlm::tlm_fw_transport_if<>* target_ = nullptr;
  Listener accepted_;
  Listener responded_;
  Payload* requesting_ = nullptr;
  Backlog waiting_;
  bool accepts_errors_ = false;
};

}  // namespace mpesim
