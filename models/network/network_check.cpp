#include "models/network/network_check.h"

#include <fmt/format.h>

#include <algorithm>

#include "models/network/dependencies.h"

namespace mpesim {
namespace {

/// Of all routers together, for each of five ports.
constexpr std::uint64_t most_buffered_words = std::uint64_t{1} << 22;

/// Beyond this, a routing that has too few channels is refused without a search for its cycle.
constexpr int most_routers_for_an_example = 1024;

constexpr std::size_t most_items_shown = 24;

std::string shortened(std::vector<std::string> items, std::string_view separator) {
  if (items.size() > most_items_shown) {
    items.resize(most_items_shown);
    items.emplace_back("...");
  }
  return fmt::format("{}", fmt::join(items, separator));
}

/// Such as "{0-3, 8}".
std::string set_of(std::vector<int> routers) {
  std::ranges::sort(routers);
  std::vector<std::string> runs;
  for (std::size_t first = 0, last = 0; first < routers.size(); first = ++last) {
    while (last + 1 < routers.size() && routers[last + 1] == routers[last] + 1) ++last;
    runs.push_back(first == last ? std::to_string(routers[first])
                                 : fmt::format("{}-{}", routers[first], routers[last]));
  }
  return "{" + shortened(runs, ", ") + "}";
}

std::string describe_head(const RouterGraph& graph, const Head& head) {
  const std::string origin = head.port ? fmt::format("has come from router {} to",
                                                     graph.end_of(head.router, *head.port).peer)
                                       : "sets out from";
  return fmt::format("a packet for router {} that {} router {}", head.to, origin, head.router);
}

std::string describe_cycle(const RouterGraph& graph, const std::vector<LinkChannel>& cycle) {
  std::vector<std::string> links;
  for (const auto& [router, port, vc_class] : cycle) {
    const std::string name = graph.port_name(router, port);
    links.push_back(fmt::format("{}->{}{}", router, graph.end_of(router, port).peer,
                                name == "link" ? "" : " " + name));
  }
  return fmt::format(
      "\n  A packet on each of these links can wait for the next, and the last for the first:\n  "
      "{}",
      shortened(links, ", "));
}

[[noreturn]] void refuse_too_few_channels(const Routes& routes) {
  const RouterGraph& graph = routes.graph();
  const RoutingTraits& traits = routes.routing().traits();
  const std::string need =
      fmt::format("{} needs {} classes of channels{}", routes.routing_name(), traits.classes,
                  routes.control_vcs() > 1 ? " here, to tell the sides of a dateline apart" : "");
  if (traits.has_escape) {
    throw BadNetwork(
        {"bus.vcs", fmt::format("{} needs an adaptive channel beside its escape; use {} or more",
                                routes.routing_name(), traits.classes)});
  }
  std::vector<LinkChannel> cycle;
  if (graph.routers() <= most_routers_for_an_example) cycle = ChannelDependencies(routes).cycle();
  throw BadNetwork(
      {"bus.vcs",
       fmt::format("{}; use {} or more, or set bus.allow_deadlock: true to risk a deadlock{}", need,
                   traits.classes, cycle.empty() ? "" : describe_cycle(graph, cycle))});
}

}  // namespace

void check_buffers(const RouterGraph& graph, const RouterSettings& router) {
  const int routers = std::max(graph.routers(), graph.all_ports() / router_ports);
  if (std::uint64_t{1} * routers * router.vcs * router.buffer_words <= most_buffered_words) return;
  const std::string size =
      routers == graph.nodes()
          ? "nodes"
          : fmt::format("{} (the routers, counting five ports as one)", fmt::group_digits(routers));
  throw BadNetwork(
      {"bus.buffer_words",
       fmt::format("{} x bus.vcs x bus.buffer_words is over the limit of {}; lower one", size,
                   fmt::group_digits(most_buffered_words))});
}

void check_links_exist(const RouterGraph& graph, std::span<const std::pair<int, int>> links) {
  for (const auto& [one, other] : links) {
    if (std::max(one, other) >= graph.routers()) {
      throw BadNetwork(
          {"bus.failed_links", fmt::format("there is no router {}; use 0 to {}",
                                           std::max(one, other), graph.routers() - 1)});
    }
    if (graph.links_between(one, other) != 0) continue;
    std::vector<int> neighbors;
    for (const PortEnd& end : graph.ports_of(one)) {
      if (end.is_link()) neighbors.push_back(end.peer);
    }
    throw BadNetwork({"bus.failed_links",
                      fmt::format("no link joins routers {0} and {1}; router {0} is linked to {2}",
                                  one, other, set_of(neighbors))});
  }
}

void check_connected(const RouterGraph& graph, std::string_view key) {
  const std::vector<std::vector<int>> parts = graph.parts();
  if (parts.size() == 1) return;
  std::vector<std::string> sets;
  std::ranges::transform(parts, std::back_inserter(sets), set_of);
  throw BadNetwork(
      {key, fmt::format("the network is cut into {} parts, of the routers {}; {}", parts.size(),
                        shortened(sets, " and "),
                        key == "bus.links" ? "link them" : "keep a link between them")});
}

void check_routing(const Routes& routes) {
  const RoutingTraits& traits = routes.routing().traits();
  const RoutingSettings& settings = routes.bus().routing;
  if (routes.bus().router.vcs < traits.classes && (!settings.allow_deadlock || traits.has_escape))
    refuse_too_few_channels(routes);
  if (traits.is_proven) return;

  const ChannelDependencies dependencies(routes);
  const RouterGraph& graph = routes.graph();
  const auto refuse = [&](const std::string& why) {
    throw BadNetwork({settings.forbidden_turns.empty() ? "bus.routing" : "bus.forbidden_turns",
                      routes.routing_name() + why});
  };
  if (const std::optional<Head>& head = dependencies.circling()) {
    refuse(
        fmt::format(" can go round for ever: {} can come back there", describe_head(graph, *head)));
  }
  const std::optional<Head>& stranded = dependencies.stranded();
  const std::string no_way =
      stranded ? fmt::format("has no way on for {}", describe_head(graph, *stranded)) : "";
  if (const auto cycle = dependencies.cycle(); !cycle.empty() && !settings.allow_deadlock) {
    refuse(fmt::format(
        " can deadlock{}{}",
        stranded ? ", and " + no_way
                 : "; choose another routing, or set bus.allow_deadlock: true to run it even so",
        describe_cycle(graph, cycle)));
  }
  if (stranded) refuse(fmt::format(" {}; up_down reaches every router of any graph", no_way));
}

}  // namespace mpesim
