#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "models/core/random.h"
#include "models/core/topology.h"
#include "models/network/link_loads.h"
#include "models/traffic/settings.h"

namespace mpesim {

/// Where a node sends its packets.
struct TrafficPattern {
  enum class Needs : std::uint8_t { nothing, square, power_of_two };

  struct Sender {
    NodeId node;
    const Grid& grid;
    const TrafficSettings& settings;
    Random& random;
    std::span<const NodeId> permutation;  ///< Of all nodes. It is drawn once for the run.
    std::span<const int> sides;  ///< Of the routers' lattice, if there is one, or else of `grid`.
  };

  std::string_view name;
  NodeId (*destination)(const Sender&);
  Needs needs;
  std::string_view summary;
  /// Adds what the sender offers on average. It is null if that all goes to one node.
  void (*add_demand)(const Sender&, Demand&) = nullptr;

  /// What the pattern needs that this machine lacks, if anything.
  std::optional<std::string> unmet_need(const BusSettings& bus, int nodes) const;
};

std::span<const TrafficPattern> traffic_patterns();

}  // namespace mpesim
