#include "models/protocol/target.h"

namespace mpesim {
namespace {

void mark_done(Payload& payload) {
  if (payload.get_response_status() == tlm::TLM_INCOMPLETE_RESPONSE) {
    payload.set_response_status(tlm::TLM_OK_RESPONSE);
  }
}

}  // namespace

tlm::tlm_sync_enum Target::forward(Payload& payload, tlm::tlm_phase& phase,
                                   sc_core::sc_time& delay) {
  if (phase == tlm::END_RESP) {
    response_ends(delay);
    return tlm::TLM_COMPLETED;
  }
  if (phase != tlm::BEGIN_REQ) return tlm::TLM_ACCEPTED;

  if (delay.value() != 0) {
    payload.acquire();
    queue_->after(queue_->to_cycles(delay), [this, &payload] { deliver_late(payload); });
    return tlm::TLM_ACCEPTED;
  }
  const Reply reply = handler_(payload);
  if (reply == Reply::completed && responding_ == nullptr) {
    mark_done(payload);
    return tlm::TLM_COMPLETED;
  }
  payload.acquire();
  if (reply == Reply::held) return tlm::TLM_ACCEPTED;
  if (reply == Reply::completed) respond(payload);  // Only queued, since a response is under way.
  phase = tlm::END_REQ;
  return tlm::TLM_UPDATED;
}

void Target::transport(Payload& payload, sc_core::sc_time& delay) {
  if (!blocking_) {
    blocking_ = std::make_unique<BlockingCalls>(*this, *initiator_);
    initiator_ = blocking_.get();
  }
  blocking_->transport(payload, delay);
}

void Target::deliver_late(Payload& payload) {
  const Reply reply = handler_(payload);
  if (reply != Reply::held) end_request(payload);
  if (reply == Reply::completed) respond(payload);
}

void Target::end_request(Payload& payload) {
  tlm::tlm_phase phase = tlm::END_REQ;
  sc_core::sc_time delay;
  initiator_->nb_transport_bw(payload, phase, delay);
}

void Target::respond(Payload& payload) {
  mark_done(payload);
  if (responding_ == nullptr) {
    begin_response(payload);
  } else {
    waiting_.push(payload);
  }
}

void Target::begin_response(Payload& payload) {
  responding_ = &payload;
  tlm::tlm_phase phase = tlm::BEGIN_RESP;
  sc_core::sc_time delay;
  if (initiator_->nb_transport_bw(payload, phase, delay) == tlm::TLM_ACCEPTED) return;
  if (delay.value() == 0 && waiting_.empty()) {
    std::exchange(responding_, nullptr)->release();
  } else {
    response_ends(delay);
  }
}

void Target::response_ends(const sc_core::sc_time& delay) {
  queue_->after(queue_->to_cycles(delay), [this] {
    std::exchange(responding_, nullptr)->release();
    if (!waiting_.empty()) begin_response(waiting_.pop());
  });
}

void Target::reset() {
  responding_ = nullptr;
  waiting_.clear();
  if (blocking_) blocking_->reset();
}

}  // namespace mpesim
