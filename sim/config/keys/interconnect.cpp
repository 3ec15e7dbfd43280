#include <fmt/core.h>

#include "models/core/named.h"
#include "sim/config/point.h"

namespace mpesim {
namespace {

/// Of all routers together, for each of their ports. It bounds the memory of a full network.
constexpr std::uint64_t most_buffered_words = std::uint64_t{1} << 22;

Type<int> count_from(int least, int most) {
  return type::mapped(type::whole(least, most), [](std::uint64_t count, const Field& /*field*/) {
    return static_cast<int>(count);
  });
}

Type<Grid> grid_shape() {
  const std::string what = "columns and rows, such as [8, 4]";
  const Type<int> side = count_from(1, max_nodes);
  Type<std::vector<int>> sides = type::list(what, side);
  sides.shape.schema = fmt::format(
      R"({{"type": "array", "items": {}, "minItems": 2, "maxItems": 2}})", side.shape.schema);
  return type::mapped(sides, [](const std::vector<int>& both, const Field& field) {
    if (both.size() != 2) field.refuse("give two numbers, columns and rows, such as [8, 4]");
    return Grid{both[0], both[1]};
  });
}

void complete_shape(Point& point) {
  const int nodes = point.machine.nodes;
  const auto [columns, rows, wraps] = point.shape;
  if (std::int64_t{columns} * rows != nodes) {
    point.refuse("bus.shape",
                 fmt::format("{} by {} does not make {} nodes; change one of them, or leave the "
                             "shape out to get the squarest grid",
                             columns, rows, nodes));
  }
  point.machine.bus.columns = columns;
}

void complete_network(Point& point) {
  Machine& machine = point.machine;
  const RouterSettings& router = machine.bus.router;
  if (machine.bus.is_planar() && point.has("bus.shape")) complete_shape(point);
  if (machine.bus.topology != Topology::mesh && router.vcs < 2) {
    point.refuse("bus.vcs",
                 "a ring or torus would deadlock without a channel for each side of its "
                 "dateline; use 2 or more");
  }
  if (std::uint64_t{1} * machine.nodes * router.vcs * router.buffer_words > most_buffered_words) {
    point.refuse(
        "bus.buffer_words",
        fmt::format("nodes x bus.vcs x bus.buffer_words is over the limit of {}; lower one",
                    with_commas(most_buffered_words)));
  }
  machine.packet = std::min(max_message, machine.width * point.packet_words);
}

void complete_interconnect(Point& point) {
  Machine& machine = point.machine;
  machine.seed = point.seed;
  if (machine.bus.is_network()) complete_network(point);
  if (machine.bus.tickets.empty()) return;
  if (const NodeId last = machine.bus.tickets.rbegin()->first; !point.has_node(last)) {
    point.refuse(fmt::format("bus.tickets.{}", last.value), point.no_such_node(last));
  }
}

}  // namespace

Section interconnect_section() {
  return {"interconnect",
          Section::Role::always,
          {{{"bus.topology", "crossbar", "Topology", "The interconnect"},
            type::choice(names_in(topologies)),
            [](Point& point, const auto& name) {
              point.machine.bus.topology = named(topologies, name).topology;
            }},
           {{"bus.lanes", "2", "Lanes", "The bursts that a `multilayer` bus carries at a time"},
            count_from(1, max_nodes),
            [](Point& point, const auto& lanes) { point.machine.bus.lanes = lanes; }},
           {{"bus.tickets.*", "", "Tickets of node {}",
             "For a node's number: its weight in the `lottery`, which is 1 unless it is given"},
            type::node(),
            count_from(1, 1'000'000),
            [](Point& point, const auto& node, const auto& tickets) {
              point.machine.bus.tickets[node] = tickets;
            }},
           {{"bus.shape", "", "Shape",
             "Of a mesh or torus; the squarest exact grid unless it is given"},
            grid_shape(),
            [](Point& point, const auto& shape) { point.shape = shape; }},
           {{"bus.vcs", "4", "Virtual channels",
             "For data, on each link of a network. A ring or torus needs 2 or more"},
            count_from(1, max_vcs),
            [](Point& point, const auto& vcs) { point.machine.bus.router.vcs = vcs; }},
           {{"bus.buffer_words", "8", "Buffer words", "The flits that a virtual channel holds"},
            count_from(1, max_buffer_words),
            [](Point& point, const auto& words) { point.machine.bus.router.buffer_words = words; }},
           {{"bus.packet_words", "4", "Packet words",
             "On a network, an engine cuts its bursts into packets of this many words"},
            count_from(1, max_packet_words),
            [](Point& point, const auto& words) { point.packet_words = words; }},
           {{"bus.router_cycles", "4", "Router cycles",
             "From one router's input to the next one's, for an undisturbed flit"},
            count_from(2, 64),
            [](Point& point, const auto& cycles) { point.machine.bus.router.cycles = cycles; }}},
          complete_interconnect};
}

}  // namespace mpesim
