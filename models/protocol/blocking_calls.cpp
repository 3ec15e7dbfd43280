#include "models/protocol/blocking_calls.h"

#include "models/protocol/target.h"

namespace mpesim {

void BlockingCalls::transport(Payload& payload, sc_core::sc_time& delay) {
  if (delay != sc_core::SC_ZERO_TIME) sc_core::wait(delay);
  delay = sc_core::SC_ZERO_TIME;
  while (requesting_ != nullptr) sc_core::wait(request_ended_);

  Call call;
  calls_[&payload] = &call;
  // The phases count references, and a caller without a memory manager may destroy its payload
  // once this has returned. So it is lent one, until the last holder has let go.
  const bool is_lent = !payload.has_mm();
  if (is_lent) payload.set_mm(this);
  payload.acquire();
  exchange(payload, call);
  payload.release();
  while (is_lent && payload.has_mm()) sc_core::wait(call.changed);
  calls_.erase(&payload);
}

void BlockingCalls::exchange(Payload& payload, Call& call) {
  requesting_ = &payload;
  tlm::tlm_phase phase = tlm::BEGIN_REQ;
  sc_core::sc_time delay;
  const tlm::tlm_sync_enum status = target_.forward(payload, phase, delay);
  if (status != tlm::TLM_ACCEPTED) end_request(payload);
  if (status == tlm::TLM_COMPLETED) return;
  while (!call.is_answered) sc_core::wait(call.changed);
}

tlm::tlm_sync_enum BlockingCalls::nb_transport_bw(Payload& payload, tlm::tlm_phase& phase,
                                                  sc_core::sc_time& delay) {
  const auto call = calls_.find(&payload);
  if (call == calls_.end()) return initiator_.nb_transport_bw(payload, phase, delay);
  end_request(payload);
  if (phase != tlm::BEGIN_RESP) return tlm::TLM_ACCEPTED;
  call->second->is_answered = true;
  call->second->changed.notify();
  return tlm::TLM_COMPLETED;
}

void BlockingCalls::end_request(const Payload& payload) {
  if (requesting_ != &payload) return;
  requesting_ = nullptr;
  request_ended_.notify();
}

void BlockingCalls::free(Payload* payload) {
  payload->reset();
  payload->set_mm(nullptr);
  if (const auto call = calls_.find(payload); call != calls_.end())
    call->second->changed.notify(sc_core::SC_ZERO_TIME);
}

void BlockingCalls::reset() {
  calls_.clear();
  requesting_ = nullptr;
}

}  // namespace mpesim
