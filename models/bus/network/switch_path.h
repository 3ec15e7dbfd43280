#pragma once

#include <cstdint>

#include "models/bus/network/router_arbiter.h"
#include "models/bus/network/virtual_channels.h"

namespace mpesim {

/// A packet's way through one router: from its input channel to the output channel that it holds.
struct SwitchPath {
  Flit head;
  int flits_left = 0;  ///< Of the packet, which have yet to cross.
  int router = 0;
  std::uint32_t in_port = 0;  ///< As `RouterGraph::index_of` numbers them.
  std::uint32_t out_port = 0;
  ChannelId input = 0;
  ChannelId output = 0;
  Channel from;  ///< The same two channels, as their router numbers them.
  Channel to;
  Bid bid = 0;  ///< At the arbiter that it last asked.

  Flit last_departed() const {
    return {head.packet, head.to, static_cast<std::uint16_t>(flits_left)};
  }
};

}  // namespace mpesim
