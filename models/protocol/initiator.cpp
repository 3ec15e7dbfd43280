#include "models/protocol/initiator.h"

namespace mpesim {

void Initiator::send(Payload& payload) {
  payload.acquire();
  if (requesting_ == nullptr) {
    begin(payload);
  } else {
    waiting_.push(payload);
  }
}

void Initiator::begin(Payload& payload) {
  requesting_ = &payload;
  tlm::tlm_phase phase = tlm::BEGIN_REQ;
  sc_core::sc_time delay;
  const tlm::tlm_sync_enum status = target_->nb_transport_fw(payload, phase, delay);
  if (status == tlm::TLM_ACCEPTED) return;

  if (status == tlm::TLM_UPDATED && phase == tlm::END_REQ) {
    request_ends(payload, queue_->to_cycles(delay));
    return;
  }
  const Cycles cycles = queue_->to_cycles(delay);
  if (status == tlm::TLM_UPDATED) {
    phase = tlm::END_RESP;
    target_->nb_transport_fw(payload, phase, delay);
  }
  response_comes(payload, cycles);
}

tlm::tlm_sync_enum Initiator::backward(Payload& payload, tlm::tlm_phase& phase,
                                       sc_core::sc_time& delay) {
  if (phase == tlm::BEGIN_RESP) {
    response_comes(payload, queue_->to_cycles(delay));
    return tlm::TLM_COMPLETED;
  }
  if (phase == tlm::END_REQ) request_ends(payload, queue_->to_cycles(delay));
  return tlm::TLM_ACCEPTED;
}

// Both take a short cut where nobody is told and nothing waits, as with most control messages.

void Initiator::request_ends(Payload& payload, Cycles delay) {
  if (delay == Cycles{} && !accepted_ && waiting_.empty()) {
    requesting_ = nullptr;
    return;
  }
  payload.acquire();  // The response may be handled first.
  queue_->after(delay, [this, &payload] {
    end_request(payload);
    payload.release();
  });
}

void Initiator::response_comes(Payload& payload, Cycles delay) {
  const bool ends_request = requesting_ == &payload;
  if (delay == Cycles{} && !responded_ && (!ends_request || (!accepted_ && waiting_.empty()))) {
    finish(payload);
  } else {
    queue_->after(delay, [this, &payload] { finish(payload); });
  }
}

void Initiator::end_request(Payload& payload) {
  if (requesting_ != &payload) return;
  requesting_ = nullptr;
  if (!waiting_.empty()) begin(waiting_.pop());
  if (accepted_) accepted_(payload);
}

void Initiator::finish(Payload& payload) {
  end_request(payload);
  if (payload.is_response_error() && !accepts_errors_) {
    SC_REPORT_ERROR("mpesim/response", payload.get_response_string().c_str());
  }
  if (responded_) responded_(payload);
  payload.release();
}

void Initiator::reset() {
  requesting_ = nullptr;
  waiting_.clear();
}

}  // namespace mpesim
