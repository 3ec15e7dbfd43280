#include "sim/workloads/traffic/traffic.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>

#include "models/network/graph_measures.h"
#include "models/traffic/destinations.h"
#include "sim/experiment/workload_kind.h"
#include "sim/results/tables/writers.h"
#include "sim/workloads/traffic/saturation_load.h"

namespace mpesim {
namespace {

constexpr DetailTable links_table{"links.csv", "point,link,from,to,column,row,use\n"};

/// A link as users see it. Its ends are nodes, or both routers; and one that it lacks is empty.
struct NamedLink {
  std::string name;
  std::optional<NodeId> from;
  std::optional<NodeId> to;
  std::optional<Position> place;  ///< Of its first router, or else of its node.
};

class LinkNames {
 public:
  explicit LinkNames(const Machine& machine)
      : grid_(machine.bus.grid(machine.nodes)),
        routes_(machine.bus.is_network() ? routes_of(machine.bus, machine.nodes) : nullptr) {}

  NamedLink operator()(const LinkUse& link) const {
    switch (link.kind) {
      case LinkUse::Kind::transmit: return {"transmit", link.from, {}, place_of(link.from)};
      case LinkUse::Kind::receive: return {"receive", {}, link.to, place_of(link.to)};
      case LinkUse::Kind::hop:
        return {routes_->graph().port_name(link.from.value, link.port), link.from, link.to,
                routes_->graph().position_of(link.from.value)};
      case LinkUse::Kind::bus: break;
    }
    return {"bus"};
  }

 private:
  Position place_of(NodeId node) const {
    if (!routes_) return {grid_.column_of(node), grid_.row_of(node)};
    return routes_->graph().position_of(routes_->graph().router_of(node));
  }

  Grid grid_;
  std::shared_ptr<const Routes> routes_;
};

Json cell_for(const std::optional<NodeId>& node) { return node ? Json(node->value) : Json(); }

void add_traffic_columns(const Config& config, Columns& columns) {
  // A trace, unlike a measurement, takes as long as the interconnect needs.
  if (config.mentions("traffic.trace")) columns[*find_column(columns, "cycles")].headline = true;
  const std::string rate = "words a node a cycle";
  add_unlisted(columns, {headline({"latency_cycles", "Mean latency", "cycles"}),
                         {"latency_p50_cycles", "Median latency", "cycles"},
                         {"latency_p95_cycles", "95th percentile of latency", "cycles"},
                         headline({"latency_p99_cycles", "99th percentile of latency", "cycles"}),
                         {"latency_max_cycles", "Longest latency", "cycles"},
                         {"measured_packets", "Packets measured", ""},
                         {"offered_rate", "Offered load", rate},
                         headline({"accepted_rate", "Accepted load", rate}),
                         {"least_node_rate", "Worst-served sender", "words a cycle"},
                         headline({"fairness", "Fairness (Jain's index)", ""}),
                         {"peak_link_use", "Busiest link", "words a cycle"}});
}

void add_later_traffic_columns(const Config& config, Columns& columns) {
  add_unlisted(columns, {{"hops", "Mean links between routers", ""},
                         {"latency_source_cycles", "Mean wait at the source", "cycles"},
                         {"latency_network_cycles", "Mean time in the network", "cycles"}});
  add_saturation_columns(config, columns);
}

void report_figures(Run& run, const TrafficReport& report) {
  if (const auto& latency = report.latency) {
    run.report("latency_cycles", latency->mean);
    run.report("latency_p50_cycles", latency->p50.value);
    run.report("latency_p95_cycles", latency->p95.value);
    run.report("latency_p99_cycles", latency->p99.value);
    run.report("latency_max_cycles", latency->max.value);
    run.report("latency_source_cycles", latency->at_source);
    run.report("latency_network_cycles", to_ten_digits(latency->mean - latency->at_source));
  }
  if (report.hops) run.report("hops", *report.hops);
  run.report("measured_packets", report.packets);
  run.report("offered_rate", report.offered_rate);
  run.report("accepted_rate", report.accepted_rate);
  run.report("least_node_rate", report.least_node_rate);
  if (report.fairness) run.report("fairness", *report.fairness);
  run.report("peak_link_use", std::ranges::max(report.links, {}, &LinkUse::use).use);
}

std::string link_lines(const Point& point, const TrafficReport& report) {
  const LinkNames name_link(point.machine);
  const auto text = [](const std::optional<NodeId>& it) {
    return it ? std::to_string(it->value) : "";
  };
  std::string lines;
  for (const LinkUse& link : report.links) {
    const auto [name, from, to, cell] = name_link(link);
    const std::string place = cell ? fmt::format("{},{}", cell->column, cell->row) : ",";
    fmt::format_to(std::back_inserter(lines), "{},{},{},{},{:.6g}\n", name, text(from), text(to),
                   place, link.use);
  }
  return lines;
}

int longest_packet(const Point& point) {
  const PacketTrace& trace = point.settings.of<TrafficKeys>().packet_trace;
  return trace.packets && trace.has_every_size
             ? trace.words.value
             : std::max(trace.words.value, point.traffic->most_words());
}

/// Every link, busiest first, and what theory says of a packet on its own.
Json links_json(const Point& point, const TrafficReport& report) {
  const BusSettings& bus = point.machine.bus;
  std::string lone_packet = bus.kind().switching.lone_packet(bus, longest_packet(point));
  if (point.traffic->trace || point.traffic->packet_mix.size() > 1)
    lone_packet.insert(std::min(lone_packet.find(';'), lone_packet.size()),
                       ", at the longest size");
  Json explanation{{"lone_packet", lone_packet}};
  std::vector<LinkUse> links = report.links;
  std::ranges::stable_sort(links, std::greater(), &LinkUse::use);
  const LinkNames name_link(point.machine);
  for (const LinkUse& link : links) {
    const auto [name, from, to, place] = name_link(link);
    explanation["links"].push_back(
        {{"link", name}, {"from", cell_for(from)}, {"to", cell_for(to)}, {"use", link.use}});
  }
  return explanation;
}

/// What theory says that the offered load asks of a network's busiest link.
void add_channel_load(Json& explanation, const Point& point) {
  const Machine& machine = point.machine;
  if (!machine.bus.is_network()) return;
  const auto routes = routes_of(machine.bus, machine.nodes);
  if (!is_small_enough_to_measure(routes->graph())) return;
  const Demand demand = Destinations(*point.traffic, machine).demand();
  double mean_rate = demand.uniform_rate;
  for (const Demand::Stream& stream : demand.streams) mean_rate += stream.rate / machine.nodes;
  const double load = peak_link_load(*routes, demand);
  if (load == 0) return;
  explanation["channel_load"] = to_ten_digits(load);
  explanation["channel_load_bound"] = to_ten_digits(mean_rate / load);
  if (point.traffic->flows || point.traffic->trace)
    explanation["channel_load_scale"] = to_ten_digits(point.traffic->scale / load);
  explanation["channel_load_is_exact"] =
      routes->routing().traits().selection != Selection::adaptive;
}

std::string channel_load_line(const Json& explanation) {
  if (!explanation.contains("channel_load")) return {};
  const bool is_exact = explanation["channel_load_is_exact"];
  const std::string full = explanation.contains("channel_load_scale")
                               ? "a traffic.scale of " + display(explanation["channel_load_scale"])
                               : display(explanation["channel_load_bound"]);
  return fmt::format(
      "Channel load     {}{} words a cycle on the busiest link, which is full at {}{}\n",
      is_exact ? "" : "at least ", display(explanation["channel_load"]), full,
      is_exact ? "" : " or sooner");
}

/// Slowest first, after any that had no packet through.
Json flows_json(std::vector<FlowReport> flows) {
  std::ranges::stable_sort(flows, std::greater(),
                           [](const FlowReport& it) { return it.mean_latency.value_or(HUGE_VAL); });
  Json rows = Json::array();
  for (const FlowReport& flow : flows) {
    rows.push_back({{"source", flow.from.value},
                    {"destination", flow.to.value},
                    {"rate", to_ten_digits(flow.rate)},
                    {"accepted", flow.accepted},
                    {"latency_cycles", flow.mean_latency ? Json(*flow.mean_latency) : Json()}});
  }
  return rows;
}

Json backlog_json(const SaturationVerdict& verdict) {
  return {{"watched_cycles", verdict.watched.value},
          {"source", cell_for(verdict.source)},
          {"growth_words", std::llround(verdict.growth)},
          {"growth_by_chance_words", std::llround(verdict.growth_by_chance)},
          {"certain", verdict.is_certain}};
}

std::string doubt_about(const SaturationVerdict& verdict) {
  return fmt::format(
      "the window is too short to tell whether the backlog grows, even when extended to {} cycles, "
      "so `{}` is only the likelier outcome; {}use shorter packets or bursts",
      with_commas(verdict.watched.value),
      name_of(verdict.saturated ? Outcome::saturated : Outcome::ok),
      verdict.watched < max_traffic_phase ? "raise traffic.measure_cycles beyond that, or " : "");
}

std::string backlog_line(const Json& backlog) {
  const Json& source = backlog["source"];
  return fmt::format("Backlog          {}{:+} words in {} cycles; chance explains up to {}{}\n",
                     source.is_null() ? "" : fmt::format("at node {}, ", display(source)),
                     backlog["growth_words"].get<std::int64_t>(),
                     display(backlog["watched_cycles"]), display(backlog["growth_by_chance_words"]),
                     backlog["certain"].get<bool>() ? "" : "; the outcome is in doubt");
}

void report_traffic(Run& run) {
  const TrafficReport& report = *run.verdict().traffic;
  report_figures(run, report);
  if (run.wants_details()) run.add_details(links_table, link_lines(run.point(), report));
  Names warnings{report.backlog.is_certain ? "" : doubt_about(report.backlog),
                 report_saturation_load(run)};
  std::erase(warnings, "");
  if (!warnings.empty()) run.warn(fmt::format("{}", fmt::join(warnings, "; and ")));
  if (!run.is_explained()) return;
  run.explanation().update(links_json(run.point(), report));
  add_channel_load(run.explanation(), run.point());
  if (!run.point().traffic->trace) run.explanation()["backlog"] = backlog_json(report.backlog);
  if (!report.flows.empty()) run.explanation()["flows"] = flows_json(report.flows);
}

std::string first_rows(const Json& rows) {
  constexpr int most_rows = 10;
  return objects_table(Json(rows.begin(), rows.begin() + std::min<int>(most_rows, rows.size())));
}

std::string explain_traffic(const Json& explanation) {
  if (!explanation.contains("links")) return {};
  const auto figure = [&](const char* name) { return display(explanation[name]); };
  std::string text = fmt::format(
      "\nTraffic, in words a node a cycle:\n"
      "Offered          {}\nAccepted         {}; from the worst-served node, {}\n",
      figure("offered_rate"), figure("accepted_rate"), figure("least_node_rate"));
  text += channel_load_line(explanation) + saturation_load_text(explanation);
  if (explanation.contains("backlog")) text += backlog_line(explanation["backlog"]);
  if (!explanation["fairness"].is_null())
    text += fmt::format("Fairness         {} by Jain's index\n", figure("fairness"));
  if (!explanation["latency_cycles"].is_null()) {
    text += fmt::format(
        "Latency          {} cycles, the mean of {} packets; median {}, 95% {}, 99% {}, longest "
        "{}\n"
        "                 {} waiting at the source, and {} in the network\n",
        figure("latency_cycles"), figure("measured_packets"), figure("latency_p50_cycles"),
        figure("latency_p95_cycles"), figure("latency_p99_cycles"), figure("latency_max_cycles"),
        figure("latency_source_cycles"), figure("latency_network_cycles"));
  }
  if (!explanation["hops"].is_null())
    text += fmt::format("Hops             {} links between routers, on average\n", figure("hops"));
  text += fmt::format("A lone packet    {}\n", figure("lone_packet"));
  if (explanation.contains("flows")) {
    text +=
        fmt::format("\nThe slowest of {}, in words a cycle:\n{}",
                    counted(explanation["flows"].size(), "flow"), first_rows(explanation["flows"]));
  }
  return text + fmt::format("\nThe busiest of {} links, in words a cycle:\n{}",
                            with_commas(explanation["links"].size()),
                            first_rows(explanation["links"]));
}

}  // namespace

extern const WorkloadKind traffic_workload{
    .name = "traffic",
    .section = traffic_section,
    .add_columns = add_traffic_columns,
    .run = [](Run& run) { run.simulate(nullptr); },
    .report_as_background = report_traffic,
    .details = {links_table},
    .ranking = {"accepted_rate", "highest accepted load", "traffic.rate"},
    .uses_cores = false,
    .explain = explain_traffic,
    .add_later_columns = add_later_traffic_columns};

}  // namespace mpesim
