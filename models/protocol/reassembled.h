#pragma once

#include <algorithm>

#include "models/core/machine.h"
#include "models/protocol/payload.h"

namespace mpesim {

/// An ignorable extension: this request begins with the packet's last word, not its first.
///
/// Packets leave a network interleaved and with gaps, which the phases of one hop cannot express.
/// So the network stores words as they come, and shows the packet when its last word does. A target
/// that ignores this takes the words again, a cycle each, and is only slower.
class Reassembled final : public tlm::tlm_extension<Reassembled> {
 public:
  tlm_extension_base* clone() const override { return new Reassembled; }
  void copy_from(const tlm_extension_base& /*other*/) override {}
};

/// From a packet's BEGIN_REQ until its last word has been taken.
inline Cycles cycles_to_take(const Payload& packet, const Machine& machine) {
  const Cycles words = machine.cycles_to_move(size_of(packet));
  return packet.get_extension<Reassembled>() != nullptr ? std::min(words, Cycles{1}) : words;
}

}  // namespace mpesim
