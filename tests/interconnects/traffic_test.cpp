#include <gmock/gmock.h>

#include <numeric>

#include "models/probe/recorder.h"
#include "models/traffic/births.h"
#include "models/traffic/latencies.h"
#include "tests/interconnects/setups.h"

namespace mpesim {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;

std::vector<double> uses_of(const TrafficReport& report, LinkUse::Kind kind) {
  std::vector<double> uses;
  for (const LinkUse& link : report.links) {
    if (link.kind == kind) uses.push_back(link.use);
  }
  return uses;
}

TEST(Traffic, HeadOfLineBlockingLimitsACrossbar) {
  Rigs rigs(8, true);
  for (const auto& [nodes, limit] : {std::pair{2, 0.75}, {4, 0.655}, {8, 0.618}}) {
    const auto report =
        rigs.measure(loaded(on(Topology::crossbar, nodes), "uniform", 1, 1, 10'000));
    EXPECT_TRUE(report.saturated);
    EXPECT_NEAR(report.accepted_rate, limit, 0.01 * limit);
  }
}

TEST(Traffic, ABusCarriesAWordACycleOnEachLane) {
  Rigs rigs(16, true);
  for (const int words : {1, 7}) {
    const auto report = rigs.measure(loaded(on(Topology::shared, 16), "uniform", 0.5, words));
    EXPECT_EQ(report.accepted_rate * 16, 1);
    EXPECT_THAT(uses_of(report, LinkUse::Kind::bus), ElementsAre(1));
  }
  Conditions three_lanes = loaded(on(Topology::multilayer, 16), "neighbor", 0.5, 4);
  three_lanes.machine.bus.lanes = 3;
  EXPECT_EQ(rigs.measure(three_lanes).accepted_rate * 16, 3);
}

TEST(Traffic, OnlyFixedPriorityStarves) {
  Rigs rigs(4, true);
  for (const ArbiterKind& arbiter : arbiters()) {
    const auto report =
        rigs.measure(loaded(on(Topology::shared, 4, arbiter.name), "uniform", 1, 1));
    const bool starves = arbiter.name == "fixed";
    EXPECT_NEAR(report.least_node_rate, starves ? 0 : 0.25, 0.025) << arbiter.name;
    EXPECT_NEAR(report.fairness.value(), starves ? 0.25 : 1, 0.01) << arbiter.name;
  }
}

TEST(Traffic, ALotterySharesABusByTickets) {
  Rigs rigs(3, true);
  Conditions conditions = loaded(on(Topology::shared, 3, "lottery"), "uniform", 1, 1, 10'000);
  conditions.machine.bus.tickets = {{NodeId{0}, 5}, {NodeId{2}, 2}};
  EXPECT_THAT(
      uses_of(rigs.measure(conditions), LinkUse::Kind::transmit),
      ElementsAre(DoubleNear(0.625, 0.015), DoubleNear(0.125, 0.015), DoubleNear(0.25, 0.015)));
}

TEST(Traffic, TdmaLosesTheSlotsThatNobodyUses) {
  Rigs rigs(8, true);
  // Each output of the crossbar has one sender, which must let seven idle slots go by.
  EXPECT_NEAR(
      rigs.measure(loaded(on(Topology::crossbar, 8, "tdma"), "neighbor", 1, 3)).accepted_rate, 0.3,
      0.001);
  const auto quiet =
      rigs.measure(loaded(on(Topology::shared, 8, "tdma"), "uniform", 0.002, 1, 50'000));
  EXPECT_NEAR(quiet.latency->mean, 1 + 3.5, 0.25);
  EXPECT_EQ(quiet.latency->p95, Cycles{8});
}

TEST(Traffic, LatencyIncludesWaitingAtTheSource) {
  Rigs rigs(4, true);
  // Each source is a Geo/D/1 queue, whose mean wait is rate (L - 1) / (2 (1 - rate)).
  const auto report = rigs.measure(loaded(on(Topology::crossbar, 4), "neighbor", 0.5, 5, 50'000));
  EXPECT_NEAR(report.latency->mean, 5 + 2, 0.15);
  EXPECT_FALSE(report.saturated);
}

TEST(Traffic, AQuietNetworkTakesFourCyclesARouter) {
  Rigs rigs(8, true);
  const auto report = rigs.measure(loaded(on(Topology::ring, 8), "tornado", 0.005, 6, 20'000));
  EXPECT_EQ(report.latency->p50, Cycles{4 * 4 + 6 + 1});
  const std::vector<double> hops = uses_of(report, LinkUse::Kind::hop);
  EXPECT_NEAR(std::reduce(hops.begin(), hops.end()), 8 * 3 * report.accepted_rate, 0.002);
}

TEST(Traffic, AFewPacketsOnTheirWayAreNotSaturation) {
  Rigs rigs(4, true);
  Conditions conditions = loaded(on(Topology::mesh, 4), "uniform", 0.02, 4, 300);
  for (conditions.machine.seed = 1; conditions.machine.seed <= 100; ++conditions.machine.seed) {
    EXPECT_FALSE(rigs.measure(conditions).saturated);
  }
  conditions.traffic->rate = 1e-300;
  EXPECT_FALSE(rigs.measure(conditions).latency);
}

TEST(Traffic, AShortWindowTellsASlightOverloadFromAHalfLoad) {
  Rigs rigs(4, true);
  for (const int words : {1, 64}) {
    Conditions conditions = loaded(on(Topology::shared, 4), "uniform", 0, words, 100);
    for (conditions.machine.seed = 1; conditions.machine.seed <= 3; ++conditions.machine.seed) {
      for (const double load : {0.5, 1.05}) {
        conditions.traffic->rate = load / 4;
        const TrafficReport report = rigs.measure(conditions);
        EXPECT_EQ(report.saturated, load > 1) << words << " words";
        EXPECT_TRUE(report.backlog.is_certain);
      }
    }
  }
}

TEST(Traffic, NoResultDependsOnTheOrderOfEventsOrOnEarlierRuns) {
  Rigs rigs(9, true);
  for (const TopologyKind& kind : topologies) {
    for (const ArbiterKind& arbiter : arbiters()) {
      Conditions conditions = loaded(on(kind.topology, 9, arbiter.name), "hotspot", 0.1, 3, 300);
      conditions.traffic->injection = Injection::bursty;
      const Program program = Program::of(broadcast_of("apoc", 70));
      const Verdict first = rigs[conditions].attempt(program, conditions);
      EXPECT_FALSE(failed(first.outcome)) << kind.name << ' ' << arbiter.name;
      conditions.shuffle = Random(1);
      EXPECT_EQ(rigs[conditions].attempt(program, conditions), first) << kind.name << arbiter.name;
    }
  }
}

TEST(Traffic, AnOverloadedRunEndsWithItsWindow) {
  Rigs rigs(16, true);
  for (const TopologyKind& kind : topologies) {
    const Conditions conditions = loaded(on(kind.topology, 16), "hotspot", 1, 4, 1'000);
    const Verdict verdict = rigs[conditions].attempt(conditions);
    EXPECT_EQ(verdict.outcome, Outcome::saturated) << kind.name;
    EXPECT_EQ(verdict.cycles, Cycles{1'300}) << kind.name;
    EXPECT_TRUE(verdict.traffic->latency) << kind.name;
  }
}

TEST(Background, TooLittleToMatterLeavesAWorkloadItsOwnTime) {
  Rigs plain(8);
  Rigs rigs(8, true);
  for (const TopologyKind& kind : topologies) {
    Conditions conditions = on(kind.topology, 8);
    conditions.busy = {{NodeId{1}, Bytes{32}}};
    const std::uint64_t alone = plain.cycles(broadcast_of("apoc", 100), conditions);
    Recorder recorder;
    conditions.observer = &recorder;
    EXPECT_EQ(rigs.cycles(broadcast_of("apoc", 100), loaded(conditions, "uniform", 1e-9, 4)),
              alone);
    const Recorder::Breakdown parts = recorder.breakdown();
    EXPECT_EQ(parts.waiting + parts.synchronisation + parts.data + parts.completion, Cycles{alone});
  }
}

TEST(Background, StaysOnForAWorkloadThatOutlastsTheWindow) {
  Rigs rigs(4, true);
  const auto cycles = [&](std::uint64_t measure) {
    const Conditions conditions = loaded(on(Topology::shared, 4), "uniform", 0.1, 4, measure);
    return rigs[conditions]
        .attempt(Program::of(broadcast_of("pipelined", 4096)), conditions)
        .cycles;
  };
  EXPECT_GT(cycles(10), Cycles{3 * 1024 * 11 / 10});
  EXPECT_EQ(cycles(10), cycles(10'000));
}

TEST(Background, HidesNeitherDeadlockNorStarvationNorALimit) {
  Rigs rigs(3, true);
  Conditions conditions = loaded(on(Topology::shared, 3, "fixed"), "uniform", 0.01, 16);
  const auto outcome = [&](const Call& call) {
    return rigs[conditions].attempt(Program::of(call), conditions).outcome;
  };
  Call stuck = broadcast_of("ap", 4);
  stuck.steps = {Step::recv_request, Step::recv_ready, Step::send_request, Step::send_ready};
  EXPECT_EQ(outcome(stuck), Outcome::deadlock);

  conditions.horizon = Cycles{rigs.cycles(broadcast_of("ap", 4), conditions)};
  EXPECT_EQ(outcome(broadcast_of("ap", 4)), Outcome::ok);
  conditions.horizon -= Cycles{1};
  EXPECT_EQ(outcome(broadcast_of("ap", 4)), Outcome::limit);

  conditions.horizon = Cycles::max();
  conditions.traffic->rate = 1;
  conditions.traffic->injection = Injection::bursty;
  EXPECT_EQ(outcome(broadcast_of("ap", 4)), Outcome::limit);
}

std::vector<int> destinations(std::string_view pattern, const Grid& grid) {
  Random random(1);
  const std::array sides{grid.columns, grid.rows};
  std::vector<int> nodes;
  for (NodeId node; node.value < grid.nodes(); ++node.value) {
    nodes.push_back(
        named(traffic_patterns(), pattern).destination({node, grid, {}, random, {}, sides}).value);
  }
  return nodes;
}

TEST(Patterns, EachPermutationIsTheTextbooks) {
  EXPECT_THAT(destinations("transpose", {3, 3}), ElementsAre(0, 3, 6, 1, 4, 7, 2, 5, 8));
  EXPECT_THAT(destinations("bit_complement", {4, 2}), ElementsAre(7, 6, 5, 4, 3, 2, 1, 0));
  EXPECT_THAT(destinations("bit_reverse", {4, 2}), ElementsAre(0, 4, 2, 6, 1, 5, 3, 7));
  EXPECT_THAT(destinations("shuffle", {4, 2}), ElementsAre(0, 2, 4, 6, 1, 3, 5, 7));
  EXPECT_THAT(destinations("tornado", {8, 1}), ElementsAre(3, 4, 5, 6, 7, 0, 1, 2));
  EXPECT_THAT(destinations("tornado", {5, 1}), ElementsAre(2, 3, 4, 0, 1));
  EXPECT_THAT(destinations("neighbor", {3, 2}), ElementsAre(4, 5, 3, 1, 2, 0));
}

TEST(Births, BothInjectionsKeepTheRateAndBurstsKeepTheirLength) {
  for (const Injection injection : {Injection::bernoulli, Injection::bursty}) {
    const TrafficSettings settings{.rate = 0.1, .injection = injection, .burst_packets = 5};
    Births births(settings, Random(1));
    constexpr double packets = 100'000;
    int gaps = 0;
    for (int packet = 0; packet < packets; ++packet) {
      const Cycles last = births.next();
      births.pop();
      gaps += births.next() - last != Cycles{4} ? 1 : 0;
    }
    EXPECT_NEAR(4 * packets / static_cast<double>(births.next().value), 0.1, 0.002);
    EXPECT_NEAR(packets / gaps, injection == Injection::bursty ? 5 : 1, 0.1);
  }
}

TEST(Latencies, PercentilesAreExactForShortTimesAndCloseForLongOnes) {
  for (const std::uint64_t step : {20, 1'000'003}) {
    Latencies latencies;
    for (int rank = 1; rank <= 100; ++rank) latencies.add(Cycles{step * rank});
    const LatencySummary summary = latencies.summary().value();
    EXPECT_EQ(summary.mean, 50.5 * step);
    EXPECT_EQ(summary.max.value, 100 * step);
    for (const auto& [found, rank] :
         {std::pair{summary.p50, 50}, {summary.p95, 95}, {summary.p99, 99}}) {
      EXPECT_LE(step * rank - found.value, step == 20 ? 0 : step * rank / 1000);
    }
  }
}

}  // namespace
}  // namespace mpesim
