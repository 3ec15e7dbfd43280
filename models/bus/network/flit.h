#pragma once

#include <cstdint>
#include <vector>

#include "models/core/router_graph.h"
#include "models/core/router_step.h"

namespace mpesim {

/// One word of a packet.
struct Flit {
  std::uint32_t packet = 0;  ///< The sender's name for it.
  std::uint16_t to = 0;
  std::uint16_t behind = 0;  ///< The flits of the packet that follow this one.

  bool is_tail() const { return behind == 0; }
};

/// What a packet's head carries besides. It is kept apart, since small flits are quicker to move.
struct Header {
  NodeId from;
  int via = no_router;  ///< A router that it has yet to visit.
  int vc_class = 0;     ///< Of the last channel that it won.
  int hops = 0;         ///< The links between routers on which it has won one.
};

/// By the name of the packet.
using Headers = std::vector<Header>;

/// The flits in a buffer; or its credits, which are those for which its sender knows it has room.
using FlitCount = std::uint16_t;

/// A flit that has won the switch.
struct Departure {
  Flit flit;
  Channel from;
  Channel to;
};

}  // namespace mpesim
