#pragma once

#include "models/workload/packets/packet_job.h"
#include "sim/config/keys/key.h"

namespace mpesim {

struct PacketSettings {
  PacketJob job;
  AllocationPolicy policy;
  bool dynamic = true;
};

inline const PacketJob& packet_job_of(const Point& point) {
  return point.settings.of<PacketSettings>().job;
}

Section packets_section();

/// Refuses CPUs and thresholds that do not fit, and fills in what follows from the keys.
void complete_packets(Point& point);

}  // namespace mpesim
