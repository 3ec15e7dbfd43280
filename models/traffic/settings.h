#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "models/core/units.h"

namespace mpesim {

struct TrafficPattern;

enum class Injection : std::uint8_t { bernoulli, bursty };

/// The most for `warmup` and for `measure`, so that a packet's time stamp never wraps.
inline constexpr Cycles max_traffic_phase{100'000'000};

struct PacketSize {
  int words = 1;
  double share = 1;  ///< Of the packets. The shares of a mix add up to 1.
};

/// A steady stream of packets from one node to another.
struct Flow {
  NodeId from;
  NodeId to;
  double rate = 0;  ///< Words a cycle.
};

struct TracedPacket {
  Cycles born;
  NodeId from;
  NodeId to;
  int words = 0;  ///< If 0, it has the size of any other packet.
};

struct TrafficSettings {
  const TrafficPattern* pattern = nullptr;
  double rate = 0.1;  ///< Words a node a cycle, above 0 and at most 1.
  int packet_words = 4;
  Injection injection = Injection::bernoulli;
  double burst_packets = 8;  ///< The mean length of a burst.
  NodeId hotspot;
  double hotspot_fraction = 0.2;
  Cycles warmup{2'000};
  Cycles measure{20'000};

  std::vector<NodeId> hotspots;        ///< In place of `hotspot`, unless it is empty.
  std::vector<PacketSize> packet_mix;  ///< In place of `packet_words`, unless it is empty.

  /// In place of `pattern` and `rate`. They are in order of `from` and then `to`, no two have the
  /// same ends, and those of one node come to at most a word a cycle.
  std::shared_ptr<const std::vector<Flow>> flows;
  /// In place of those, and of `injection` and `measure`: every packet is measured, and `warmup`
  /// must be 0. It is in order of `from` and then `born`, and is not empty.
  std::shared_ptr<const std::vector<TracedPacket>> trace;
  double scale = 1;  ///< Multiplies the rates of flows, and divides the cycles of a trace.

  std::span<const Flow> flows_from(NodeId node) const;
  std::span<const TracedPacket> trace_from(NodeId node) const;
  Cycles when_made(const TracedPacket& packet) const;

  /// The words a cycle that the node offers, unless they come from a trace.
  double rate_of(NodeId node) const;

  double mean_words() const;
  double variance_of_words() const;
  int most_words() const;
};

}  // namespace mpesim
