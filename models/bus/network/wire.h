#pragma once

#include <cstdint>

#include "models/bus/network/virtual_channels.h"

namespace mpesim {

/// A credit, or a node's flit, is latched for a cycle before it crosses its link.
inline constexpr int latch_cycles = 1;

/// The link on one port of a router.
struct Wire {
  PortEnd end;
  std::uint16_t flight = 0;       ///< Of a flit that goes out.
  std::uint16_t credit_time = 0;  ///< For one that came in.
  ChannelId far_inputs = 0;       ///< The first channel that it leads to, in a router.
  std::uint64_t words_out = 0;
  FlitCount* peers_credits = nullptr;  ///< For the channels that come in.

  /// What a flit that goes out adds to, by channel, and when. That is the far router's buffer. A
  /// node takes every flit as it comes, so there it is this port's own credits.
  FlitCount* far_counts = nullptr;
  std::uint16_t until_counted = 0;
};

}  // namespace mpesim
