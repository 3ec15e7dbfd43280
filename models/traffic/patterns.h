#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "models/core/random.h"
#include "models/core/topology.h"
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
  };

  std::string_view name;
  NodeId (*destination)(const Sender&);
  Needs needs;
  std::string_view summary;

  /// What the pattern needs that this machine lacks, if anything.
  std::optional<std::string> unmet_need(const BusSettings& bus, int nodes) const;
};

std::span<const TrafficPattern> traffic_patterns();

}  // namespace mpesim
