#include "models/protocol/initiator.h"

namespace mpesim {
namespace {

[[gnu::noinline, gnu::cold]] void report_error(const Payload& payload) {
  SC_REPORT_ERROR("mpesim/response", payload.get_response_string().c_str());
}

}  // namespace

void Initiator::begin(Payload& payload) {
  requesting_ = &payload;
  tlm::tlm_phase phase = tlm::BEGIN_REQ;
  sc_core::sc_time delay;
  const tlm::tlm_sync_enum status = target_->nb_transport_fw(payload, phase, delay);
  if (status == tlm::TLM_ACCEPTED) return;
  if (status == tlm::TLM_UPDATED && phase == tlm::END_REQ) return request_ends(payload, delay);

  const sc_core::sc_time until_response = delay;
  if (status == tlm::TLM_UPDATED) {
    phase = tlm::END_RESP;
    target_->nb_transport_fw(payload, phase, delay);
  }
  response_comes(payload, until_response);
}

tlm::tlm_sync_enum Initiator::backward(Payload& payload, tlm::tlm_phase& phase,
                                       sc_core::sc_time& delay) {
  if (phase == tlm::BEGIN_RESP) {
    response_comes(payload, delay);
    return tlm::TLM_COMPLETED;
  }
  if (phase == tlm::END_REQ) request_ends(payload, delay);
  return tlm::TLM_ACCEPTED;
}

// Both take a short cut where nobody is told and nothing waits, as with most control messages.

inline void Initiator::request_ends(Payload& payload, const sc_core::sc_time& delay) {
  if (delay.value() == 0 && !accepted_ && waiting_.empty()) {
    requesting_ = nullptr;
    return;
  }
  payload.acquire();  // The response may be handled first.
  queue_->after(queue_->to_cycles(delay), [this, &payload] {
    end_request(payload);
    payload.release();
  });
}

inline void Initiator::response_comes(Payload& payload, const sc_core::sc_time& delay) {
  const bool ends_request = requesting_ == &payload;
  if (delay.value() == 0 && !responded_ && (!ends_request || (!accepted_ && waiting_.empty()))) {
    if (ends_request) requesting_ = nullptr;
    check_response(payload);
    payload.release();
    return;
  }
  queue_->after(queue_->to_cycles(delay), [this, &payload] {
    end_request(payload);
    check_response(payload);
    if (responded_) responded_(payload);
    payload.release();
  });
}

void Initiator::end_request(Payload& payload) {
  if (requesting_ != &payload) return;
  requesting_ = nullptr;
  if (!waiting_.empty()) begin(waiting_.pop());
  if (accepted_) accepted_(payload);
}

inline void Initiator::check_response(const Payload& payload) const {
  if (payload.is_response_error() && !accepts_errors_) report_error(payload);
}

void Initiator::reset() {
  requesting_ = nullptr;
  waiting_.clear();
}

}  // namespace mpesim
