#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "models/core/topology.h"

namespace mpesim {

/// From when a packet is made until its last word has arrived.
struct LatencySummary {
  double mean = 0;
  Cycles p50;
  Cycles p95;
  Cycles p99;
  Cycles max;
  double at_source = 0;  ///< The part of `mean` before a packet is offered to the interconnect.

  bool operator==(const LatencySummary&) const = default;
};

/// The share of the measured cycles in which one link carried a word, whoever sent it.
struct LinkUse {
  enum class Kind : std::uint8_t {
    transmit,  ///< From a node into the interconnect.
    receive,
    hop,  ///< Between routers, out of `port`.
    bus,  ///< The mean of a bus's lanes.
  };

  Kind kind = Kind::hop;
  NodeId from;
  NodeId to;
  Port port = local;
  double use = 0;

  bool operator==(const LinkUse&) const = default;
};

/// Whether the backlog grows, and the evidence.
struct SaturationVerdict {
  bool saturated = false;
  bool is_certain =
      true;           ///< If not, the test gave up, and `saturated` is only the likelier answer.
  Cycles watched;     ///< They may go beyond the end of the window.
  double growth = 0;  ///< In words.
  double growth_by_chance = 0;   ///< The most that a stable load explains.
  std::optional<NodeId> source;  ///< Whose backlog that is, unless it is that of all.

  bool operator==(const SaturationVerdict&) const = default;
};

/// What one flow of a table did.
struct FlowReport {
  NodeId from;
  NodeId to;
  double rate = 0;      ///< As it was set, in words a cycle.
  double accepted = 0;  ///< Of the packets that arrived in the window.
  std::optional<double> mean_latency;

  bool operator==(const FlowReport&) const = default;
};

/// What one run's traffic did. Rates are in words a node a cycle.
struct TrafficReport {
  bool saturated = false;
  Cycles cycles;              ///< When the measurement was complete.
  std::uint64_t packets = 0;  ///< Those behind `latency`.
  std::optional<LatencySummary> latency;
  double offered_rate = 0;
  double accepted_rate = 0;
  double least_node_rate = 0;      ///< What the worst-served sender got through.
  std::optional<double> fairness;  ///< Jain's index of the senders' rates: 1 if they are equal.
  std::vector<LinkUse> links;
  SaturationVerdict backlog;  ///< How `saturated` was found.
  std::vector<FlowReport> flows;
  std::optional<double>
      hops;  ///< On a network: the mean links between routers, of those `packets`.

  bool operator==(const TrafficReport&) const = default;
};

}  // namespace mpesim
