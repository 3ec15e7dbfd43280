#include <fmt/core.h>

#include "models/traffic/patterns.h"
#include "sim/workloads/traffic/traffic.h"

namespace mpesim {
namespace {

Type<std::uint64_t> phase_cycles(std::uint64_t least) {
  return type::whole(least, max_traffic_phase.value, Quantity::cycles);
}

constexpr Use for_bursty{"with `injection: bursty`", [](const Point& it) {
                           return it.traffic->injection == Injection::bursty;
                         }};
constexpr Use for_hotspots{"with `pattern: hotspot`",
                           [](const Point& it) { return it.traffic->pattern->name == "hotspot"; }};

void complete_traffic(Point& point) {
  const Machine& machine = point.machine;
  const TrafficSettings& traffic = point.traffic.emplace(point.settings.of<TrafficSettings>());
  if (point.origin->workload == "traffic") {
    point.require_peers();
    for (const char* key : {"busy", "random_busy"}) {
      if (point.has(key))
        point.refuse(key, "traffic alone uses no engine; remove this, or add a workload");
    }
  }
  if (const auto need = traffic.pattern->unmet_need(machine.bus, machine.nodes)) {
    point.refuse("traffic.pattern", fmt::format("{} needs {}; change the machine or the pattern",
                                                traffic.pattern->name, *need));
  }
  if (for_hotspots.by(point) && !point.has_node(traffic.hotspot)) {
    point.refuse("traffic.hotspot", point.no_such_node(traffic.hotspot));
  }
  if (machine.width * traffic.packet_words > max_message) {
    point.refuse("traffic.packet_words",
                 "with this bus.width, a packet is over the limit of 1 GiB; lower one of them");
  }
  point.demands.randomness = true;
}

}  // namespace

Section traffic_section() {
  return {
      "traffic", Section::Role::background,
      keys_of<TrafficSettings>(
          {{{"traffic.pattern", "uniform", "Pattern", "Where each node sends its packets"},
            type::row_of(traffic_patterns()),
            [](TrafficSettings& traffic, const auto& pattern) { traffic.pattern = pattern; }},
           {{"traffic.rate", "0.1", "Offered load (words a node a cycle)",
             "The words that a node offers in a cycle"},
            type::real(0, 1),
            [](TrafficSettings& traffic, const auto& rate) { traffic.rate = rate; }},
           {{"traffic.packet_words", "4", "Traffic packet words",
             "The words of a packet. No interconnect cuts it"},
            type::count(1, max_packet_words),
            [](TrafficSettings& traffic, const auto& words) { traffic.packet_words = words; }},
           {{"traffic.injection", "bernoulli", "Injection",
             "Whether packets come independently, or in bursts at the link's full rate"},
            type::choice({"bernoulli", "bursty"}),
            [](TrafficSettings& traffic, const auto& name) {
              traffic.injection = name == "bursty" ? Injection::bursty : Injection::bernoulli;
            }},
           {{"traffic.burst_packets", "8", "Packets in a burst", "The mean length of a burst"},
            type::real(1, 1'000'000),
            [](TrafficSettings& traffic, const auto& packets) { traffic.burst_packets = packets; },
            for_bursty},
           {{"traffic.hotspot", "0", "Hotspot", "The node that gets more than its share"},
            type::node(),
            [](TrafficSettings& traffic, const auto& node) { traffic.hotspot = node; },
            for_hotspots},
           {{"traffic.hotspot_fraction", "0.2", "Hotspot fraction",
             "The share of packets that go there. The rest go to any node"},
            type::real(0, 1),
            [](TrafficSettings& traffic, const auto& share) { traffic.hotspot_fraction = share; },
            for_hotspots},
           {{"traffic.warmup_cycles", "2000", "Warm-up",
             "Before the measurement, and before another workload starts"},
            phase_cycles(0),
            [](TrafficSettings& traffic, const auto& cycles) { traffic.warmup = Cycles{cycles}; }},
           {{"traffic.measure_cycles", "20000", "Measurement",
             "The window that the statistics cover"},
            phase_cycles(1),
            [](TrafficSettings& traffic, const auto& cycles) {
              traffic.measure = Cycles{cycles};
            }}}),
      complete_traffic};
}

}  // namespace mpesim
