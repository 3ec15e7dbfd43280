#pragma once

#include <tlm>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <deque>
#include <memory>
#include <type_traits>
#include <vector>

#include "models/core/units.h"
#include "models/protocol/plain_list.h"

namespace mpesim {

using Payload = tlm::tlm_generic_payload;

[[gnu::noinline, gnu::cold]] inline void report_wrong_length() {
  SC_REPORT_ERROR("mpesim/payload", "the data's length does not suit this socket");
}

/// The struct that a payload's data holds.
template <class Body>
Body body_of(const Payload& payload) {
  if (payload.get_data_length() != sizeof(Body)) report_wrong_length();
  Body body;
  std::memcpy(&body, payload.get_data_ptr(), sizeof(Body));
  return body;
}

template <class Body>
void set_body(Payload& payload, const Body& body) {
  static_assert(std::is_trivially_copyable_v<Body>);
  std::memcpy(payload.get_data_ptr(), &body, sizeof(Body));
}

/// An ignorable extension on a packet of no bytes, to which TLM gives a length of 1.
struct EmptyPacket final : tlm::tlm_extension<EmptyPacket> {
  tlm_extension_base* clone() const override { return new EmptyPacket; }
  void copy_from(const tlm_extension_base& /*other*/) override {}
};

/// The bytes that a packet carries.
inline Bytes size_of(const Payload& packet) {
  const unsigned length = packet.get_data_length();
  return Bytes{length == 1 && packet.get_extension<EmptyPacket>() != nullptr ? 0 : length};
}

/// The words or flits that a packet takes up. An empty one has one.
inline std::uint64_t words_of(const Payload& packet, Bytes width) {
  return words_in(Bytes{packet.get_data_length()}, width);
}

/// Recycles payloads. One comes back when its last holder releases it.
class PayloadPool final : public tlm::tlm_mm_interface {
 public:
  /// A payload that carries its own copy of a small struct.
  template <class Body>
  Payload& carrying(tlm::tlm_command command, std::uint64_t address, const Body& body) {
    static_assert(sizeof(Body) <= sizeof(Pooled::body));
    Pooled& payload = take(command, address, sizeof(Body));
    payload.set_data_ptr(payload.body.data());
    set_body(payload, body);
    return payload;
  }

  /// A write of `size` bytes at `data`. Without data it takes as long, and moves nothing.
  Payload& burst(std::uint64_t address, unsigned char* data, Bytes size) {
    const bool moves = data != nullptr && size != Bytes{};
    const std::uint64_t length = std::max<std::uint64_t>(size.value, 1);
    Pooled& payload =
        take(moves ? tlm::TLM_WRITE_COMMAND : tlm::TLM_IGNORE_COMMAND, address, length);
    payload.set_data_ptr(moves ? data : needs_filler_ ? filler(length) : payload.body.data());
    if (size == Bytes{}) payload.set_auto_extension(new EmptyPacket);
    return payload;
  }

  /// For a machine in which nothing reads the data of an ignored packet. It saves address space.
  void omit_filler() { needs_filler_ = false; }

  void free(Payload* payload) override {
    payload->reset();
    idle_.add(static_cast<Pooled*>(payload));
  }

  std::size_t in_use() const { return all_.size() - idle_.size(); }

  /// Takes back what a run that stopped short left in flight.
  void reset() {
    if (in_use() == 0) return;
    idle_.clear();
    all_.clear();
  }

 private:
  struct Pooled : Payload {
    using Payload::Payload;
    std::array<unsigned char, 64> body{};
  };

  [[gnu::noinline, gnu::cold]] Pooled& make() { return all_.emplace_back(this); }

  Pooled& take(tlm::tlm_command command, std::uint64_t address, std::uint64_t length) {
    Pooled& payload = idle_.empty() ? make() : *idle_.pop();
    payload.set_command(command);
    payload.set_address(address);
    payload.set_data_length(static_cast<unsigned>(length));
    payload.set_streaming_width(static_cast<unsigned>(length));
    payload.set_dmi_allowed(false);
    payload.set_response_status(tlm::TLM_INCOMPLETE_RESPONSE);
    return payload;
  }

  using Filler = unsigned char[];  // NOLINT(*-avoid-c-arrays): a vector would write every byte.

  /// Other people's components may read any payload's data. The host gives these bytes no memory
  /// unless one does. Earlier, shorter ones stay, since packets in flight point to them.
  unsigned char* filler(std::uint64_t length) {
    if (length > filler_length_) {
      filler_length_ = std::bit_ceil(length);
      fillers_.push_back(std::make_unique_for_overwrite<Filler>(filler_length_));
    }
    return fillers_.back().get();
  }

  std::vector<std::unique_ptr<Filler>> fillers_;
  std::uint64_t filler_length_ = 0;
  bool needs_filler_ = true;
  std::deque<Pooled> all_;
  PlainList<Pooled*> idle_;
};

}  // namespace mpesim
