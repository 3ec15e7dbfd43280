#pragma once

#include <map>
#include <utility>

#include "models/core/bus_settings.h"

namespace mpesim {

/// The cycles from when a message is handed to a network.
struct Journey {
  Cycles entered;  ///< Until its sender may hand over the next packet.
  Cycles arrived;  ///< Until its receiver is shown it.
};

/// What messages take with a network to themselves. Each distance and length is simulated once, on
/// an empty row of the same routers.
class LoneJourneys {
 public:
  LoneJourneys(const Grid& grid, const RouterSettings& settings)
      : grid_(grid), settings_(settings) {}

  Journey of_control(NodeId from, NodeId to) { return of_packet(from, to, control); }
  Journey of_packet(NodeId from, NodeId to, int words);

 private:
  static constexpr int control = 0;  // In place of a packet's words.

  Journey simulate(int hops, int words) const;

  Grid grid_;
  RouterSettings settings_;
  std::map<std::pair<int, int>, Journey> known_;
};

}  // namespace mpesim
