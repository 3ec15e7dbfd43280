#pragma once

#include <cstdint>

#include "models/core/units.h"

namespace mpesim {

struct PortUsage {
  std::uint64_t transfers = 0;
  Bytes bytes;
  Cycles busy;     ///< Carrying words, those of an outside transfer included.
  Cycles waiting;  ///< Beyond the engines' own latencies: for other nodes, and for a network.

  PortUsage& operator+=(const PortUsage& other) {
    transfers += other.transfers;
    bytes += other.bytes;
    busy += other.busy;
    waiting += other.waiting;
    return *this;
  }
  bool operator==(const PortUsage&) const = default;
};

struct NodeUsage {
  PortUsage transmit;
  PortUsage receive;
  Cycles computing;
  Cycles done;
  Bytes peak_buffered;  ///< Of eager messages that came before their receives.

  bool operator==(const NodeUsage&) const = default;
};

}  // namespace mpesim
