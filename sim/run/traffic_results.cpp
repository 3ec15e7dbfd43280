#include "sim/run/traffic_results.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iterator>

namespace mpesim {
namespace {

/// A link as users see it. The ends that are not a node are empty.
struct NamedLink {
  std::string_view name;
  std::optional<NodeId> from;
  std::optional<NodeId> to;
};

NamedLink name_link(const LinkUse& link) {
  constexpr std::array directions{"east", "west", "south", "north"};
  switch (link.kind) {
    case LinkUse::Kind::transmit: return {"transmit", link.from, {}};
    case LinkUse::Kind::receive: return {"receive", {}, link.to};
    case LinkUse::Kind::hop: return {directions.at(link.port), link.from, link.to};
    case LinkUse::Kind::bus: break;
  }
  return {"bus"};
}

Json cell_for(const std::optional<NodeId>& node) { return node ? Json(node->value) : Json(); }

}  // namespace

Columns traffic_columns() {
  constexpr auto result = Column::Role::result;
  constexpr bool headline = true;
  const std::string rate = "words a node a cycle";
  return {{"latency_cycles", "Mean latency", "cycles", result, headline},
          {"latency_p50_cycles", "Median latency", "cycles"},
          {"latency_p95_cycles", "95th percentile of latency", "cycles"},
          {"latency_p99_cycles", "99th percentile of latency", "cycles", result, headline},
          {"latency_max_cycles", "Longest latency", "cycles"},
          {"measured_packets", "Packets measured", ""},
          {"offered_rate", "Offered load", rate},
          {"accepted_rate", "Accepted load", rate, result, headline},
          {"least_node_rate", "Worst-served sender", "words a cycle"},
          {"fairness", "Fairness (Jain's index)", "", result, headline},
          {"peak_link_use", "Busiest link", "words a cycle"}};
}

Row traffic_figures(const TrafficReport& report) {
  constexpr std::size_t latency_columns = 5;
  Row row(latency_columns);
  if (const auto& it = report.latency) {
    row = {it->mean, it->p50.value, it->p95.value, it->p99.value, it->max.value};
  }
  row.insert(row.end(), {report.packets, report.offered_rate, report.accepted_rate,
                         report.least_node_rate, report.fairness ? Json(*report.fairness) : Json(),
                         std::ranges::max(report.links, {}, &LinkUse::use).use});
  return row;
}

std::string link_lines(const Point& point, const TrafficReport& report) {
  const Grid grid = point.machine.bus.grid(point.machine.nodes);
  const auto text = [](const std::optional<NodeId>& it) {
    return it ? std::to_string(it->value) : "";
  };
  std::string lines;
  for (const LinkUse& link : report.links) {
    const auto [name, from, to] = name_link(link);
    const std::string place =
        from || to ? fmt::format("{},{}", grid.column_of(link.from), grid.row_of(link.from)) : ",";
    fmt::format_to(std::back_inserter(lines), "{},{},{},{},{:.6g}\n", name, text(from), text(to),
                   place, link.use);
  }
  return lines;
}

Json explain_traffic(const Point& point, const TrafficReport& report) {
  const BusSettings& bus = point.machine.bus;
  const int words = point.traffic.packet_words;
  Json explanation{{"lone_packet", bus.is_network()
                                       ? fmt::format("{}H + {} + 1 cycles through H routers",
                                                     bus.router.cycles, words)
                                       : counted(words, "cycle") + ", once it has its link"}};
  std::vector<LinkUse> links = report.links;
  std::ranges::stable_sort(links, std::greater(), &LinkUse::use);
  for (const LinkUse& link : links) {
    const auto [name, from, to] = name_link(link);
    explanation["links"].push_back(
        {{"link", name}, {"from", cell_for(from)}, {"to", cell_for(to)}, {"use", link.use}});
  }
  return explanation;
}

}  // namespace mpesim
