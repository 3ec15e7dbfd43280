#pragma once

#include <tlm>

#include <optional>

#include "models/core/pattern.h"

namespace mpesim {

/// A memory that grants direct access to all of itself, and does not take that back during a run.
/// An engine works in place in such a memory, and on copies with any other.
class StableMemory : public tlm::tlm_fw_transport_if<> {};

/// An engine's socket to its local memory. Reading and writing a word by direct access is part of
/// the cycle in which it crosses the link, so it has no timing of its own.
class MemoryPort final : public tlm::tlm_initiator_socket<>, private tlm::tlm_bw_transport_if<> {
 public:
  explicit MemoryPort(const char* name);

  bool is_stable();

  /// Where `buffer` is, or null if the memory does not grant it all in one piece.
  unsigned char* find(Extent buffer);

  /// As much of the start of `buffer` as the memory grants for that command, which may be nothing.
  ByteSpan granted_part(tlm::tlm_command command, Extent buffer);

 private:
  bool covers(tlm::tlm_command command, Bytes address) const;

  tlm::tlm_sync_enum nb_transport_bw(tlm::tlm_generic_payload& /*payload*/,
                                     tlm::tlm_phase& /*phase*/,
                                     sc_core::sc_time& /*delay*/) override {
    return tlm::TLM_COMPLETED;
  }
  void invalidate_direct_mem_ptr(sc_dt::uint64 /*start*/, sc_dt::uint64 /*end*/) override {
    region_.init();
  }

  tlm::tlm_dmi region_;
  std::optional<bool> is_stable_;
};

}  // namespace mpesim
