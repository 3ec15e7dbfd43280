#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "models/core/router_step.h"

namespace mpesim {

/// The way of one packet through a network.
struct Itinerary {
  /// What its head does in one router, and when.
  struct Stop {
    int router = 0;
    Channel input;
    Channel output;
    Cycles buffered;
    Cycles allocated;
    Cycles switched;
    Cycles tail_switched;
  };

  RoutedPacket packet;
  std::vector<Stop> stops;
  Cycles arrived;  ///< When its tail has reached its node.

  Cycles length() const { return arrived - packet.offered; }
};

/// Follows packets, and keeps the one that takes longest; of equals, the earliest. It holds only
/// those that are under way.
class SlowestPacket {
 public:
  /// It follows those of this kind that are offered from `begin` until before `end`.
  SlowestPacket(RoutedPacket::Kind kind, Cycles begin, Cycles end)
      : kind_(kind), begin_(begin), end_(end) {}

  void add(Cycles now, const RouterStep& step);

  const std::optional<Itinerary>& itinerary() const { return slowest_; }

 private:
  struct UnderWay {
    Itinerary itinerary;
    std::size_t left_by_tail = 0;  // Of its stops.
  };

  RoutedPacket::Kind kind_;
  Cycles begin_;
  Cycles end_;
  std::unordered_map<std::uint64_t, UnderWay> under_way_;
  std::optional<Itinerary> slowest_;
};

}  // namespace mpesim
