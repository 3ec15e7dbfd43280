// Flows, traces, mixes of sizes and hotspots; the two parts of latency; the search for saturation.

#include <gmock/gmock.h>

#include <algorithm>
#include <map>
#include <set>

#include "models/traffic/births.h"
#include "models/traffic/destinations.h"
#include "models/traffic/saturation_search.h"
#include "tests/interconnects/setups.h"

namespace mpesim {
namespace {

Conditions with_flows(Conditions conditions, std::vector<Flow> flows, std::uint64_t measure) {
  conditions.traffic = {.warmup = Cycles{300},
                        .measure = Cycles{measure},
                        .flows = std::make_shared<std::vector<Flow>>(std::move(flows))};
  return conditions;
}

Conditions with_trace(Conditions conditions, std::vector<TracedPacket> trace) {
  std::ranges::stable_sort(trace, {},
                           [](const TracedPacket& it) { return std::pair(it.from, it.born); });
  conditions.traffic = {.warmup = Cycles{},
                        .trace = std::make_shared<std::vector<TracedPacket>>(std::move(trace))};
  return conditions;
}

TEST(Flows, EachGetsItsOwnRate) {
  Rigs rigs(4, true);
  const std::vector<Flow> flows{
      {NodeId{0}, NodeId{1}, 0.3}, {NodeId{0}, NodeId{3}, 0.1}, {NodeId{2}, NodeId{1}, 0.05}};
  for (const TopologyKind& kind : topologies) {
    const TrafficReport report = rigs.measure(with_flows(on(kind.topology, 4), flows, 40'000));
    EXPECT_FALSE(report.saturated) << kind.name;
    ASSERT_EQ(report.flows.size(), flows.size());
    for (const FlowReport& flow : report.flows) {
      EXPECT_NEAR(flow.accepted, flow.rate, 0.12 * flow.rate) << kind.name;
    }
    EXPECT_NEAR(report.least_node_rate, 0.05, 0.006) << "a silent node is not a starved one";
    EXPECT_NEAR(report.fairness.value(), 1, 0.01) << kind.name;
  }
}

TEST(Flows, OneOverloadedReceiverSaturatesTheRun) {
  Rigs rigs(4, true);
  Conditions conditions = with_flows(
      on(Topology::mesh, 4), {{NodeId{0}, NodeId{3}, 0.55}, {NodeId{1}, NodeId{3}, 0.55}}, 2'000);
  EXPECT_TRUE(rigs.measure(conditions).saturated);
  conditions.traffic->scale = 0.7;
  EXPECT_FALSE(rigs.measure(conditions).saturated);
}

TEST(PacketTrace, PacketsOfOneCycleQueueAtTheirSource) {
  Rigs rigs(2, true);
  const auto packet = [](int words) {
    return TracedPacket{Cycles{10}, NodeId{0}, NodeId{1}, words};
  };
  const TrafficReport report =
      rigs.measure(with_trace(on(Topology::crossbar, 2), {packet(5), packet(3), packet(1)}));
  EXPECT_EQ(report.cycles, Cycles{10 + 5 + 3 + 1});
  EXPECT_DOUBLE_EQ(report.latency->mean, (5 + 8 + 9) / 3.0);
  EXPECT_DOUBLE_EQ(report.latency->at_source, (0 + 5 + 8) / 3.0);
}

TEST(PacketTrace, EveryWordOfAnyTraceArrivesWhateverTheOrderOfEvents) {
  constexpr int nodes = 9;
  Rigs rigs(nodes, true);
  Random random(1);
  const auto any = [&](int count) { return static_cast<int>(random.below(count)); };
  for (int round = 0; round < 10; ++round) {
    std::vector<TracedPacket> trace(1 + any(200));
    std::map<NodeId, int> received;
    for (TracedPacket& it : trace) {
      it = {Cycles(any(300)), NodeId{any(nodes)}, NodeId{any(nodes)}, 1 + any(20)};
      received[it.to] += it.words;
    }
    for (const TopologyKind& kind : topologies) {
      Conditions conditions = with_trace(on(kind.topology, nodes), trace);
      const TrafficReport report = rigs.measure(conditions);
      EXPECT_EQ(report.packets, trace.size()) << kind.name;
      for (const LinkUse& link : report.links) {
        if (link.kind != LinkUse::Kind::receive) continue;
        EXPECT_NEAR(link.use * static_cast<double>(report.cycles.value), received[link.to], 1e-6);
      }
      conditions.shuffle = Random(round);
      EXPECT_EQ(rigs.measure(conditions), report) << kind.name;
    }
  }
}

TEST(PacketMix, KeepsItsSharesAndTheRate) {
  for (const Injection injection : {Injection::bernoulli, Injection::bursty}) {
    const TrafficSettings settings{
        .rate = 0.2, .injection = injection, .packet_mix = {{1, 0.7}, {9, 0.3}}};
    Births births(settings, Random(1));
    std::map<int, int> counts;
    for (int packet = 0; packet < 100'000; ++packet, births.pop()) ++counts[births.words()];
    EXPECT_EQ(counts.size(), 2);
    EXPECT_NEAR(counts[1], 70'000, 500);
    EXPECT_NEAR((counts[1] + 9 * counts[9]) / static_cast<double>(births.next().value), 0.2, 0.005);
  }
}

TEST(Traffic, TheWaitAtASourceIsThatOfQueueingTheory) {
  Rigs rigs(4, true);
  // A Geo/G/1 queue waits for p E[L (L - 1)] / (2 (1 - rate)), with p packets a cycle.
  Conditions conditions = loaded(on(Topology::crossbar, 4), "neighbor", 0.5, 4, 100'000);
  conditions.traffic->packet_mix = {{1, 0.5}, {9, 0.5}};
  const LatencySummary latency = rigs.measure(conditions).latency.value();
  EXPECT_NEAR(latency.at_source, 0.1 * 36, 0.2);
  EXPECT_NEAR(latency.mean - latency.at_source, 5, 0.06);
}

TEST(Patterns, HotspotsShareTheirFractionEqually) {
  const Destinations destinations({.pattern = &named(traffic_patterns(), "hotspot"),
                                   .hotspot_fraction = 0.6,
                                   .hotspots = {NodeId{1}, NodeId{6}}},
                                  {.nodes = 8});
  Random random(1);
  std::vector<double> shares(8);
  for (int packet = 0; packet < 100'000; ++packet) {
    shares[destinations.draw(NodeId{0}, packet, random).value] += 1e-5;
  }
  for (int node = 0; node < 8; ++node) {
    EXPECT_NEAR(shares[node], node == 1 || node == 6 ? 0.35 : 0.05, 0.005) << node;
  }
}

TEST(Patterns, ARandomPermutationIsFixedForARunAndMayBeAnyOne) {
  const TrafficSettings settings{.pattern = &named(traffic_patterns(), "random_permutation")};
  Random random(1);
  std::set<std::vector<int>> seen;
  for (std::uint64_t seed = 1; seed <= 300; ++seed) {
    const Destinations destinations(settings, {.nodes = 4, .seed = seed});
    std::vector<int> nodes;
    for (NodeId node; node.value < 4; ++node.value) {
      nodes.push_back(destinations.draw(node, 0, random).value);
      EXPECT_EQ(destinations.draw(node, 1, random).value, nodes.back());
    }
    EXPECT_THAT(nodes, testing::UnorderedElementsAre(0, 1, 2, 3));
    seen.insert(nodes);
  }
  EXPECT_EQ(seen.size(), 24);
}

TEST(SaturationSearch, BracketsAnyLimitWithinOnePerCent) {
  for (const double limit : {0.0001, 1 / 7.0, 0.5, 0.999}) {
    const auto [carried, saturated] = find_saturation([&](double load) { return load <= limit; });
    EXPECT_LE(carried, limit);
    EXPECT_GT(saturated, limit);
    EXPECT_GE(carried, 0.99 * saturated);
  }
  EXPECT_EQ(find_saturation([](double /*load*/) { return true; }).carried, 1);
  EXPECT_EQ(find_saturation([](double /*load*/) { return false; }).carried, 0);
}

}  // namespace
}  // namespace mpesim
