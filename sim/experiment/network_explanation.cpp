#include "sim/experiment/network_explanation.h"

#include <fmt/core.h>

#include "models/network/graph_measures.h"
#include "models/network/routes.h"
#include "sim/results/tables/writers.h"

namespace mpesim {
namespace {

Json itinerary_json(const RouterGraph& graph, const Itinerary& itinerary) {
  Json stops = Json::array();
  for (const Itinerary::Stop& stop : itinerary.stops) {
    stops.push_back({{"router", stop.router},
                     {"in_port", graph.port_label(stop.router, stop.input.port)},
                     {"in_vc", stop.input.vc},
                     {"out_port", graph.port_label(stop.router, stop.output.port)},
                     {"out_vc", stop.output.vc},
                     {"buffered", stop.buffered.value},
                     {"allocated", stop.allocated.value},
                     {"switched", stop.switched.value},
                     {"tail_switched", stop.tail_switched.value}});
  }
  const RoutedPacket& packet = itinerary.packet;
  return {{"packet", packet.number},
          {"source", packet.from.value},
          {"destination", packet.to.value},
          {"flits", packet.flits},
          {"offered_cycle", packet.offered.value},
          {"arrived_cycle", itinerary.arrived.value},
          {"routers", std::move(stops)}};
}

std::string measures_text(const Json& network) {
  if (!network.contains("diameter"))
    return "It is too large for its distances, its bisection and its channel load to be found.\n";
  const Json& least = network["bisection_width_at_least"];
  const Json& width = network["bisection_width"];
  return fmt::format(
      "Diameter         {}\n"
      "Mean hops        {}, by the shortest way between any two nodes\n"
      "Bisection width  {}{}, each both ways\n",
      counted(network["diameter"], "hop"), display(network["mean_hops"]),
      least == width ? "" : fmt::format("from {} to ", display(least)), counted(width, "link"));
}

std::string itinerary_text(const Json& packet) {
  const std::uint64_t offered = packet["offered_cycle"];
  const std::uint64_t arrived = packet["arrived_cycle"];
  return fmt::format(
      "\nThe slowest packet has {} for node {}. Node {} offers it in cycle {}, and it arrives {} "
      "later.\nThese are the cycles in which its head enters each buffer, wins a channel and wins "
      "the switch:\n{}",
      counted(packet["flits"], "flit"), display(packet["destination"]), display(packet["source"]),
      offered, counted(arrived - offered, "cycle"), objects_table(packet["routers"]));
}

}  // namespace

Json explain_network(const Point& point, const Recorder& recorder) {
  const auto routes = routes_of(point.machine.bus, point.machine.nodes);
  const RouterGraph& graph = routes->graph();
  Json network{{"routers", graph.routers()},
               {"links", graph.links().size() / 2},
               {"routing", routes->routing_name()}};
  if (is_small_enough_to_measure(graph)) {
    const Distances distances = distances_in(graph);
    const BisectionWidth width = bisection_width_of(graph);
    network.update({{"diameter", distances.diameter},
                    {"mean_hops", distances.mean},
                    {"bisection_width", width.at_most},
                    {"bisection_width_at_least", width.at_least}});
  }
  if (const std::optional<Itinerary>& slowest = recorder.slowest_packet())
    network["slowest_packet"] = itinerary_json(graph, *slowest);
  return network;
}

std::string network_text(const Json& explanation) {
  if (!explanation.contains("network")) return {};
  const Json& network = explanation["network"];
  return fmt::format(
      "\nThe network has {} and {}, and routes by {}:\n{}{}", counted(network["routers"], "router"),
      counted(network["links"], "link"), text_of(network["routing"]), measures_text(network),
      network.contains("slowest_packet") ? itinerary_text(network["slowest_packet"]) : "");
}

}  // namespace mpesim
