#pragma once

#include <string_view>

#include "models/bus/arbiters.h"
#include "models/bus/interconnects.h"
#include "models/core/named.h"
#include "models/traffic/patterns.h"
#include "tests/support/rig.h"

namespace mpesim {

/// A rig for each kind of interconnect.
class Rigs {
 public:
  explicit Rigs(int capacity, bool with_traffic = false) {
    using enum InterconnectKind;
    for (const InterconnectKind kind : {crossbar, bus, network}) {
      const auto make = [kind](Context& it, int nodes) {
        return make_interconnect(kind, it, nodes);
      };
      rigs_.emplace_back(capacity, make, nullptr, with_traffic);
    }
  }

  Rig& operator[](const Conditions& conditions) {
    return rigs_[static_cast<int>(interconnect_for(conditions.machine.bus))];
  }

  std::uint64_t cycles(const Call& call, const Conditions& conditions) {
    return (*this)[conditions].cycles(call, conditions);
  }

  TrafficReport measure(const Conditions& conditions) {
    return (*this)[conditions].attempt(conditions).traffic.value();
  }

 private:
  std::deque<Rig> rigs_;
};

/// A graph for the topology `custom`. Its chords are slow.
inline std::shared_ptr<const CustomGraph> line_with_chords(int routers) {
  auto graph = std::make_shared<CustomGraph>();
  for (int router = 1; router < routers; ++router) {
    graph->links.push_back({router - 1, router});
    if (router > 1 && router % 3 == 2) graph->links.push_back({0, router, 3, 3});
  }
  return graph;
}

inline Conditions on(Topology topology, int nodes, std::string_view arbiter = "round_robin") {
  Conditions conditions = on_nodes(nodes);
  Machine& machine = conditions.machine;
  machine.bus.topology = topology;
  machine.bus.custom = line_with_chords(nodes);
  machine.arbiter = named(arbiters(), arbiter).make;
  machine.packet = machine.bus.kind().switching.largest_packet(machine.width, 4);
  return conditions;
}

inline Conditions loaded(Conditions conditions, std::string_view pattern, double rate,
                         int packet_words, std::uint64_t measure = 2'000) {
  conditions.traffic = {.pattern = &named(traffic_patterns(), pattern),
                        .rate = rate,
                        .packet_words = packet_words,
                        .warmup = Cycles{300},
                        .measure = Cycles{measure}};
  return conditions;
}

}  // namespace mpesim
