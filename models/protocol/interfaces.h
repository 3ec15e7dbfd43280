// The TLM interfaces that lead to the two halves of the protocol. A socket holds one as a member,
// and not as a base, since binding casts an interface through every base of its object.
#pragma once

#include <tlm>

#include "models/protocol/initiator.h"
#include "models/protocol/target.h"

namespace mpesim {

class BackwardInterface final : public tlm::tlm_bw_transport_if<> {
 public:
  explicit BackwardInterface(Initiator& owner) : owner_(owner) {}

  tlm::tlm_sync_enum nb_transport_bw(Payload& payload, tlm::tlm_phase& phase,
                                     sc_core::sc_time& delay) override {
    return owner_.backward(payload, phase, delay);
  }
  void invalidate_direct_mem_ptr(sc_dt::uint64 /*start*/, sc_dt::uint64 /*end*/) override {}

 private:
  Initiator& owner_;
};

class ForwardInterface final : public tlm::tlm_fw_transport_if<> {
 public:
  explicit ForwardInterface(Target& owner) : owner_(owner) {}

  tlm::tlm_sync_enum nb_transport_fw(Payload& payload, tlm::tlm_phase& phase,
                                     sc_core::sc_time& delay) override {
    return owner_.forward(payload, phase, delay);
  }
  void b_transport(Payload& payload, sc_core::sc_time& delay) override {
    owner_.transport(payload, delay);
  }
  bool get_direct_mem_ptr(Payload& /*payload*/, tlm::tlm_dmi& /*dmi*/) override { return false; }
  unsigned transport_dbg(Payload& /*payload*/) override { return 0; }

 private:
  Target& owner_;
};

}  // namespace mpesim
