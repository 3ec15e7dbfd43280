// The values of traffic's keys that are tables: flows, a trace, and a mix of packet sizes.

#pragma once

#include <memory>
#include <vector>

#include "models/traffic/settings.h"
#include "sim/config/values/types.h"

namespace mpesim {

/// The most of something in a table, and the row that has it, so that each point of a sweep is
/// checked without reading every row.
template <class T>
struct Highest {
  T value{};
  Place place;

  void see(T other, const Field& field) {
    if (!place.source || other > value) *this = {other, field.value.place};
  }
};

struct FlowTable {
  std::shared_ptr<const std::vector<Flow>> flows;
  Highest<NodeId> node;
  NodeId busiest_source;
  double busiest_rate = 0;  ///< The sum of that node's flows.
  double total_rate = 0;
};

struct PacketTrace {
  std::shared_ptr<const std::vector<TracedPacket>> packets;
  Highest<NodeId> node;
  Highest<Cycles> cycle;
  Highest<int> words;
  bool has_every_size = true;
};

/// Throws BadInput.
PacketTrace read_packet_trace(const SharedSource& source);

namespace type {

Type<FlowTable> flow_table();
Type<PacketTrace> packet_trace();
Type<std::vector<PacketSize>> packet_mix();

}  // namespace type
}  // namespace mpesim
