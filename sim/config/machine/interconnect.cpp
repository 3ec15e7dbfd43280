#include <fmt/core.h>

#include "models/bus/arbiters.h"
#include "models/core/named.h"
#include "sim/config/machine/sections.h"

namespace mpesim {
namespace {

/// Its bytes depend on `bus.width`, which may be set later.
struct PacketWords {
  int words = 0;
};

const SettingsRead& reads(const Point& point) { return point.machine.bus.kind().reads; }

bool draws_lots(const Point& point) {
  return is_arbitrated(point) && point.machine.arbiter == named(arbiters(), "lottery").make;
}

bool moves_words(const Point& point) { return point.demands.messages() || point.traffic; }

constexpr Use for_anything_sent{"where engines or `traffic` move words", moves_words};
constexpr Use for_lanes{"where words move on a `multilayer` bus",
                        [](const Point& it) { return reads(it).lanes && moves_words(it); }};
constexpr Use for_lottery{"where the `lottery` arbitrates", draws_lots};
constexpr Use for_grids{"where words move on a mesh or torus",
                        [](const Point& it) { return reads(it).shape && moves_words(it); }};
constexpr Use for_routers{"where words move through routers",
                          [](const Point& it) { return reads(it).routers && moves_words(it); }};
constexpr Use for_bursts{
    "where engines send over a network; synthetic traffic has `traffic.packet_words`",
    [](const Point& it) { return reads(it).routers && it.demands.messages(); }};

Type<Grid> grid_shape() {
  const std::string what = "columns and rows, such as [8, 4]";
  const Type<int> side = type::count(1, max_nodes);
  Type<std::vector<int>> sides = type::list(what, side);
  sides.shape.schema = fmt::format(
      R"({{"type": "array", "items": {}, "minItems": 2, "maxItems": 2}})", side.shape.schema);
  return type::mapped(sides, [](const std::vector<int>& both, const Field& field) {
    if (both.size() != 2) field.refuse("give two numbers, columns and rows, such as [8, 4]");
    return Grid{both[0], both[1]};
  });
}

void complete_interconnect(Point& point) {
  Machine& machine = point.machine;
  const TopologyKind& kind = machine.bus.kind();
  if (const auto fault = kind.fault(machine.bus, machine.nodes))
    point.refuse(fault->key, fault->reason);
  machine.packet =
      kind.switching.largest_packet(machine.width, point.settings.of<PacketWords>().words);

  point.demands.randomness |= draws_lots(point);
  if (machine.bus.tickets.empty()) return;
  if (const NodeId last = machine.bus.tickets.rbegin()->first; !point.has_node(last)) {
    point.refuse(fmt::format("bus.tickets.{}", last.value), point.no_such_node(last));
  }
}

}  // namespace

Section interconnect_section() {
  return {
      "interconnect", Section::Role::always,
      keys_of<Point>(
          {{{"bus.topology", "crossbar", "Topology", "The interconnect"},
            type::row_of(topologies),
            [](Point& point, const auto& kind) { point.machine.bus.topology = kind->topology; },
            for_anything_sent},
           {{"bus.lanes", "2", "Lanes", "The bursts that the bus carries at a time"},
            type::count(1, max_nodes),
            [](Point& point, const auto& lanes) { point.machine.bus.lanes = lanes; },
            for_lanes},
           {{"bus.tickets.*", "", "Tickets of node {}",
             "For a node's number: its weight, which is 1 unless it is given"},
            type::node(),
            type::count(1, 1'000'000),
            [](Point& point, const auto& node, const auto& tickets) {
              point.machine.bus.tickets[node] = tickets;
            },
            for_lottery},
           {{"bus.shape", "", "Shape", "The squarest exact grid, unless it is given"},
            grid_shape(),
            [](Point& point, const auto& shape) {
              point.machine.bus.columns = shape.columns;
              point.machine.bus.rows = shape.rows;
            },
            for_grids},
           {{"bus.vcs", "4", "Virtual channels",
             "For data, on each link. A ring or torus needs 2 or more"},
            type::count(1, max_vcs),
            [](Point& point, const auto& vcs) { point.machine.bus.router.vcs = vcs; },
            for_routers},
           {{"bus.buffer_words", "8", "Buffer words", "The flits that a virtual channel holds"},
            type::count(1, max_buffer_words),
            [](Point& point, const auto& words) { point.machine.bus.router.buffer_words = words; },
            for_routers},
           {{"bus.packet_words", "4", "Packet words",
             "An engine cuts its bursts into packets of this many words"},
            type::count(1, max_packet_words),
            [](Point& point, const auto& words) { point.settings.of<PacketWords>().words = words; },
            for_bursts},
           {{"bus.router_cycles", "4", "Router cycles",
             "From one router's input to the next one's, for an undisturbed flit"},
            type::count(2, 64),
            [](Point& point, const auto& cycles) { point.machine.bus.router.cycles = cycles; },
            for_routers}}),
      complete_interconnect};
}

}  // namespace mpesim
