// Graphs, routing functions and deadlock, without the engines.

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <map>
#include <set>

#include "models/bus/network/lone_journeys.h"
#include "models/bus/network/stuck_packets.h"
#include "models/core/named.h"
#include "models/network/dependencies.h"
#include "tests/interconnects/arbitrary_network.h"

namespace mpesim {
namespace {

using arbitrary::between;

BusSettings network_named(std::string_view topology, std::string routing = {}) {
  return {.topology = named(topologies, topology).topology, .routing = {std::move(routing)}};
}

std::string refusal_of(const BusSettings& bus, int nodes) {
  try {
    routes_of(bus, nodes);
    return "";
  } catch (const BadNetwork& fault) {
    return fault.what();
  }
}

/// Keeps every node sending data and control messages, and follows each flit to its node.
class Overload {
 public:
  Overload(const BusSettings& bus, int nodes, std::uint64_t seed)
      : fabric(routes_of(bus, nodes), seed), nodes_(nodes), random_(seed) {
    for (NodeId node; node.value < nodes; ++node.value) send_from(node);
  }

  void run(int cycles, bool refill) {
    for (int cycle = 0; cycle < cycles && !fabric.idle(); ++cycle) {
      const Fabric::Events& events = fabric.step();
      for (const Flit& flit : events.leaving) take(flit);
      if (!refill) continue;
      for (const NodeId node : events.packets_sent) send_from(node);
      const NodeId from = any_node();
      const NodeId to = any_node();
      fabric.send_control(from, to, sent_.size());
      sent_.push_back({from, to, 1, true});
    }
  }

  void expect_all_delivered() const {
    RC_ASSERT(fabric.idle());
    for (const Sent& packet : sent_) RC_ASSERT(packet.flits_due == 0);
    std::uint64_t words = 0;
    for (const HopCount& link : fabric.hop_counts()) words += link.words;
    RC_ASSERT(words == hops_);
  }

  bool all_control_arrived() const {
    return std::ranges::none_of(sent_,
                                [](const Sent& it) { return it.is_control && it.flits_due > 0; });
  }

  Fabric fabric;

 private:
  struct Sent {
    NodeId from;
    NodeId to;
    int flits_due;
    bool is_control;
  };

  NodeId any_node() { return NodeId{static_cast<int>(random_.below(nodes_))}; }

  void send_from(NodeId node) {
    const Sent packet{node, any_node(), 1 + static_cast<int>(random_.below(9)), false};
    fabric.send_packet(node, packet.to, sent_.size(), packet.flits_due);
    sent_.push_back(packet);
  }

  void take(const Flit& flit) {
    Sent& packet = sent_.at(flit.packet);
    RC_ASSERT(flit.to == packet.to.value && flit.behind == --packet.flits_due);
    hops_ += fabric.header_of(flit).hops;
    if (!packet.is_control) return;
    std::uint32_t& last = last_control_[{packet.from, packet.to}];
    RC_ASSERT(std::exchange(last, flit.packet) < flit.packet);
  }

  int nodes_;
  Random random_;
  std::vector<Sent> sent_;
  std::map<std::pair<NodeId, NodeId>, std::uint32_t> last_control_;
  std::uint64_t hops_ = 0;
};

TEST(Routing, AnyAcceptedNetworkDrainsWithEveryFlitOnceAndControlInOrder) {
  std::set<std::string> seen;
  for_all(400, [&] {
    const int nodes = between(2, 30);
    Overload overload(arbitrary::network(nodes), nodes, between(1, 1000));
    seen.insert(overload.fabric.routes().routing_name());
    overload.run(200, true);
    RC_ASSERT(stuck_packets(overload.fabric).empty());
    overload.run(100'000, false);
    overload.expect_all_delivered();
  });
#ifdef __OPTIMIZE__  // Otherwise `for_all` tries too few cases to meet every routing.
  EXPECT_EQ(seen.size(), routings().size());
#endif
}

TEST(Routing, TheEscapeChannelKeepsAFullNetworkMoving) {
  for (const auto& [topology, vcs] : {std::pair{"mesh", 2}, {"torus", 3}}) {
    BusSettings bus = network_named(topology, "min_adaptive");
    bus.router = {.vcs = vcs, .buffer_words = 4};
    Overload overload(bus, 64, 1);
    overload.run(3'000, true);
    overload.run(100'000, false);
    overload.expect_all_delivered();
  }
}

TEST(Routing, ThoseThatAreSparedTheCheckPassIt) {
  for_all(300, [] {
    const int nodes = between(2, 48);
    const auto routes = routes_of(arbitrary::network(nodes), nodes);
    const ChannelDependencies dependencies(*routes);
    RC_ASSERT(dependencies.cycle().empty() && !dependencies.stranded() && !dependencies.circling());
  });
}

TEST(Routing, ALoneMessageTakesWhatLoneJourneysSays) {
  for_all(300, [] {
    const int nodes = between(2, 24);
    BusSettings bus = arbitrary::network(nodes);
    const NodeId from{between(0, nodes - 1)};
    const NodeId to{between(0, nodes - 1)};
    const int words = between(0, 12);
    const bool is_control = words == 0;
    const auto routes = routes_of(bus, nodes);
    RC_PRE(is_control || routes->has_equal_links());

    Fabric fabric(routes);
    is_control ? fabric.send_control(from, to, 0) : fabric.send_packet(from, to, 0, words);
    for (Cycles now;; now += Cycles{1}) {
      const std::vector<Flit>& leaving = fabric.step().leaving;
      if (leaving.empty() || !leaving.back().is_tail()) continue;
      LoneJourneys journeys(routes);
      const Journey journey =
          is_control ? journeys.of_control(from, to)
                     : journeys.of_packet(from, to, words, fabric.header_of(leaving.back()).hops);
      RC_ASSERT(journey.arrived.value == (now + fabric.until_shown(is_control)).value);
      return;
    }
  });
}

TEST(Routing, EveryLoneControlMessageTakesItsTimeOverUnequalLinks) {
  for_all(40, [] {
    BusSettings bus = network_named("custom");
    arbitrary::make_network(bus, 6);
    Fabric fabric(routes_of(bus, 6));
    for (int pair = 0; pair < 36; ++pair) {
      fabric.send_control(NodeId{pair / 6}, NodeId{pair % 6}, 0);
      Cycles time = fabric.until_shown(true);
      while (fabric.step().leaving.empty()) time += Cycles{1};
      RC_ASSERT(time.value ==
                lone_control_time(fabric.routes(), NodeId{pair / 6}, NodeId{pair % 6}).value);
      while (!fabric.idle()) fabric.step();
    }
  });
}

TEST(Deadlock, TwelveOfTheSixteenWaysToForbidTwoTurnsAreSafe) {
  const std::array<Turn, 4> clockwise{{{east, south}, {south, west}, {west, north}, {north, east}}};
  for (const int nodes : {9, 20, 64}) {
    for (const Turn right : clockwise) {
      for (const Turn reversed : clockwise) {
        const Turn left{reversed.to, reversed.from};
        BusSettings bus = network_named("mesh", "turn_model");
        bus.routing.forbidden_turns = {right, left};
        // Three left turns do what the right turn would, and the other way round: a figure of
        // eight.
        if (reversed == right) {
          EXPECT_THAT(refusal_of(bus, nodes), testing::HasSubstr("can deadlock"));
        } else {
          EXPECT_EQ(refusal_of(bus, nodes), "");
        }
      }
    }
  }
}

TEST(Deadlock, TheCycleOfARingWithOneChannelGoesAllTheWayRound) {
  BusSettings bus = network_named("ring");
  bus.router.vcs = 1;
  const Routes routes(bus.graph(7), bus);
  const std::vector<LinkChannel> cycle = ChannelDependencies(routes).cycle();
  ASSERT_EQ(cycle.size(), 7U);
  for (std::size_t place = 0; place < 7; ++place) {
    EXPECT_EQ(routes.graph().end_of(cycle[place].router, cycle[place].port).peer,
              cycle[(place + 1) % 7].router);
  }
}

TEST(Deadlock, ClassesThatShareAChannelHaveACycle) {
  for (const char* const routing : {"o1turn", "valiant"}) {
    BusSettings bus = network_named("mesh", routing);
    bus.router.vcs = 1;
    EXPECT_THAT(refusal_of(bus, 16), testing::HasSubstr("can wait for the next"));
  }
}

TEST(Deadlock, PacketsAreCalledStuckExactlyIfTheNetworkNeverDrains) {
  int deadlocks = 0;
  for_all(150, [&] {
    constexpr std::array<std::pair<const char*, const char*>, 5> risky{{{"ring", ""},
                                                                        {"torus", ""},
                                                                        {"mesh", "o1turn"},
                                                                        {"mesh", "turn_model"},
                                                                        {"torus", "shortest"}}};
    const auto [topology, routing] = risky.at(between(0, risky.size() - 1));
    BusSettings bus = network_named(topology, routing);
    bus.routing.allow_deadlock = true;
    bus.router = {between(1, 2), between(1, 5), between(1, 4)};
    bus.link_cycles = between(1, 3);
    Overload overload(bus, between(2, 6) * 4, between(1, 1000));
    bool was_called_stuck = false;
    for (int look = 0; look < 20; ++look) {
      overload.run(13, true);
      was_called_stuck = was_called_stuck || !stuck_packets(overload.fabric).empty();
    }
    overload.run(3'000, false);
    const bool is_stuck = !stuck_packets(overload.fabric).empty();
    RC_ASSERT(is_stuck == !overload.fabric.idle());
    RC_ASSERT(is_stuck || !was_called_stuck);
    RC_ASSERT(overload.all_control_arrived());
    deadlocks += is_stuck ? 1 : 0;
  });
  EXPECT_GT(deadlocks, 10);
  EXPECT_LT(deadlocks, 140);
}

/// The different routes between two nodes.
int count_routes(const Routes& routes, const Head& head) {
  if (head.has_arrived()) return 1;
  int count = 0;
  for (int vc_class = 0; const PortSet ports : routes.routing().next(head)) {
    for_each_port(ports, [&](Port port) {
      count += count_routes(routes, routes.after(head, port, vc_class));
    });
    ++vc_class;
  }
  return count;
}

TEST(Routing, EachOffersTheRoutesOfItsDefinition) {
  const auto diagonals = [](const char* routing) {
    const auto routes = routes_of(network_named("mesh", routing), 9);
    std::vector<int> counts;  // To the south-east, south-west, north-east and north-west.
    for (const int corner : {0, 2, 6, 8})
      counts.push_back(
          count_routes(*routes, routes->setting_out(NodeId{corner}, NodeId{8 - corner})));
    return counts;
  };
  using testing::ElementsAre;
  EXPECT_THAT(diagonals("yx"), ElementsAre(1, 1, 1, 1));
  EXPECT_THAT(diagonals("o1turn"), ElementsAre(2, 2, 2, 2));
  EXPECT_THAT(diagonals("west_first"), ElementsAre(6, 1, 6, 1));
  EXPECT_THAT(diagonals("north_last"), ElementsAre(6, 6, 1, 1));
  EXPECT_THAT(diagonals("negative_first"), ElementsAre(6, 1, 1, 6));
  EXPECT_THAT(diagonals("odd_even"), ElementsAre(3, 3, 3, 3));
  EXPECT_EQ(routes_of(network_named("mesh", "yx"), 9)->routing().next({0, 8}).front(), only(south));
}

TEST(Routing, AFatTreeKeepsItsOtherRoutesWhenALinkFails) {
  BusSettings bus = network_named("fat_tree");
  const auto routes_between = [&](int from, int to) {
    const auto routes = routes_of(bus, 64);
    return count_routes(*routes, routes->setting_out(NodeId{from}, NodeId{to}));
  };
  EXPECT_EQ(routes_between(20, 63), 16);
  EXPECT_EQ(routes_between(20, 24), 4);
  bus.failed_links = {{15, 28}};
  EXPECT_EQ(routes_between(20, 63), 12);
  EXPECT_EQ(routes_between(20, 40), 16);
}

TEST(RouterGraph, HasTheRoutersAndLinksOfItsTopology) {
  const auto counts = [](std::string_view topology, std::vector<int> shape, int concentration) {
    BusSettings bus = network_named(topology);
    bus.shape = std::move(shape);
    bus.concentration = concentration;
    const RouterGraph graph = bus.graph(64);
    std::set<std::pair<int, int>> places;
    for (int router = 0; router < graph.routers(); ++router)
      places.emplace(graph.position_of(router).column, graph.position_of(router).row);
    EXPECT_EQ(std::ssize(places), graph.routers());
    return std::array{graph.routers(), static_cast<int>(graph.links().size() / 2),
                      std::ranges::max(graph.distances_from(0))};
  };
  using testing::ElementsAre;
  EXPECT_THAT(counts("mesh", {2, 2, 2, 2, 2, 2}, 1), ElementsAre(64, 192, 6));
  EXPECT_THAT(counts("torus", {4, 4, 4}, 1), ElementsAre(64, 192, 6));
  EXPECT_THAT(counts("mesh", {}, 4), ElementsAre(16, 24, 6));
  EXPECT_THAT(counts("ring", {}, 2), ElementsAre(32, 32, 16));
  EXPECT_THAT(counts("flattened_butterfly", {4, 4}, 4), ElementsAre(16, 48, 2));
  EXPECT_THAT(counts("fat_tree", {}, 1), ElementsAre(48, 128, 4));
}

TEST(Fabric, ARouterOfTheMostPortsServesThemAll) {
  BusSettings bus = network_named("flattened_butterfly");
  bus.shape = {3};
  bus.concentration = max_router_ports - 2;
  bus.router.vcs = max_vcs;
  Overload overload(bus, 3 * bus.concentration, 1);
  overload.run(100, true);
  overload.run(100'000, false);
  overload.expect_all_delivered();
}

TEST(Fabric, AnObserverSeesEachStageOfAFlit) {
  struct Stages final : FabricObserver {
    void note(const char* stage, int where) {
      seen.push_back(fmt::format("{} {} {}", now, stage, where));
    }
    void buffered(int router, Channel /*input*/, const Flit& /*flit*/) override {
      note("buffered", router);
    }
    void allocated(int router, Channel /*input*/, Channel /*output*/,
                   const Flit& /*head*/) override {
      note("allocated", router);
    }
    void switched(int router, const Departure& /*departure*/, Cycles /*flight*/) override {
      note("switched", router);
    }
    void credited(int router, Channel /*output*/) override { note("credited", router); }

    int now = 0;
    std::vector<std::string> seen;
  } stages;
  Fabric fabric({2, 1}, {});
  fabric.observe(&stages);
  fabric.send_packet(NodeId{0}, NodeId{1}, 0, 1);
  for (; !fabric.idle(); ++stages.now) fabric.step();
  EXPECT_THAT(stages.seen, testing::ElementsAre("2 buffered 0", "2 allocated 0", "3 switched 0",
                                                "6 buffered 1", "6 allocated 1", "7 switched 1",
                                                "9 credited 0", "12 credited 1"));
}

}  // namespace
}  // namespace mpesim
