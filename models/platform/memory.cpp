#include "models/platform/memory.h"

#include <algorithm>
#include <utility>

namespace mpesim {
namespace {

bool lacks_data(const tlm::tlm_generic_payload& payload) {
  return payload.get_data_ptr() == nullptr && payload.get_command() != tlm::TLM_IGNORE_COMMAND;
}

}  // namespace

Memory::Memory(const sc_core::sc_module_name& name) : sc_module(name), socket("in") {
  socket.bind(static_cast<tlm::tlm_fw_transport_if<>&>(*this));
}

void Memory::reset(Bytes size) {
  if (size.value != owned_.size()) owned_ = std::vector<unsigned char>();  // Gives the old back.
  owned_.assign(size.value, 0);
  reset(owned_);
}

void Memory::reset(ByteSpan bytes) {
  if (std::exchange(lent_, false)) socket->invalidate_direct_mem_ptr(0, UINT64_MAX);
  bytes_ = bytes;
}

tlm::tlm_sync_enum Memory::nb_transport_fw(tlm::tlm_generic_payload& payload,
                                           tlm::tlm_phase& /*phase*/, sc_core::sc_time& delay) {
  b_transport(payload, delay);
  return tlm::TLM_COMPLETED;
}

void Memory::b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& /*delay*/) {
  const unsigned width = payload.get_streaming_width();  // Many initiators leave it at 0.
  if (payload.get_byte_enable_ptr() != nullptr) {
    payload.set_response_status(tlm::TLM_BYTE_ENABLE_ERROR_RESPONSE);
  } else if (width != 0 && width < payload.get_data_length()) {
    payload.set_response_status(tlm::TLM_BURST_ERROR_RESPONSE);
  } else if (lacks_data(payload)) {
    payload.set_response_status(tlm::TLM_GENERIC_ERROR_RESPONSE);
  } else {
    const bool whole = transport_dbg(payload) == payload.get_data_length();
    payload.set_response_status(whole ? tlm::TLM_OK_RESPONSE : tlm::TLM_ADDRESS_ERROR_RESPONSE);
  }
}

bool Memory::get_direct_mem_ptr(tlm::tlm_generic_payload& /*payload*/, tlm::tlm_dmi& dmi) {
  if (bytes_.empty()) return false;
  dmi.set_dmi_ptr(bytes_.data());
  dmi.set_start_address(0);
  dmi.set_end_address(bytes_.size() - 1);
  dmi.allow_read_write();
  lent_ = true;
  return true;
}

unsigned Memory::transport_dbg(tlm::tlm_generic_payload& payload) {
  const Extent wanted{Bytes{payload.get_address()}, Bytes{payload.get_data_length()}};
  if (wanted.end() > Bytes{bytes_.size()} || lacks_data(payload)) return 0;
  const ByteSpan here = slice(bytes(), wanted);
  if (payload.is_write()) std::copy_n(payload.get_data_ptr(), here.size(), here.begin());
  if (payload.is_read()) std::ranges::copy(here, payload.get_data_ptr());
  return payload.get_data_length();
}

}  // namespace mpesim
