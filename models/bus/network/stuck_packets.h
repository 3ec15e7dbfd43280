#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "models/bus/network/fabric.h"
#include "models/core/deadlock.h"

namespace mpesim {

/// The packet at the front of a buffer, and the channel by which it would leave.
struct StuckPacket {
  std::uint32_t name;
  NodeId from;
  NodeId to;
  int router;
  int next_router;
  int vc;
  bool holds_channel;  ///< If it does, it waits for room in the next router.
};

/// Buffers that can never move again, each waiting for the next, and the last for the first. It is
/// empty unless the fabric has deadlocked, if only in a part of it.
std::vector<StuckPacket> stuck_packets(const Fabric& fabric);

/// One for each packet of such a cycle. `number_of` turns a packet's name into what users call it.
std::vector<Wait> waits_of(std::span<const StuckPacket> cycle,
                           const std::function<std::uint64_t(std::uint32_t)>& number_of);

/// A line for each of the waits, and then the routers that their cycle goes through.
std::string describe_stuck_packets(std::span<const StuckPacket> cycle, std::span<const Wait> waits);

}  // namespace mpesim
