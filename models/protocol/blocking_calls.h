#pragma once

#include <tlm>

#include <map>

#include "models/protocol/payload.h"

namespace mpesim {

class Target;

/// Turns each `b_transport` on one hop into the phases of the base protocol. It takes the answers
/// to those, and passes all others on to the initiator. A hop has one only after its first call.
class BlockingCalls final : public tlm::tlm_bw_transport_if<>, private tlm::tlm_mm_interface {
 public:
  BlockingCalls(Target& target, tlm::tlm_bw_transport_if<>& initiator)
      : target_(target), initiator_(initiator) {}

  /// Blocks the calling thread for `delay`, and then until the response.
  void transport(Payload& payload, sc_core::sc_time& delay);

  /// Calls that a run left unanswered never return.
  void reset();

  tlm::tlm_sync_enum nb_transport_bw(Payload& payload, tlm::tlm_phase& phase,
                                     sc_core::sc_time& delay) override;
  void invalidate_direct_mem_ptr(sc_dt::uint64 start, sc_dt::uint64 end) override {
    initiator_.invalidate_direct_mem_ptr(start, end);
  }

 private:
  struct Call {
    sc_core::sc_event changed;
    bool is_answered = false;
  };

  void exchange(Payload& payload, Call& call);
  void end_request(const Payload& payload);
  void free(Payload* payload) override;

  Target& target_;
  tlm::tlm_bw_transport_if<>& initiator_;
  std::map<const Payload*, Call*> calls_;
  const Payload* requesting_ = nullptr;
  sc_core::sc_event request_ended_;
};

}  // namespace mpesim
