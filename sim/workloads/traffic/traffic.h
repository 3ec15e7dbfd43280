#pragma once

#include "sim/config/keys/key.h"
#include "sim/workloads/traffic/tables.h"

namespace mpesim {

/// What the section's keys set. A point's `traffic` is made from it.
struct TrafficKeys : TrafficSettings {
  FlowTable flow_table;
  PacketTrace packet_trace;
  bool finds_saturation = false;
};

Section traffic_section();

}  // namespace mpesim
