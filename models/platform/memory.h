#pragma once

#include <tlm>

#include <vector>

#include "models/engine/memory_port.h"

namespace mpesim {

/// A node's local memory. It answers at once, and grants direct access to all of itself.
class Memory final : public sc_core::sc_module, private StableMemory {
 public:
  explicit Memory(const sc_core::sc_module_name& name);

  tlm::tlm_target_socket<> socket;

  /// Makes it `size` bytes of zeros.
  void reset(Bytes size);

  /// Makes it these bytes of the host's.
  void reset(ByteSpan bytes);

  ByteSpan bytes() { return bytes_; }

 private:
  tlm::tlm_sync_enum nb_transport_fw(tlm::tlm_generic_payload& payload, tlm::tlm_phase& phase,
                                     sc_core::sc_time& delay) override;
  void b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) override;
  bool get_direct_mem_ptr(tlm::tlm_generic_payload& payload, tlm::tlm_dmi& dmi) override;
  unsigned transport_dbg(tlm::tlm_generic_payload& payload) override;

  std::vector<unsigned char> owned_;
  ByteSpan bytes_;
  bool lent_ = false;
};

}  // namespace mpesim
